/*
 * The AVX intrinsics. stagcc keeps a 256-bit vector in two registers of 128 bits, so most of these
 * do the SSE operation on each half. The results are the same.
 */
#ifndef _STAGCC_AVXINTRIN_H
#define _STAGCC_AVXINTRIN_H

#include <smmintrin.h>

/* Types, and the way between a vector and its halves. The letter t is none, d or i. */
#define _STAGCC_WIDE_TYPE(t, Lane, Pointee, narrow, wide) \
  typedef Lane __m256##t __attribute__((__vector_size__(32), __may_alias__)); \
  typedef Lane __m256##t##_u __attribute__((__vector_size__(32), __may_alias__, __aligned__(1))); \
  _STAGCC_INTRINSIC __m128##t __stagcc_half##t(__m256##t __a, int __half) { \
    union { __m256##t __whole; __m128##t __halves[2]; } __parts = {__a}; \
    return __parts.__halves[__half & 1]; \
  } \
  _STAGCC_INTRINSIC __m256##t _mm256_setr_m128##t(__m128##t __low, __m128##t __high) { \
    union { __m256##t __whole; __m128##t __halves[2]; } __parts; \
    __parts.__halves[0] = __low; \
    __parts.__halves[1] = __high; \
    return __parts.__whole; \
  } \
  _STAGCC_INTRINSIC __m256##t _mm256_set_m128##t(__m128##t __high, __m128##t __low) { return _mm256_setr_m128##t(__low, __high); } \
  _STAGCC_INTRINSIC __m128##t _mm256_cast##wide##_##narrow(__m256##t __a) { return __stagcc_half##t(__a, 0); } \
  _STAGCC_INTRINSIC __m256##t _mm256_zext##narrow##_##wide(__m128##t __a) { return _mm256_setr_m128##t(__a, (__m128##t)_mm_setzero_ps()); } \
  _STAGCC_INTRINSIC __m256##t _mm256_cast##narrow##_##wide(__m128##t __a) { return _mm256_zext##narrow##_##wide(__a); } \
  _STAGCC_INTRINSIC __m256##t _mm256_loadu2_m128##t(const Pointee *__high, const Pointee *__low) { \
    return _mm256_setr_m128##t(*(const __m128##t##_u *)__low, *(const __m128##t##_u *)__high); \
  } \
  _STAGCC_INTRINSIC void _mm256_storeu2_m128##t(Pointee *__high, Pointee *__low, __m256##t __a) { \
    *(__m128##t##_u *)__low = __stagcc_half##t(__a, 0); \
    *(__m128##t##_u *)__high = __stagcc_half##t(__a, 1); \
  }
typedef long long __v4di __attribute__((__vector_size__(32)));
typedef unsigned long long __v4du __attribute__((__vector_size__(32)));
typedef int __v8si __attribute__((__vector_size__(32)));
typedef unsigned __v8su __attribute__((__vector_size__(32)));
typedef short __v16hi __attribute__((__vector_size__(32)));
typedef unsigned short __v16hu __attribute__((__vector_size__(32)));
typedef char __v32qi __attribute__((__vector_size__(32)));
typedef signed char __v32qs __attribute__((__vector_size__(32)));
typedef unsigned char __v32qu __attribute__((__vector_size__(32)));
typedef float __v8sf __attribute__((__vector_size__(32)));
typedef double __v4df __attribute__((__vector_size__(32)));
_STAGCC_WIDE_TYPE(, float, float, ps128, ps256)
_STAGCC_WIDE_TYPE(d, double, double, pd128, pd256)
_STAGCC_WIDE_TYPE(i, long long, __m128i_u, si128, si256)

/* The SSE operation on each half of one, two or three operands. */
#define _STAGCC_HALVES(t, operation) \
  _mm256_setr_m128##t(operation(__stagcc_half##t(__a, 0), __stagcc_half##t(__b, 0)), \
                      operation(__stagcc_half##t(__a, 1), __stagcc_half##t(__b, 1)))
#define _STAGCC_WIDE1(t, name) _STAGCC_WIDE_MAP(t, name, t)
#define _STAGCC_WIDE_MAP(t, name, from) \
  _STAGCC_INTRINSIC __m256##t _mm256_##name(__m256##from __a) { \
    return _mm256_setr_m128##t(_mm_##name(__stagcc_half##from(__a, 0)), _mm_##name(__stagcc_half##from(__a, 1))); \
  }
#define _STAGCC_WIDE2(t, name) \
  _STAGCC_INTRINSIC __m256##t _mm256_##name(__m256##t __a, __m256##t __b) { return _STAGCC_HALVES(t, _mm_##name); }
#define _STAGCC_WIDE3(t, name) \
  _STAGCC_INTRINSIC __m256##t _mm256_##name(__m256##t __a, __m256##t __b, __m256##t __c) { \
    return _mm256_setr_m128##t(_mm_##name(__stagcc_half##t(__a, 0), __stagcc_half##t(__b, 0), __stagcc_half##t(__c, 0)), \
                               _mm_##name(__stagcc_half##t(__a, 1), __stagcc_half##t(__b, 1), __stagcc_half##t(__c, 1))); \
  }

