// Operations that one pattern does at once give what their parts give.
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noipa)) static

typedef unsigned long word;
typedef unsigned __int128 wide;

OPAQUE int divide(int a, int b, int *rest) { return *rest = a % b, a / b; }
OPAQUE word divide_unsigned(word a, word b) { return a / b * 1000 + a % b; }
OPAQUE wide add(wide a, wide b) { return a + b; }
OPAQUE wide subtract(wide a, wide b) { return a - b; }
OPAQUE word count(word n, int a, int b) { return n + (a > b); }
OPAQUE word less(double a, double b) { return a < b; }
OPAQUE word bits(word x, int set, int clear, int flip) { return ((x | 1ul << set) & ~(1ul << clear)) ^ 1ul << flip; }
OPAQUE void in_place(unsigned *p) { p[0] <<= 3, p[2] = ~p[2], p[4] = -p[4]; }
OPAQUE long product(long a, long b) {
  long result;
  if (__builtin_mul_overflow(a, b, &result)) return rand() & 0;
  return result;
}
OPAQUE int order(const unsigned char *a, const unsigned char *b) {
  if (*a < *b) return rand() & 0;
  return 1;
}

int main(void) {
  int rest;
  CHECK(divide(-7, 2, &rest) == -3 && rest == -1);
  CHECK(divide_unsigned(-1ul, 1ul << 63) == 1000 + (1ul << 63) - 1);
  CHECK(add(-1ul, 1) == (wide)1 << 64 && add(5, 6) == 11 && subtract((wide)1 << 64, 1) == -1ul);
  CHECK(count(7, 2, -1) == 8 && count(7, -1, 2) == 7 && less(1, 2) == 1 && less(__builtin_nan(""), 2) == 0);
  CHECK(bits(6, 40, 1, 63) == (4 | 1ul << 40 | 1ul << 63));
  unsigned cells[] = {1, 0, 0, 0, 1};
  in_place(cells);
  CHECK(cells[0] == 8 && cells[2] == -1u && cells[4] == -1u);
  CHECK(product(1l << 32, 1l << 31) == 0 && product(-3, 5) == -15);
  CHECK(order((unsigned char[]){1}, (unsigned char[]){200}) == 0 && order((unsigned char[]){200}, (unsigned char[]){1}) == 1);
}
