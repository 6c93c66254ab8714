// options: -w
// Every mix of operand and result types, held against arithmetic that is wide enough to be exact.
#include <assert.h>

typedef __int128 wide;
typedef unsigned __int128 uwide;
static const long edges[] = {0, 1, -1, 2, 127, -128, 255, 46341, 0x7fffffff, -0x80000000L,
                             0xffffffff, 0x7fffffffffffffff, -0x7fffffffffffffff - 1};

#define CHECK(name, op, A, B, R) { \
    A a = x; B b = y; R r; wide exact = (wide)a op (wide)b; \
    assert(__builtin_##name##_overflow(a, b, &r) == (r != exact || (r < 0) != (exact < 0))); \
    assert(r == (R)exact); }
#define ALL(A, B, R) CHECK(add, +, A, B, R) CHECK(sub, -, A, B, R) CHECK(mul, *, A, B, R)
#define RESULTS(A, B) ALL(A, B, signed char) ALL(A, B, int) ALL(A, B, unsigned) ALL(A, B, long) \
    ALL(A, B, unsigned long) ALL(A, B, wide) ALL(A, B, uwide)

static void check(long x, long y) {
  RESULTS(int, int) RESULTS(unsigned, int) RESULTS(long, long) RESULTS(unsigned long, long)
  RESULTS(wide, unsigned char)
}

_Static_assert(__builtin_mul_overflow_p(1 << 16, 1 << 15, 0), "folded");

int main(void) {
  for (int i = 0; i < 13; i++)
    for (int j = 0; j < 13; j++) check(edges[i], edges[j]);
  uwide product;
  assert(__builtin_mul_overflow((uwide)1 << 64, (uwide)1 << 64, &product) && product == 0);
  assert(__builtin_clrsb(-1) == 31 && __builtin_ffsl(edges[12]) == 64 && __builtin_parity(edges[4]));
  assert(__builtin_bswap16(edges[6]) == 0xff00 && __builtin_powi(edges[3], -3) == 0.125);
}
