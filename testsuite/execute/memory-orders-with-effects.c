// A memory order need not be a constant, and is evaluated once.
#include <assert.h>

static int asked;
static int order(int which) { return asked++, which; }

int main(void) {
  int n = 1, expected = 3;
  __atomic_thread_fence(order(__ATOMIC_ACQUIRE));
  __atomic_signal_fence(order(__ATOMIC_ACQUIRE));
  __atomic_store_n(&n, 2, order(__ATOMIC_RELEASE));
  assert(__atomic_add_fetch(&n, 1, order(__ATOMIC_RELAXED)) == 3);
  assert(__atomic_compare_exchange_n(&n, &expected, 4, 0, order(__ATOMIC_ACQ_REL), order(__ATOMIC_RELAXED)));
  assert(n == 4 && asked == 6);
}
