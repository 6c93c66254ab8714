/* __builtin_powi: a power by repeated squaring. */

#define POWER(letter, Real)                                                    \
  Real __powi##letter##f2(Real base, int exponent) {                           \
    Real result = 1;                                                           \
    for (int rest = exponent; rest != 0;) {                                    \
      if (rest % 2 != 0) result *= base;                                       \
      if ((rest /= 2) != 0) base *= base;                                      \
    }                                                                          \
    return exponent < 0 ? 1 / result : result;                                 \
  }

POWER(s, float)
POWER(d, double)
#ifdef __x86_64__
POWER(x, long double)
#elif __LDBL_MANT_DIG__ > __DBL_MANT_DIG__
POWER(t, long double)
#endif
