/*
 * The SSE intrinsics, with those on MMX registers in mmintrin.h. Each is a vector operation that the optimizer
 * understands where there is one, and otherwise its instruction.
 */
#ifndef _STAGCC_XMMINTRIN_H
#define _STAGCC_XMMINTRIN_H

#ifndef __SSE2__
#error "the SSE intrinsics are for x86-64"
#endif

#if __STDC_HOSTED__
#include <mm_malloc.h>
#endif

typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));
typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef float __v4sf __attribute__((__vector_size__(16)));
typedef double __v2df __attribute__((__vector_size__(16)));
typedef int __v4si __attribute__((__vector_size__(16)));
typedef unsigned __v4su __attribute__((__vector_size__(16)));
typedef long long __v2di __attribute__((__vector_size__(16)));
typedef long long __stagcc_bits64 __attribute__((__may_alias__, __aligned__(1)));

#define _STAGCC_INTRINSIC static __inline__ __attribute__((__always_inline__, __artificial__, __unused__))

/* An expression of one or two operands, which it sees as vectors of the type Lanes. */
#define _STAGCC_UNARY(Type, name, Lanes, expression) \
  _STAGCC_INTRINSIC Type _mm_##name(Type __x) { Lanes __a = (Lanes)__x; return (Type)(expression); }
#define _STAGCC_BINARY(Type, name, Lanes, expression) \
  _STAGCC_INTRINSIC Type _mm_##name(Type __x, Type __y) { \
    Lanes __a = (Lanes)__x, __b = (Lanes)__y; \
    return (Type)(expression); \
  }

/* An instruction that combines its source with its destination, or one that only reads a source. */
#define _STAGCC_COMBINE(Type, name, Source, instruction) \
  _STAGCC_INTRINSIC Type _mm_##name(Type __a, Source __b) { \
    __asm__(instruction " %1, %0" : "+x"(__a) : "x"(__b)); \
    return __a; \
  }
#define _STAGCC_MAP(Result, name, Source, instruction, place) \
  _STAGCC_INTRINSIC Result _mm_##name(Source __a) { \
    Result __result; \
    __asm__(instruction " %1, %0" : place(__result) : "x"(__a)); \
    return __result; \
  }

/* A conversion that obeys the rounding mode must stay where it is among changes to that mode. */
#define _STAGCC_ROUND(Result, name, Source, instruction, place) \
  _STAGCC_INTRINSIC Result _mm_##name(Source __a) { \
    Result __result; \
    __asm__ __volatile__(instruction " %1, %0" : place(__result) : "x"(__a)); \
    return __result; \
  }

/* Each operation on all lanes (p) has a form for the first lane alone (s). */
#define _STAGCC_FIRST_LANE(Type, t, name) \
  _STAGCC_INTRINSIC Type _mm_##name##_s##t(Type __a, Type __b) { \
    __a[0] = _mm_##name##_p##t(__a, __b)[0]; \
    return __a; \
  }