/* The same for an operation with an immediate, which may differ between the halves. */
#define _STAGCC_WIDE1_WITH(t, operation, a, low, high) \
  __extension__({ \
    __m256##t __whole = (a); \
    _mm256_setr_m128##t(operation(__stagcc_half##t(__whole, 0), low), operation(__stagcc_half##t(__whole, 1), high)); \
  })
#define _STAGCC_WIDE2_WITH(t, operation, a, b, low, high) \
  __extension__({ \
    __m256##t __first = (a), __second = (b); \
    _mm256_setr_m128##t(operation(__stagcc_half##t(__first, 0), __stagcc_half##t(__second, 0), low), \
                        operation(__stagcc_half##t(__first, 1), __stagcc_half##t(__second, 1), high)); \
  })

/* An instruction of three operands, which only the VEX encoding has. */
#define _STAGCC_VEX(Type, name, Source, instruction) \
  _STAGCC_INTRINSIC Type _mm_##name(Type __a, Source __b) { \
    __asm__(instruction " %2, %1, %0" : "=x"(__a) : "x"(__a), "x"(__b)); \
    return __a; \
  }

/* What all three types have. */
#define _STAGCC_WIDE_COMMON(t, suffix, Aligned, Unaligned) \
  _STAGCC_INTRINSIC __m256##t _mm256_setzero_##suffix(void) { __m256##t __a = {0}; return __a; } \
  _STAGCC_INTRINSIC __m256##t _mm256_undefined_##suffix(void) { return _mm256_setzero_##suffix(); } \
  _STAGCC_INTRINSIC __m256##t _mm256_load_##suffix(const Aligned *__p) { return *(const __m256##t *)__p; } \
  _STAGCC_INTRINSIC __m256##t _mm256_loadu_##suffix(const Unaligned *__p) { return *(const __m256##t##_u *)__p; } \
  _STAGCC_INTRINSIC void _mm256_store_##suffix(Aligned *__p, __m256##t __a) { *(__m256##t *)__p = __a; } \
  _STAGCC_INTRINSIC void _mm256_storeu_##suffix(Unaligned *__p, __m256##t __a) { *(__m256##t##_u *)__p = __a; } \
  _STAGCC_INTRINSIC void _mm256_stream_##suffix(Aligned *__p, __m256##t __a) { \
    _mm_stream_si128((__m128i *)__p, (__m128i)__stagcc_half##t(__a, 0)); \
    _mm_stream_si128((__m128i *)__p + 1, (__m128i)__stagcc_half##t(__a, 1)); \
  } \
  _STAGCC_INTRINSIC __m256##t _mm256_and_##suffix(__m256##t __a, __m256##t __b) { return (__m256##t)((__v4di)__a & (__v4di)__b); } \
  _STAGCC_INTRINSIC __m256##t _mm256_andnot_##suffix(__m256##t __a, __m256##t __b) { return (__m256##t)(~(__v4di)__a & (__v4di)__b); } \
  _STAGCC_INTRINSIC __m256##t _mm256_or_##suffix(__m256##t __a, __m256##t __b) { return (__m256##t)((__v4di)__a | (__v4di)__b); } \
  _STAGCC_INTRINSIC __m256##t _mm256_xor_##suffix(__m256##t __a, __m256##t __b) { return (__m256##t)((__v4di)__a ^ (__v4di)__b); } \
  _STAGCC_INTRINSIC __m128##t _mm256_extractf128_##suffix(__m256##t __a, int __lane) { return __stagcc_half##t(__a, __lane); } \
  _STAGCC_INTRINSIC __m256##t _mm256_insertf128_##suffix(__m256##t __a, __m128##t __b, int __lane) { \
    return __lane & 1 ? _mm256_setr_m128##t(__stagcc_half##t(__a, 0), __b) : _mm256_setr_m128##t(__b, __stagcc_half##t(__a, 1)); \
  } \
  _STAGCC_INTRINSIC __m128##t __stagcc_pick##t(__m256##t __a, __m256##t __b, int __order) { \
    return __order & 8 ? (__m128##t)_mm_setzero_ps() : __order & 2 ? __stagcc_half##t(__b, __order) : __stagcc_half##t(__a, __order); \
  } \
  _STAGCC_INTRINSIC __m256##t _mm256_permute2f128_##suffix(__m256##t __a, __m256##t __b, int __order) { \
    return _mm256_setr_m128##t(__stagcc_pick##t(__a, __b, __order), __stagcc_pick##t(__a, __b, __order >> 4)); \
  }
