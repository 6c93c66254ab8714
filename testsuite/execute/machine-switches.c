// Tables, bit tests, searches and ranges choose what plain comparisons choose.
#include <limits.h>
#include <stdio.h>

static volatile int sink;
static int failures;

#define CASE(low, high, result) case low ... high: sink = result; return result;
#define TEST(low, high, result) if (x >= (low) && x <= (high)) return result;
#define PROBE(low, high, result) (unsigned long)(low) - 1, low, high, (unsigned long)(high) + 1,
#define DEFINE(name, T, CASES)                                                   \
  __attribute__((noinline)) static int name##_switch(T x) {                      \
    switch (x) { CASES(CASE) }                                                   \
    return -1;                                                                   \
  }                                                                              \
  static int name##_tests(volatile T x) { CASES(TEST) return -1; }               \
  static void name(void) {                                                       \
    static const unsigned long probes[] = {CASES(PROBE) 0, 1ul << 32, 1ul << 63}; \
    for (unsigned i = 0; i < sizeof probes / sizeof *probes; i++)                \
      if (name##_switch((T)probes[i]) != name##_tests((T)probes[i]))             \
        failures += printf("%s %lx\n", #name, probes[i]);                        \
  }

#define DENSE(X) X(0, 0, 1) X(1, 1, 2) X(2, 4, 3) X(6, 6, 4) X(7, 7, 5) X(9, 9, 6)
#define NEGATIVE(X) X(-5, -5, 1) X(-4, -3, 2) X(-1, -1, 3) X(1, 1, 4) X(2, 2, 5) X(3, 3, 6)
#define BITS(X) X(9, 10, 1) X(13, 13, 1) X(32, 32, 1) X(40, 40, 1) X(44, 44, 2) X(60, 60, 2) X(72, 72, 1)
#define SPARSE(X) X(INT_MIN, INT_MIN, 1) X(-1000, -900, 2) X(5, 5, 3) X(6, 6, 4) X(7, 7, 5) X(8, 8, 6) \
  X(9, 9, 7) X(10, 10, 8) X(70000, 70000, 9) X(INT_MAX - 1, INT_MAX, 10)
#define TOP(X) X(0x7ffffffeu, 0x80000001u, 1) X(0xfffffffau, 0xfffffffau, 2) X(0xfffffffbu, 0xfffffffbu, 3) \
  X(0xfffffffcu, 0xfffffffcu, 4) X(0xfffffffdu, 0xfffffffdu, 5) X(0xffffffffu, 0xffffffffu, 6)
#define HUGE(X) X(LONG_MIN, LONG_MIN + 2, 1) X(1l << 40, 1l << 40, 2) X((1l << 40) + 1, (1l << 40) + 1, 3) \
  X((1l << 40) + 2, (1l << 40) + 2, 4) X((1l << 40) + 3, (1l << 40) + 3, 5) X((1l << 40) + 5, (1l << 40) + 5, 6) \
  X(LONG_MAX, LONG_MAX, 7)

DEFINE(dense, int, DENSE)
DEFINE(dense_long, unsigned long, DENSE)
DEFINE(negative, int, NEGATIVE)
DEFINE(negative_char, signed char, NEGATIVE)
DEFINE(bits, int, BITS)
DEFINE(bits_long, long, BITS)
DEFINE(sparse, int, SPARSE)
DEFINE(top, unsigned, TOP)
DEFINE(huge, long, HUGE)

int main(void) {
  dense(), dense_long(), negative(), negative_char(), bits(), bits_long(), sparse(), top(), huge();
  return failures != 0;
}
