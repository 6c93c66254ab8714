// options: -fstack-protector-strong -fstack-clash-protection
// Large, over-aligned and growing frames, with arguments on the stack around them.
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noipa))

struct big { char bytes[301]; };

OPAQUE static void touch(void *place, size_t size) { memset(place, 7, size); }

OPAQUE static long many(long a, long b, long c, long d, long e, long f, long g, long h, char i, long j,
                        struct big k) {
  return a + b + c + d + e + f + g + h + i + j + k.bytes[0] + k.bytes[300];
}

#define FRAME(name, size)                            \
  OPAQUE static long name(long x) {                  \
    volatile short low = 3;                          \
    char first[size], second[size];                  \
    touch(first, size), touch(second, size);         \
    second[size - 1] = (char)x;                      \
    return low + first[size - 1] + second[size - 1] + second[x] + x; \
  }
FRAME(small, 100)
FRAME(page, 4097)
FRAME(pages, 40003)
FRAME(megabyte, 1100000)

OPAQUE static long growing(int n) {
  _Alignas(256) char aligned[300];
  struct big big = {{1, [300] = 2}};
  touch(aligned, sizeof aligned);
  CHECK((uintptr_t)aligned % 256 == 0);
  long total = 0;
  for (int round = 0; round < 3; round++) {
    char variable[n + round];
    char *more = __builtin_alloca_with_align(n, 64 * 8);
    touch(variable, sizeof variable), touch(more, n);
    CHECK((uintptr_t)more % 64 == 0);
    total += many(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, big) + variable[0] + more[0] + aligned[299];
  }
  return total;
}

static jmp_buf back;

OPAQUE static void leap(void) { longjmp(back, 1); }

OPAQUE static long survives(long a, long b, double c) {
  long sum = a + b, product = a * b;
  double half = c / 2;
  if (setjmp(back)) return sum + product + (long)half;
  long other = small(a) + small(b);
  if (other) leap();
  return other;
}

int main(void) {
  CHECK(small(5) == 27 && page(5) == 27 && pages(5) == 27 && megabyte(5) == 27);
  CHECK(growing(3) == 3 * 79 && growing(20000) == 3 * 79);
  CHECK(survives(3, 4, 10) == 24);
}