_STAGCC_WIDE_COMMON(, ps, float, float)
_STAGCC_WIDE_COMMON(d, pd, double, double)
_STAGCC_WIDE_COMMON(i, si256, __m256i, __m256i_u)
#define _mm256_lddqu_si256 _mm256_loadu_si256

/* Loads and stores of the lanes whose mask is negative. */
#define _STAGCC_MASKED(t, suffix, Lane, instruction) \
  _STAGCC_INTRINSIC __m128##t _mm_maskload_##suffix(const Lane *__p, __m128i __mask) { \
    __m128##t __a; \
    __asm__ __volatile__(instruction " (%1), %2, %0" : "=x"(__a) : "r"(__p), "x"(__mask) : "memory"); \
    return __a; \
  } \
  _STAGCC_INTRINSIC void _mm_maskstore_##suffix(Lane *__p, __m128i __mask, __m128##t __a) { \
    __asm__ __volatile__(instruction " %2, %1, (%0)" : : "r"(__p), "x"(__mask), "x"(__a) : "memory"); \
  } \
  _STAGCC_INTRINSIC __m256##t _mm256_maskload_##suffix(const Lane *__p, __m256i __mask) { \
    return _mm256_setr_m128##t(_mm_maskload_##suffix(__p, __stagcc_halfi(__mask, 0)), \
                               _mm_maskload_##suffix(__p + 16 / sizeof *__p, __stagcc_halfi(__mask, 1))); \
  } \
  _STAGCC_INTRINSIC void _mm256_maskstore_##suffix(Lane *__p, __m256i __mask, __m256##t __a) { \
    _mm_maskstore_##suffix(__p, __stagcc_halfi(__mask, 0), __stagcc_half##t(__a, 0)); \
    _mm_maskstore_##suffix(__p + 16 / sizeof *__p, __stagcc_halfi(__mask, 1), __stagcc_half##t(__a, 1)); \
  }

/* What vectors of float (s) and of double (d) have in common. */
#define _STAGCC_SIGN_TESTS(size, t, s) \
  _STAGCC_INTRINSIC int _mm##size##_testz_p##s(t __a, t __b) { return !_mm##size##_movemask_p##s(_mm##size##_and_p##s(__a, __b)); } \
  _STAGCC_INTRINSIC int _mm##size##_testc_p##s(t __a, t __b) { return !_mm##size##_movemask_p##s(_mm##size##_andnot_p##s(__a, __b)); } \
  _STAGCC_INTRINSIC int _mm##size##_testnzc_p##s(t __a, t __b) { return !_mm##size##_testz_p##s(__a, __b) && !_mm##size##_testc_p##s(__a, __b); }