#define _STAGCC_ARITHMETIC(Type, t, name, operator) \
  _STAGCC_BINARY(Type, name##_p##t, Type, __a operator __b) \
  _STAGCC_BINARY(Type, name##_s##t, Type, (__a[0] = __a[0] operator __b[0], __a))
#define _STAGCC_COMPARISON(Type, t, name, expression) \
  _STAGCC_BINARY(Type, cmp##name##_p##t, Type, expression) \
  _STAGCC_FIRST_LANE(Type, t, cmp##name)
#define _STAGCC_RELATION(Type, t, name, operator) \
  _STAGCC_COMPARISON(Type, t, name, __a operator __b) \
  _STAGCC_INTRINSIC int _mm_comi##name##_s##t(Type __a, Type __b) { return __a[0] operator __b[0]; } \
  _STAGCC_INTRINSIC int _mm_ucomi##name##_s##t(Type __a, Type __b) { return __a[0] operator __b[0]; }

/* What vectors of float (s) and of double (d) have in common. */
#define _STAGCC_FLOATING(Type, Lane, t) \
  _STAGCC_ARITHMETIC(Type, t, add, +) \
  _STAGCC_ARITHMETIC(Type, t, sub, -) \
  _STAGCC_ARITHMETIC(Type, t, mul, *) \
  _STAGCC_ARITHMETIC(Type, t, div, /) \
  _STAGCC_COMBINE(Type, min_p##t, Type, "minp" #t) \
  _STAGCC_COMBINE(Type, min_s##t, Type, "mins" #t) \
  _STAGCC_COMBINE(Type, max_p##t, Type, "maxp" #t) \
  _STAGCC_COMBINE(Type, max_s##t, Type, "maxs" #t) \
  _STAGCC_MAP(Type, sqrt_p##t, Type, "sqrtp" #t, "=x") \
  _STAGCC_BINARY(Type, and_p##t, __v2di, __a & __b) \
  _STAGCC_BINARY(Type, andnot_p##t, __v2di, ~__a & __b) \
  _STAGCC_BINARY(Type, or_p##t, __v2di, __a | __b) \
  _STAGCC_BINARY(Type, xor_p##t, __v2di, __a ^ __b) \
  _STAGCC_RELATION(Type, t, eq, ==) \
  _STAGCC_RELATION(Type, t, neq, !=) \
  _STAGCC_RELATION(Type, t, lt, <) \
  _STAGCC_RELATION(Type, t, le, <=) \
  _STAGCC_RELATION(Type, t, gt, >) \
  _STAGCC_RELATION(Type, t, ge, >=) \
  _STAGCC_COMPARISON(Type, t, nlt, ~(__a < __b)) \
  _STAGCC_COMPARISON(Type, t, nle, ~(__a <= __b)) \
  _STAGCC_COMPARISON(Type, t, ngt, ~(__a > __b)) \
  _STAGCC_COMPARISON(Type, t, nge, ~(__a >= __b)) \
  _STAGCC_COMPARISON(Type, t, ord, (__a == __a) & (__b == __b)) \
  _STAGCC_COMPARISON(Type, t, unord, (__a != __a) | (__b != __b)) \
  _STAGCC_BINARY(Type, move_s##t, Type, (__a[0] = __b[0], __a)) \
  _STAGCC_MAP(int, movemask_p##t, Type, "movmskp" #t, "=r") \
  _STAGCC_ROUND(int, cvts##t##_si32, Type, "cvts" #t "2si", "=r") \
  _STAGCC_ROUND(long long, cvts##t##_si64, Type, "cvts" #t "2si", "=r") \
  _STAGCC_MAP(int, cvtts##t##_si32, Type, "cvtts" #t "2si", "=r") \
  _STAGCC_MAP(long long, cvtts##t##_si64, Type, "cvtts" #t "2si", "=r") \
  _STAGCC_INTRINSIC Type _mm_cvtsi32_s##t(Type __a, int __n) { __a[0] = (Lane)__n; return __a; } \
  _STAGCC_INTRINSIC Type _mm_cvtsi64_s##t(Type __a, long long __n) { __a[0] = (Lane)__n; return __a; } \
  _STAGCC_INTRINSIC Type _mm_set_s##t(Lane __x) { Type __a = {0}; __a[0] = __x; return __a; } \
  _STAGCC_INTRINSIC Type _mm_setzero_p##t(void) { return _mm_set_s##t(0); } \
  _STAGCC_INTRINSIC Type _mm_undefined_p##t(void) { return _mm_set_s##t(0); } \
  _STAGCC_INTRINSIC Type _mm_set_p##t##1(Lane __x) { return _mm_set1_p##t(__x); } \
  _STAGCC_INTRINSIC Type _mm_load_p##t(const Lane *__p) { return *(const Type *)__p; } \
  _STAGCC_INTRINSIC Type _mm_loadu_p##t(const Lane *__p) { return *(const Type##_u *)__p; } \
  _STAGCC_INTRINSIC Type _mm_loadr_p##t(const Lane *__p) { return _mm_reversed_p##t(_mm_load_p##t(__p)); } \
  _STAGCC_INTRINSIC Type _mm_load_s##t(const Lane *__p) { Lane __x; __builtin_memcpy(&__x, __p, sizeof __x); return _mm_set_s##t(__x); } \
  _STAGCC_INTRINSIC Type _mm_load1_p##t(const Lane *__p) { return _mm_set1_p##t(_mm_load_s##t(__p)[0]); } \
  _STAGCC_INTRINSIC Type _mm_load_p##t##1(const Lane *__p) { return _mm_load1_p##t(__p); } \
  _STAGCC_INTRINSIC void _mm_store_p##t(Lane *__p, Type __a) { *(Type *)__p = __a; } \
  _STAGCC_INTRINSIC void _mm_storeu_p##t(Lane *__p, Type __a) { *(Type##_u *)__p = __a; } \
  _STAGCC_INTRINSIC void _mm_storer_p##t(Lane *__p, Type __a) { *(Type *)__p = _mm_reversed_p##t(__a); } \
  _STAGCC_INTRINSIC void _mm_store_s##t(Lane *__p, Type __a) { Lane __x = __a[0]; __builtin_memcpy(__p, &__x, sizeof __x); } \
  _STAGCC_INTRINSIC void _mm_store1_p##t(Lane *__p, Type __a) { *(Type *)__p = _mm_set1_p##t(__a[0]); } \
  _STAGCC_INTRINSIC void _mm_store_p##t##1(Lane *__p, Type __a) { _mm_store1_p##t(__p, __a); } \
  _STAGCC_INTRINSIC void _mm_stream_p##t(Lane *__p, Type __a) { __asm__("movntp" #t " %1, %0" : "=m"(*(Type *)__p) : "x"(__a)); }

_STAGCC_INTRINSIC __m128 _mm_setr_ps(float __a, float __b, float __c, float __d) { return __extension__(__m128){__a, __b, __c, __d}; }
_STAGCC_INTRINSIC __m128 _mm_set_ps(float __d, float __c, float __b, float __a) { return _mm_setr_ps(__a, __b, __c, __d); }
_STAGCC_INTRINSIC __m128 _mm_set1_ps(float __x) { __m128 __a = {0}; __a[0] = __x; return __builtin_shufflevector(__a, __a, 0, 0, 0, 0); }
_STAGCC_UNARY(__m128, reversed_ps, __v4sf, __builtin_shufflevector(__a, __a, 3, 2, 1, 0))
_STAGCC_FLOATING(__m128, float, s)

#define _STAGCC_ON_FIRST_LANE(name) \
  _STAGCC_INTRINSIC __m128 _mm_##name##_ss(__m128 __a) { __asm__(#name "ss %0, %0" : "+x"(__a)); return __a; }
_STAGCC_ON_FIRST_LANE(sqrt)
_STAGCC_ON_FIRST_LANE(rcp)
_STAGCC_ON_FIRST_LANE(rsqrt)
_STAGCC_MAP(__m128, rcp_ps, __m128, "rcpps", "=x")
_STAGCC_MAP(__m128, rsqrt_ps, __m128, "rsqrtps", "=x")
_STAGCC_INTRINSIC float _mm_cvtss_f32(__m128 __a) { return __a[0]; }
#define _mm_cvt_ss2si _mm_cvtss_si32
#define _mm_cvtt_ss2si _mm_cvttss_si32
#define _mm_cvt_si2ss _mm_cvtsi32_ss

/* Moving lanes. */
#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))
#define _STAGCC_PICK(order, lane, first) (((order) >> 2 * (lane) & 3) + (first))
#define _mm_shuffle_ps(a, b, order) \
  ((__m128)__builtin_shufflevector((__v4sf)(a), (__v4sf)(b), _STAGCC_PICK(order, 0, 0), \
                                   _STAGCC_PICK(order, 1, 0), _STAGCC_PICK(order, 2, 4), _STAGCC_PICK(order, 3, 4)))
_STAGCC_BINARY(__m128, unpacklo_ps, __v4sf, __builtin_shufflevector(__a, __b, 0, 4, 1, 5))
_STAGCC_BINARY(__m128, unpackhi_ps, __v4sf, __builtin_shufflevector(__a, __b, 2, 6, 3, 7))
_STAGCC_BINARY(__m128, movelh_ps, __v2df, __builtin_shufflevector(__a, __b, 0, 2))
_STAGCC_BINARY(__m128, movehl_ps, __v2df, __builtin_shufflevector(__b, __a, 1, 3))

#define _STAGCC_HALF(Type, Pointee, suffix, lane) \
  _STAGCC_INTRINSIC Type _mm_load##suffix(Type __a, const Pointee *__p) { \
    __v2di __halves = (__v2di)__a; \
    __halves[lane] = *(const __stagcc_bits64 *)__p; \
    return (Type)__halves; \
  } \
  _STAGCC_INTRINSIC void _mm_store##suffix(Pointee *__p, Type __a) { *(__stagcc_bits64 *)__p = ((__v2di)__a)[lane]; }
_STAGCC_HALF(__m128, __m64, l_pi, 0)
_STAGCC_HALF(__m128, __m64, h_pi, 1)

#define _MM_TRANSPOSE4_PS(a, b, c, d) \
  do { \
    __m128 __low_ab = _mm_unpacklo_ps(a, b), __high_ab = _mm_unpackhi_ps(a, b); \
    __m128 __low_cd = _mm_unpacklo_ps(c, d), __high_cd = _mm_unpackhi_ps(c, d); \
    (a) = _mm_movelh_ps(__low_ab, __low_cd); \
    (b) = _mm_movehl_ps(__low_cd, __low_ab); \
    (c) = _mm_movelh_ps(__high_ab, __high_cd); \
    (d) = _mm_movehl_ps(__high_cd, __high_ab); \
  } while (0)

/* Memory. */
enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0, _MM_HINT_ET1 = 6, _MM_HINT_ET0 };
#define _mm_prefetch(address, hint) __builtin_prefetch(address, (hint) >> 2, (hint) & 3)
_STAGCC_INTRINSIC void _mm_sfence(void) { __asm__ __volatile__("sfence" : : : "memory"); }
_STAGCC_INTRINSIC void _mm_pause(void) { __asm__ __volatile__("pause" : : : "memory"); }

/* The control and status register. */
_STAGCC_INTRINSIC unsigned _mm_getcsr(void) {
  unsigned __bits;
  __asm__ __volatile__("stmxcsr %0" : "=m"(__bits));
  return __bits;
}
_STAGCC_INTRINSIC void _mm_setcsr(unsigned __bits) { __asm__ __volatile__("ldmxcsr %0" : : "m"(__bits) : "memory"); }

#define _MM_EXCEPT_INVALID 0x0001
#define _MM_MASK_INVALID 0x0080
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_MASK_DENORM 0x0100
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_MASK_INEXACT 0x1000
#define _MM_EXCEPT_MASK 0x003f
#define _MM_MASK_MASK 0x1f80
#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000

#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_EXCEPT_MASK) | (bits))
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(bits) _mm_setcsr((_mm_getcsr() & ~_MM_MASK_MASK) | (bits))
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_ROUND_MASK) | (bits))
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_FLUSH_ZERO_MASK) | (bits))

/* Programs count on getting SSE2 from this header too. */
#include <emmintrin.h>

#endif
