/*
 * Complex multiplication and division, (a + bi) by (c + di). C23 G.5.1: a number with an infinite
 * part is an infinity even if its other part is not a number, and stays one.
 */

#define IS_NAN(x) ((x) != (x))
#define IS_INFINITE(x) __builtin_isinf(x)
#define IS_FINITE(x) __builtin_isfinite(x)
#define MAGNITUDE(x) ((x) < 0 ? -(x) : (x))
#define WITH_SIGN(magnitude, x) (__builtin_signbit(x) ? -(magnitude) : (magnitude))
#define INFINITY __builtin_inff()

/* A part of an infinity, reduced to its direction. */
#define DIRECTION(x) WITH_SIGN((__typeof__(x))!!IS_INFINITE(x), x)

/* Wide is a type in which the quotient's intermediate results lose less. */
#define COMPLEX_ARITHMETIC(letter, Real, Wide)                                       \
  static void reduce_##letter(Real *x, Real *y) {                                    \
    int infinite = IS_INFINITE(*x) || IS_INFINITE(*y);                               \
    if (infinite || IS_NAN(*x)) *x = DIRECTION(*x);                                  \
    if (infinite || IS_NAN(*y)) *y = DIRECTION(*y);                                  \
  }                                                                                  \
                                                                                     \
  _Complex Real __mul##letter##c3(Real a, Real b, Real c, Real d) {                  \
    Real ac = a * c, bd = b * d, ad = a * d, bc = b * c;                             \
    Real x = ac - bd, y = ad + bc;                                                   \
    if (IS_NAN(x) && IS_NAN(y) &&                                                    \
        (IS_INFINITE(a) || IS_INFINITE(b) || IS_INFINITE(c) || IS_INFINITE(d) ||     \
         IS_INFINITE(ac) || IS_INFINITE(bd) || IS_INFINITE(ad) || IS_INFINITE(bc))) { \
      reduce_##letter(&a, &b);                                                       \
      reduce_##letter(&c, &d);                                                       \
      x = INFINITY * (a * c - b * d);                                                \
      y = INFINITY * (a * d + b * c);                                                \
    }                                                                                \
    return __builtin_complex(x, y);                                                  \
  }                                                                                  \
                                                                                     \
  /* Smith's method (1962) divides by the larger part first, to avoid overflow. */   \
  _Complex Real __div##letter##c3(Real a, Real b, Real c, Real d) {                  \
    int steep = MAGNITUDE(c) < MAGNITUDE(d);                                         \
    Wide ratio = steep ? (Wide)c / d : (Wide)d / c;                                  \
    Wide scale = steep ? c * ratio + d : d * ratio + c;                              \
    Real x = (steep ? a * ratio + b : b * ratio + a) / scale;                        \
    Real y = (steep ? b * ratio - a : b - a * ratio) / scale;                        \
    if (!IS_NAN(x) || !IS_NAN(y)) return __builtin_complex(x, y);                    \
    if (c == 0 && d == 0) {                                                          \
      x = WITH_SIGN(INFINITY, c) * a;                                                \
      y = WITH_SIGN(INFINITY, c) * b;                                                \
    } else if ((IS_INFINITE(a) || IS_INFINITE(b)) && IS_FINITE(c) && IS_FINITE(d)) { \
      reduce_##letter(&a, &b);                                                       \
      x = INFINITY * (a * c + b * d);                                                \
      y = INFINITY * (b * c - a * d);                                                \
    } else if ((IS_INFINITE(c) || IS_INFINITE(d)) && IS_FINITE(a) && IS_FINITE(b)) { \
      reduce_##letter(&c, &d);                                                       \
      x = 0 * (a * c + b * d);                                                       \
      y = 0 * (b * c - a * d);                                                       \
    }                                                                                \
    return __builtin_complex(x, y);                                                  \
  }

COMPLEX_ARITHMETIC(s, float, double)
COMPLEX_ARITHMETIC(d, double, double)
#ifdef __x86_64__
COMPLEX_ARITHMETIC(x, long double, long double)
#endif
#ifdef __FLT128_MANT_DIG__
COMPLEX_ARITHMETIC(t, _Float128, _Float128)
#endif
