/* Loops whose counts are easy to get wrong. */
#include <limits.h>
#include <setjmp.h>
#include <stdlib.h>

#define CHECK(x) do { if (!(x)) abort(); } while (0)
#define OPAQUE __attribute__((noipa))

static int data[16] = { [10] = 1 };
static jmp_buf back;

/* The counter steps over its bound, and the loop ends by its other exit. */
OPAQUE int over(const int *a, int n) {
  int sum = 0;
  for (int i = 0; i != n; i += 2) {
    if (a[i]) return sum;
    sum++;
  }
  return -1;
}

OPAQUE void stop_at_one(int x) { if (x) longjmp(back, 1); }

/* The count times the element size wraps. */
OPAQUE void endless(const int *a, long n) { for (long i = 0; i < n; i++) stop_at_one(a[i]); }

OPAQUE unsigned wrapping(unsigned i, unsigned n) {
  unsigned rounds = 0;
  do rounds++; while (++i < n);
  return rounds;
}

OPAQUE int to_the_top(int i) {
  int rounds = 0;
  for (; i < INT_MAX; i++) rounds += 2;
  return rounds;
}

/* Each element needs the one just written. */
OPAQUE void smear(char *to, const char *from, int n) { for (int i = 0; i < n; i++) to[i] = from[i]; }

int main(void) {
  CHECK(over(data, 3) == 5);
  if (!setjmp(back)) {
    endless(data, (1L << 62) + 1);
    abort();
  }
  CHECK(wrapping(UINT_MAX, 5) == 6 && wrapping(9, 5) == 1);
  CHECK(to_the_top(INT_MAX - 7) == 14);
  char bytes[64] = "abc";
  smear(bytes + 3, bytes, 61);
  CHECK(bytes[63] == 'a' && bytes[62] == 'c');
  return 0;
}