#define _STAGCC_WIDE_FLOATING(t, Lane, s) \
  _STAGCC_WIDE2(t, add_p##s) _STAGCC_WIDE2(t, sub_p##s) _STAGCC_WIDE2(t, mul_p##s) _STAGCC_WIDE2(t, div_p##s) \
  _STAGCC_WIDE2(t, min_p##s) _STAGCC_WIDE2(t, max_p##s) _STAGCC_WIDE2(t, addsub_p##s) \
  _STAGCC_WIDE2(t, hadd_p##s) _STAGCC_WIDE2(t, hsub_p##s) _STAGCC_WIDE2(t, unpacklo_p##s) _STAGCC_WIDE2(t, unpackhi_p##s) \
  _STAGCC_WIDE1(t, sqrt_p##s) _STAGCC_WIDE1(t, floor_p##s) _STAGCC_WIDE1(t, ceil_p##s) _STAGCC_WIDE3(t, blendv_p##s) \
  _STAGCC_MASKED(t, p##s, Lane, "vmaskmovp" #s) \
  _STAGCC_VEX(__m128##t, permutevar_p##s, __m128i, "vpermilp" #s) \
  _STAGCC_INTRINSIC __m256##t _mm256_permutevar_p##s(__m256##t __a, __m256i __b) { \
    return _mm256_setr_m128##t(_mm_permutevar_p##s(__stagcc_half##t(__a, 0), __stagcc_halfi(__b, 0)), \
                               _mm_permutevar_p##s(__stagcc_half##t(__a, 1), __stagcc_halfi(__b, 1))); \
  } \
  _STAGCC_INTRINSIC __m256##t _mm256_set1_p##s(Lane __x) { return _mm256_setr_m128##t(_mm_set1_p##s(__x), _mm_set1_p##s(__x)); } \
  _STAGCC_INTRINSIC __m256##t _mm256_broadcast_s##s(const Lane *__p) { return _mm256_set1_p##s(_mm_load_s##s(__p)[0]); } \
  _STAGCC_INTRINSIC __m256##t _mm256_broadcast_p##s(const __m128##t *__p) { return _mm256_loadu2_m128##t((const Lane *)__p, (const Lane *)__p); } \
  _STAGCC_INTRINSIC int _mm256_movemask_p##s(__m256##t __a) { \
    return _mm_movemask_p##s(__stagcc_half##t(__a, 0)) | _mm_movemask_p##s(__stagcc_half##t(__a, 1)) << 16 / sizeof(Lane); \
  } \
  _STAGCC_INTRINSIC __m256i _mm256_castp##s##_si256(__m256##t __a) { return (__m256i)__a; } \
  _STAGCC_INTRINSIC __m256##t _mm256_castsi256_p##s(__m256i __a) { return (__m256##t)__a; } \
  _STAGCC_SIGN_TESTS(, __m128##t, s) \
  _STAGCC_SIGN_TESTS(256, __m256##t, s)
_STAGCC_WIDE_FLOATING(, float, s)
_STAGCC_WIDE_FLOATING(d, double, d)
_STAGCC_WIDE1(, rcp_ps) _STAGCC_WIDE1(, rsqrt_ps) _STAGCC_WIDE1(, moveldup_ps) _STAGCC_WIDE1(, movehdup_ps) _STAGCC_WIDE1(d, movedup_pd)
#define _mm_broadcast_ss _mm_load1_ps
#define _mm_permute_ps(a, order) _STAGCC_MAP_WITH(__m128, "vpermilps", a, order)
#define _mm_permute_pd(a, mask) _STAGCC_MAP_WITH(__m128d, "vpermilpd", a, mask)
#define _mm256_permute_ps(a, order) _STAGCC_WIDE1_WITH(, _mm_permute_ps, a, order, order)
#define _mm256_permute_pd(a, nibble) _STAGCC_WIDE1_WITH(d, _mm_permute_pd, a, (nibble) & 3, (nibble) >> 2)
#define _mm256_round_ps(a, mode) _STAGCC_WIDE1_WITH(, _mm_round_ps, a, mode, mode)
#define _mm256_round_pd(a, mode) _STAGCC_WIDE1_WITH(d, _mm_round_pd, a, mode, mode)
#define _mm256_shuffle_ps(a, b, order) _STAGCC_WIDE2_WITH(, _mm_shuffle_ps, a, b, order, order)
#define _mm256_shuffle_pd(a, b, nibble) _STAGCC_WIDE2_WITH(d, _mm_shuffle_pd, a, b, (nibble) & 3, (nibble) >> 2)
#define _mm256_blend_ps(a, b, order) _STAGCC_WIDE2_WITH(, _mm_blend_ps, a, b, (order) & 15, (order) >> 4 & 15)
#define _mm256_blend_pd(a, b, nibble) _STAGCC_WIDE2_WITH(d, _mm_blend_pd, a, b, (nibble) & 3, (nibble) >> 2 & 3)
#define _mm256_dp_ps(a, b, order) _STAGCC_WIDE2_WITH(, _mm_dp_ps, a, b, order, order)

/* Comparisons. */
enum {
  _CMP_EQ_OQ, _CMP_LT_OS, _CMP_LE_OS, _CMP_UNORD_Q, _CMP_NEQ_UQ, _CMP_NLT_US, _CMP_NLE_US, _CMP_ORD_Q,
  _CMP_EQ_UQ, _CMP_NGE_US, _CMP_NGT_US, _CMP_FALSE_OQ, _CMP_NEQ_OQ, _CMP_GE_OS, _CMP_GT_OS, _CMP_TRUE_UQ,
  _CMP_EQ_OS, _CMP_LT_OQ, _CMP_LE_OQ, _CMP_UNORD_S, _CMP_NEQ_US, _CMP_NLT_UQ, _CMP_NLE_UQ, _CMP_ORD_S,
  _CMP_EQ_US, _CMP_NGE_UQ, _CMP_NGT_UQ, _CMP_FALSE_OS, _CMP_NEQ_OS, _CMP_GE_OQ, _CMP_GT_OQ, _CMP_TRUE_US
};
#define _STAGCC_COMPARE(Type, instruction, a, b, predicate) \
  __extension__({ \
    Type __holds; \
    __asm__(instruction " %3, %2, %1, %0" : "=x"(__holds) : "x"(a), "x"(b), "i"(predicate)); \
    __holds; \
  })
#define _mm_cmp_ps(a, b, count) _STAGCC_COMPARE(__m128, "vcmpps", a, b, count)
#define _mm_cmp_pd(a, b, count) _STAGCC_COMPARE(__m128d, "vcmppd", a, b, count)
#define _mm_cmp_ss(a, b, count) _STAGCC_COMPARE(__m128, "vcmpss", a, b, count)
#define _mm_cmp_sd(a, b, count) _STAGCC_COMPARE(__m128d, "vcmpsd", a, b, count)
#define _mm256_cmp_ps(a, b, count) _STAGCC_WIDE2_WITH(, _mm_cmp_ps, a, b, count, count)
#define _mm256_cmp_pd(a, b, count) _STAGCC_WIDE2_WITH(d, _mm_cmp_pd, a, b, count, count)
_STAGCC_INTRINSIC int _mm256_testz_si256(__m256i __a, __m256i __b) {
  __m128i __any = __stagcc_halfi(__a & __b, 0) | __stagcc_halfi(__a & __b, 1);
  return _mm_testz_si128(__any, __any);
}
_STAGCC_INTRINSIC int _mm256_testc_si256(__m256i __a, __m256i __b) { return _mm256_testz_si256(~__a, __b); }
_STAGCC_INTRINSIC int _mm256_testnzc_si256(__m256i __a, __m256i __b) { return !_mm256_testz_si256(__a, __b) && !_mm256_testc_si256(__a, __b); }

/* Conversions and casts. */
#define _STAGCC_SPREAD(t, name, Source, bytes) \
  _STAGCC_INTRINSIC __m256##t _mm256_##name(Source __a) { \
    return _mm256_setr_m128##t(_mm_##name(__a), _mm_##name((Source)_mm_srli_si128((__m128i)__a, bytes))); \
  }
#define _STAGCC_NARROW(Type, name) \
  _STAGCC_INTRINSIC Type _mm256_##name(__m256d __a) { \
    return (Type)_mm_movelh_ps((__m128)_mm_##name(__stagcc_halfd(__a, 0)), (__m128)_mm_##name(__stagcc_halfd(__a, 1))); \
  }
_STAGCC_WIDE_MAP(, cvtepi32_ps, i) _STAGCC_WIDE_MAP(i, cvtps_epi32, ) _STAGCC_WIDE_MAP(i, cvttps_epi32, )
_STAGCC_SPREAD(d, cvtepi32_pd, __m128i, 8) _STAGCC_SPREAD(d, cvtps_pd, __m128, 8)
_STAGCC_NARROW(__m128, cvtpd_ps) _STAGCC_NARROW(__m128i, cvtpd_epi32) _STAGCC_NARROW(__m128i, cvttpd_epi32)
_STAGCC_INTRINSIC __m256d _mm256_castps_pd(__m256 __a) { return (__m256d)__a; }
_STAGCC_INTRINSIC __m256 _mm256_castpd_ps(__m256d __a) { return (__m256)__a; }
_STAGCC_INTRINSIC float _mm256_cvtss_f32(__m256 __a) { return __stagcc_half(__a, 0)[0]; }
_STAGCC_INTRINSIC double _mm256_cvtsd_f64(__m256d __a) { return __stagcc_halfd(__a, 0)[0]; }
_STAGCC_INTRINSIC int _mm256_cvtsi256_si32(__m256i __a) { return _mm_cvtsi128_si32(__stagcc_halfi(__a, 0)); }

/* Making vectors. A list names its lanes from the first, or with `set` from the last. */
#define _STAGCC_2(Lane, x) Lane x##0, Lane x##1
#define _STAGCC_4(Lane, x) _STAGCC_2(Lane, x##0), _STAGCC_2(Lane, x##1)
#define _STAGCC_8(Lane, x) _STAGCC_4(Lane, x##0), _STAGCC_4(Lane, x##1)
#define _STAGCC_16(Lane, x) _STAGCC_8(Lane, x##0), _STAGCC_8(Lane, x##1)
#define _STAGCC_LIST(t, name, Lane, list) \
  _STAGCC_INTRINSIC __m256##t _mm256_setr_##name(list(Lane, __low), list(Lane, __high)) { \
    return _mm256_setr_m128##t(_mm_setr_##name(list(, __low)), _mm_setr_##name(list(, __high))); \
  } \
  _STAGCC_INTRINSIC __m256##t _mm256_set_##name(list(Lane, __high), list(Lane, __low)) { \
    return _mm256_setr_m128##t(_mm_set_##name(list(, __low)), _mm_set_##name(list(, __high))); \
  }
#define _STAGCC_WIDE_INTEGERS(bits, Number) \
  _STAGCC_INTRINSIC Number _mm256_extract_epi##bits(__m256i __a, int __lane) { \
    return _mm_extract_epi##bits(__stagcc_halfi(__a, __lane / (128 / bits)), __lane); \
  } \
  _STAGCC_INTRINSIC __m256i _mm256_insert_epi##bits(__m256i __a, Number __value, int __lane) { \
    int __half = __lane / (128 / bits); \
    return _mm256_insertf128_si256(__a, _mm_insert_epi##bits(__stagcc_halfi(__a, __half), __value, __lane), __half); \
  }
#define _STAGCC_ALL_ALIKE(name, Lane) \
  _STAGCC_INTRINSIC __m256i _mm256_set1_##name(Lane __x) { return _mm256_setr_m128i(_mm_set1_##name(__x), _mm_set1_##name(__x)); }
_STAGCC_INTRINSIC __m128i _mm_setr_epi64x(long long __a, long long __b) { return _mm_set_epi64x(__b, __a); }
_STAGCC_LIST(, ps, float, _STAGCC_4) _STAGCC_LIST(d, pd, double, _STAGCC_2)
_STAGCC_LIST(i, epi8, char, _STAGCC_16) _STAGCC_ALL_ALIKE(epi8, char) _STAGCC_WIDE_INTEGERS(8, int)
_STAGCC_LIST(i, epi16, short, _STAGCC_8) _STAGCC_ALL_ALIKE(epi16, short) _STAGCC_WIDE_INTEGERS(16, int)
_STAGCC_LIST(i, epi32, int, _STAGCC_4) _STAGCC_ALL_ALIKE(epi32, int) _STAGCC_WIDE_INTEGERS(32, int)
_STAGCC_LIST(i, epi64x, long long, _STAGCC_2) _STAGCC_ALL_ALIKE(epi64x, long long) _STAGCC_WIDE_INTEGERS(64, long long)

/* The upper halves of the registers are never used, but assembly may have left something there. */
_STAGCC_INTRINSIC void _mm256_zeroupper(void) { __asm__ __volatile__("vzeroupper"); }
#define _mm256_zeroall _mm256_zeroupper

#endif
