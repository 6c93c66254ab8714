// options: -pthread
// Atomic operations of each width leave their neighbours alone, and lose no update.
#include <pthread.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define SC __ATOMIC_SEQ_CST

#define WIDTH(name, T)                                                              \
  __attribute__((noipa)) static void name(T minus_one) {                            \
    T cells[3] = {1, 0, 2}, *p = cells + 1, expected = 5;                           \
    __atomic_store_n(p, minus_one, SC);                                             \
    CHECK(__atomic_fetch_add(p, 3, SC) == (T)-1 && __atomic_load_n(p, SC) == 2);    \
    CHECK(__atomic_fetch_or(p, 5, SC) == 2 && __atomic_fetch_and(p, 6, SC) == 7);   \
    CHECK(__atomic_fetch_xor(p, 3, SC) == 6 && __atomic_fetch_nand(p, 4, SC) == 5); \
    CHECK(!__atomic_compare_exchange_n(p, &expected, 9, 0, SC, SC) && expected == (T)~4); \
    CHECK(__atomic_compare_exchange_n(p, &expected, 9, 0, SC, SC));                 \
    __atomic_fetch_sub(p, 2, __ATOMIC_RELAXED);                                     \
    __atomic_fetch_or(p, 8, __ATOMIC_RELEASE);                                      \
    __atomic_thread_fence(SC);                                                      \
    CHECK(__atomic_exchange_n(p, 0, __ATOMIC_ACQUIRE) == 15);                       \
    CHECK(cells[0] == 1 && cells[1] == 0 && cells[2] == 2);                         \
  }
WIDTH(bytes, signed char)
WIDTH(halves, unsigned short)
WIDTH(words, int)
WIDTH(doubles, long)

static long shared;
static _Thread_local long own = 10;

static void *count(void *unused) {
  for (int i = 0; i < 20000; i++, own++) __atomic_fetch_add(&shared, 1, __ATOMIC_RELAXED);
  return (void *)own;
}

int main(void) {
  bytes(-1), halves(-1), words(-1), doubles(-1);
  pthread_t thread;
  void *theirs;
  pthread_create(&thread, 0, count, 0);
  count(0);
  pthread_join(thread, &theirs);
  CHECK(shared == 40000 && own == 20010 && (long)theirs == 20010);
}
