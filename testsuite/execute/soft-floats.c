/* binary128 and binary16 are computed in the runtime library; the hardware's double is the judge. */
// targets: linux
#include <assert.h>
#include <fenv.h>

static unsigned long state = 7;

static double any(void) {
  state = state * 6364136223846793005 + 1442695040888963407;
  union { unsigned long bits; double value; } x = {state ^ state >> 31};
  if (state >> 60 > 2) x.bits = (x.bits & 0x803fffffffffffff) | 0x3fc0000000000000;
  return x.value == x.value ? x.value : __builtin_inf();
}

static int same(double a, double b) { return a == b ? __builtin_signbit(a) == __builtin_signbit(b) : a != a && b != b; }

int main(void) {
  for (int i = 0; i < 4000; i++) {
    volatile double a = any(), b = i % 50 ? any() : i % 100 ? -a : 0;
    _Float128 x = a, y = b;
    assert(same(x + y, a + b) && same(x - y, a - b) && same(x * y, a * b) && same(x / y, a / b));
    assert((x < y) == (a < b) && (x >= y) == (a >= b) && (x == y) == (a == b) && same(-x, -a));
    assert((float)x == (float)a && (long)(_Float128)(long)state == (long)state && (unsigned long)(_Float128)state == state);
  }
  volatile _Float128 one = 1, three = 3;
  volatile _Float128 nearest = one / three;
  fesetround(FE_UPWARD);
  feclearexcept(FE_ALL_EXCEPT);
  assert(one / three == nearest + 0x1p-114F128 && fetestexcept(FE_ALL_EXCEPT) == FE_INEXACT);
  fesetround(FE_TONEAREST);

  for (unsigned bits = 0; bits < 0x7c00; bits += 7) {
    union { unsigned short bits; _Float16 value; } h = {bits};
    volatile float wide = h.value;
    assert(wide == (bits < 0x400 ? bits * 0x1p-24f : (0x400 | (bits & 0x3ff)) * 0x1p-25f * (1u << (bits >> 10))));
    assert((_Float16)wide == h.value && (_Float16)(wide * 1.0001) == h.value);
  }
  volatile double tie = 2049, large = 65520;
  assert((_Float16)tie == 2048 && (_Float16)(tie + 1e-9) == 2050 && __builtin_isinf((float)(_Float16)large));
}
