// Loops that count bits give what they give when each step is forced to happen.
#include <assert.h>

#define BOTH(name, type, loop)                                             \
  __attribute__((noinline)) static long name(type x) {                     \
    int n = 3;                                                             \
    long m = 0;                                                            \
    loop;                                                                  \
    return n * 1000 + m + (long)x;                                         \
  }                                                                        \
  __attribute__((noinline)) static long name##_slowly(volatile type x) {   \
    int n = 3;                                                             \
    long m = 0;                                                            \
    loop;                                                                  \
    return n * 1000 + m + (long)x;                                         \
  }
#define CHECK(name, x) assert(name(x) == name##_slowly(x))

BOTH(clears, unsigned long, while (x) (x &= x - 1, n++, m -= 2))
BOTH(clears_once, unsigned, do (m = x, x &= x - 1, n++); while (x))
BOTH(logarithm, unsigned, while (x >>= 1) n++)
BOTH(length, unsigned long, do n += 2; while (x >>= 1))
BOTH(ones, unsigned long, for (; x; x >>= 1) n += x & 1)
BOTH(ones_once, unsigned, do (m += x & 1, n--); while (x >>= 1))
BOTH(positive, int, do (n += x & 1, m++); while ((x >>= 1) > 0))
BOTH(signed_length, long, while (x) (x >>= 1, n++))
BOTH(seeks, unsigned long, while (!(x & 1)) (x >>= 1, n++))
BOTH(seeks_signed, int, while (x % 2 == 0) (x >>= 1, n++))

int main(void) {
  static const unsigned long words[] = {0, 1, 2, 3, 5, 0x80000000, -1, 0x123456789abcdef};
  for (int i = 0; i < 8; i++)
    for (int shift = 0; shift < 64; shift++) {
      unsigned long x = words[i] << shift;
      CHECK(clears, x), CHECK(clears_once, x), CHECK(logarithm, x), CHECK(length, x);
      CHECK(ones, x), CHECK(ones_once, x), CHECK(positive, x), CHECK(signed_length, x >> 1);
      if (x) CHECK(seeks, x >> 1 | 1ul << 62);
      if ((int)x) CHECK(seeks_signed, x);
    }
}
