// options: -lm
#include <assert.h>
#include <tgmath.h>

#define IS(value, type) _Generic(value, type: 1, default: 0)
_Static_assert(IS(sqrt(1), double) && IS(sqrt(1.f), float) && IS(pow(1.f, 1.L), long double), "");
_Static_assert(IS(sqrt(1.f * I), float complex) && IS(fabs(1.0 * I), double), "");
_Static_assert(IS(ldexp(1.f, 1), float) && IS(creal(1), double) && IS(lround(1.f), long), "");
static double complex folded = (1 + 2 * I) * (3 - I) / 2;

int main(void) {
  volatile float tiny = 1e-40f;
  assert(creal(folded) == 2.5 && cimag(conj(folded)) == -2.5);
  assert(fpclassify(tiny) == FP_SUBNORMAL && !isnormal(tiny) && isfinite(tiny) && signbit(-tiny));
  assert(isnan(NAN) && isinf(-INFINITY) && isunordered(tiny, NAN) && !islessgreater(tiny, NAN));
}
