/* C23 7.27. glibc has its own, for more types; the one of macOS needs clang. */
#ifndef _STAGCC_TGMATH_H
#define _STAGCC_TGMATH_H

#ifndef __APPLE__
#include_next <tgmath.h>
#else
#include <complex.h>
#include <math.h>

#define __tg_one(name, ...) __builtin_tgmath(name##f, name, name##l, __VA_ARGS__)
#define __tg_two(real, other, ...) \
  __builtin_tgmath(real##f, real, real##l, other##f, other, other##l, __VA_ARGS__)

#define acos(...) __tg_two(acos, cacos, __VA_ARGS__)
#define asin(...) __tg_two(asin, casin, __VA_ARGS__)
#define atan(...) __tg_two(atan, catan, __VA_ARGS__)
#define acosh(...) __tg_two(acosh, cacosh, __VA_ARGS__)
#define asinh(...) __tg_two(asinh, casinh, __VA_ARGS__)
#define atanh(...) __tg_two(atanh, catanh, __VA_ARGS__)
#define cos(...) __tg_two(cos, ccos, __VA_ARGS__)
#define sin(...) __tg_two(sin, csin, __VA_ARGS__)
#define tan(...) __tg_two(tan, ctan, __VA_ARGS__)
#define cosh(...) __tg_two(cosh, ccosh, __VA_ARGS__)
#define sinh(...) __tg_two(sinh, csinh, __VA_ARGS__)
#define tanh(...) __tg_two(tanh, ctanh, __VA_ARGS__)
#define exp(...) __tg_two(exp, cexp, __VA_ARGS__)
#define log(...) __tg_two(log, clog, __VA_ARGS__)
#define pow(...) __tg_two(pow, cpow, __VA_ARGS__)
#define sqrt(...) __tg_two(sqrt, csqrt, __VA_ARGS__)
#define fabs(x) __tg_two(fabs, cabs, x)
#define atan2(...) __tg_one(atan2, __VA_ARGS__)
#define cbrt(...) __tg_one(cbrt, __VA_ARGS__)
#define ceil(...) __tg_one(ceil, __VA_ARGS__)
#define copysign(...) __tg_one(copysign, __VA_ARGS__)
#define erf(...) __tg_one(erf, __VA_ARGS__)
#define erfc(...) __tg_one(erfc, __VA_ARGS__)
#define exp2(...) __tg_one(exp2, __VA_ARGS__)
#define expm1(...) __tg_one(expm1, __VA_ARGS__)
#define fdim(...) __tg_one(fdim, __VA_ARGS__)
#define floor(...) __tg_one(floor, __VA_ARGS__)
#define fma(...) __tg_one(fma, __VA_ARGS__)
#define fmax(...) __tg_one(fmax, __VA_ARGS__)
#define fmin(...) __tg_one(fmin, __VA_ARGS__)
#define fmod(...) __tg_one(fmod, __VA_ARGS__)
#define frexp(...) __tg_one(frexp, __VA_ARGS__)
#define hypot(...) __tg_one(hypot, __VA_ARGS__)
#define ilogb(...) __tg_one(ilogb, __VA_ARGS__)
#define ldexp(...) __tg_one(ldexp, __VA_ARGS__)
#define lgamma(...) __tg_one(lgamma, __VA_ARGS__)
#define llrint(...) __tg_one(llrint, __VA_ARGS__)
#define llround(...) __tg_one(llround, __VA_ARGS__)
#define log10(...) __tg_one(log10, __VA_ARGS__)
#define log1p(...) __tg_one(log1p, __VA_ARGS__)
#define log2(...) __tg_one(log2, __VA_ARGS__)
#define logb(...) __tg_one(logb, __VA_ARGS__)
#define lrint(...) __tg_one(lrint, __VA_ARGS__)
#define lround(...) __tg_one(lround, __VA_ARGS__)
#define nearbyint(...) __tg_one(nearbyint, __VA_ARGS__)
#define nextafter(...) __tg_one(nextafter, __VA_ARGS__)
#define nexttoward(...) __tg_one(nexttoward, __VA_ARGS__)
#define remainder(...) __tg_one(remainder, __VA_ARGS__)
#define remquo(...) __tg_one(remquo, __VA_ARGS__)
#define rint(...) __tg_one(rint, __VA_ARGS__)
#define round(...) __tg_one(round, __VA_ARGS__)
#define scalbn(...) __tg_one(scalbn, __VA_ARGS__)
#define scalbln(...) __tg_one(scalbln, __VA_ARGS__)
#define tgamma(...) __tg_one(tgamma, __VA_ARGS__)
#define trunc(...) __tg_one(trunc, __VA_ARGS__)
#define carg(...) __tg_one(carg, __VA_ARGS__)
#define cimag(...) __tg_one(cimag, __VA_ARGS__)
#define conj(...) __tg_one(conj, __VA_ARGS__)
#define cproj(...) __tg_one(cproj, __VA_ARGS__)
#define creal(...) __tg_one(creal, __VA_ARGS__)
#endif

#endif
