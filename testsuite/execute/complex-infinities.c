#include <assert.h>
#include <math.h>

#define CHECK(Real)                                                                         \
  do {                                                                                      \
    volatile _Complex Real a = __builtin_complex((Real)1, (Real)2), b = __builtin_complex((Real)3, (Real)-4); \
    volatile _Complex Real wild = __builtin_complex((Real)INFINITY, (Real)NAN), zero = 0;   \
    assert(a * b == __builtin_complex((Real)11, (Real)2) && a * b / b == a && ~a + a == 2); \
    assert(isinf(__real__(wild * a)) && isinf(__real__(a / zero)) && a / wild == 0);        \
    assert(2 - a == __builtin_complex((Real)1, (Real)-2) && 25 / b == ~b && !zero && a);    \
  } while (0)

int main(void) {
  CHECK(float);
  CHECK(double);
  CHECK(long double);
  volatile _Complex double huge = __builtin_complex(1e300, 1e300);
  assert(huge / huge == 1);
  volatile _Complex int whole = 6 + 8i;
  assert(whole * whole == -28 + 96i && whole / (1 + 1i) == 7 + 1i);
}
