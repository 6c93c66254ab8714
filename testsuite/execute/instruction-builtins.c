// targets: linux
#include <assert.h>

static _Thread_local int own;

int main(void) {
  __builtin_unwind_init();
  long distance = (char *)&own - (char *)__builtin_thread_pointer();
  assert(distance > -4096 && distance < 4096);
  assert(__sync_fetch_and_add_4(&own, 2) == 0 && __atomic_load_4(&own, __ATOMIC_RELAXED) == 2);
#if __has_builtin(__builtin_ia32_rdtsc)
  unsigned long long before = __builtin_ia32_rdtsc();
  __builtin_ia32_pause();
  __builtin_ia32_lfence();
  assert(before != 0 && __builtin_ia32_rdtsc() != before);
#endif
}
