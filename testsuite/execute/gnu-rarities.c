#include <assert.h>
#include <stddef.h>
#include <string.h>

struct __attribute__((ms_struct)) windows {
  char low : 3;
  int middle : 5, more : 27, spills : 1;
  short : 0;
  char after;
};
static_assert(sizeof(struct windows) == 16 && offsetof(struct windows, after) == 12, "");

#ifdef __x86_64__
#define SEVEN "movl $7, %eax; ret"
#else
#define SEVEN "mov w0, #7\n ret"
#endif
__attribute__((naked)) static int hidden(void) { __asm__(SEVEN); }
__attribute__((naked)) int shown(int unused) { __asm__(SEVEN); }

__attribute__((aligned(256))) char original;
__attribute__((copy(original))) char imitation;

void impossible(void) __attribute__((error("folded away at every level")));

int main(void) {
  struct windows bits = {.more = -5, .spills = -1};
  assert(bits.more == -5 && bits.spills && !bits.middle && __alignof__(imitation) == 256);
  assert(hidden() == 7 && shown(0) == 7);
  assert(!strcmp(R"end(a\n)"
??/)end" "!", "a\\n)\"\n?\?/!") && sizeof LR"()" == sizeof(wchar_t));
  switch (sizeof(int)) {
    case 4: break;
    default: impossible();
  }
#ifdef __x86_64__
  __builtin_cpu_init();
  assert(__builtin_cpu_supports("sse2") && __builtin_cpu_supports("x86-64"));
  assert(__builtin_cpu_supports("avx") || !__builtin_cpu_supports("x86-64-v3"));
  assert(!__builtin_cpu_is("intel") || !__builtin_cpu_is("amd"));
#endif
}
