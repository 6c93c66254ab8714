/* The SSE4.1 and SSE4.2 intrinsics. */
#ifndef _STAGCC_SMMINTRIN_H
#define _STAGCC_SMMINTRIN_H

#include <tmmintrin.h>

/* Rounding. */
#define _MM_FROUND_TO_NEAREST_INT 0
#define _MM_FROUND_TO_NEG_INF 1
#define _MM_FROUND_TO_POS_INF 2
#define _MM_FROUND_TO_ZERO 3
#define _MM_FROUND_CUR_DIRECTION 4
#define _MM_FROUND_RAISE_EXC 0
#define _MM_FROUND_NO_EXC 8
#define _MM_FROUND_NINT _MM_FROUND_TO_NEAREST_INT
#define _MM_FROUND_FLOOR _MM_FROUND_TO_NEG_INF
#define _MM_FROUND_CEIL _MM_FROUND_TO_POS_INF
#define _MM_FROUND_TRUNC _MM_FROUND_TO_ZERO
#define _MM_FROUND_RINT _MM_FROUND_CUR_DIRECTION
#define _MM_FROUND_NEARBYINT (_MM_FROUND_CUR_DIRECTION | _MM_FROUND_NO_EXC)
#define _STAGCC_ROUND_WITH(Type, instruction, a, b, mode) \
  __extension__({ \
    Type __rounded = (a); \
    __asm__ __volatile__(instruction " %2, %1, %0" : "+x"(__rounded) : "x"(b), "i"(mode)); \
    __rounded; \
  })
#define _mm_round_ps(a, mode) _STAGCC_ROUND_WITH(__m128, "roundps", _mm_setzero_ps(), a, mode)
#define _mm_round_pd(a, mode) _STAGCC_ROUND_WITH(__m128d, "roundpd", _mm_setzero_pd(), a, mode)
#define _mm_round_ss(a, b, mode) _STAGCC_ROUND_WITH(__m128, "roundss", a, b, mode)
#define _mm_round_sd(a, b, mode) _STAGCC_ROUND_WITH(__m128d, "roundsd", a, b, mode)
#define _STAGCC_DIRECTED(Type, t, name, mode) \
  _STAGCC_UNARY(Type, name##_p##t, Type, _STAGCC_MAP_WITH(Type, "roundp" #t, __a, mode)) \
  _STAGCC_BINARY(Type, name##_s##t, Type, _STAGCC_COMBINE_WITH(Type, "rounds" #t, __a, __b, mode))
_STAGCC_DIRECTED(__m128, s, floor, _MM_FROUND_FLOOR)
_STAGCC_DIRECTED(__m128, s, ceil, _MM_FROUND_CEIL)
_STAGCC_DIRECTED(__m128d, d, floor, _MM_FROUND_FLOOR)
_STAGCC_DIRECTED(__m128d, d, ceil, _MM_FROUND_CEIL)

/* Arithmetic. */
#define _mm_dp_ps(a, b, order) _STAGCC_COMBINE_WITH(__m128, "dpps", a, b, order)
#define _mm_dp_pd(a, b, order) _STAGCC_COMBINE_WITH(__m128d, "dppd", a, b, order)
#define _mm_mpsadbw_epu8(a, b, order) _STAGCC_COMBINE_WITH(__m128i, "mpsadbw", a, b, order)
_STAGCC_COMBINE(__m128i, min_epi8, __m128i, "pminsb")
_STAGCC_COMBINE(__m128i, max_epi8, __m128i, "pmaxsb")
_STAGCC_COMBINE(__m128i, min_epu16, __m128i, "pminuw")
_STAGCC_COMBINE(__m128i, max_epu16, __m128i, "pmaxuw")
_STAGCC_COMBINE(__m128i, min_epi32, __m128i, "pminsd")
_STAGCC_COMBINE(__m128i, max_epi32, __m128i, "pmaxsd")
_STAGCC_COMBINE(__m128i, min_epu32, __m128i, "pminud")
_STAGCC_COMBINE(__m128i, max_epu32, __m128i, "pmaxud")
_STAGCC_COMBINE(__m128i, mul_epi32, __m128i, "pmuldq")
_STAGCC_COMBINE(__m128i, mullo_epi32, __m128i, "pmulld")
_STAGCC_COMBINE(__m128i, packus_epi32, __m128i, "packusdw")
_STAGCC_COMBINE(__m128i, cmpeq_epi64, __m128i, "pcmpeqq")
_STAGCC_COMBINE(__m128i, cmpgt_epi64, __m128i, "pcmpgtq")
_STAGCC_MAP(__m128i, minpos_epu16, __m128i, "phminposuw", "=x")

/* Widening lanes. */
#define _STAGCC_EXTEND(from, to, sizes) \
  _STAGCC_MAP(__m128i, cvtepi##from##_epi##to, __m128i, "pmovsx" sizes, "=x") \
  _STAGCC_MAP(__m128i, cvtepu##from##_epi##to, __m128i, "pmovzx" sizes, "=x")
_STAGCC_EXTEND(8, 16, "bw")
_STAGCC_EXTEND(8, 32, "bd")
_STAGCC_EXTEND(8, 64, "bq")
_STAGCC_EXTEND(16, 32, "wd")
_STAGCC_EXTEND(16, 64, "wq")
_STAGCC_EXTEND(32, 64, "dq")

/* Choosing and moving lanes. */
#define _mm_blend_epi16(a, b, order) _STAGCC_COMBINE_WITH(__m128i, "pblendw", a, b, order)
#define _mm_blend_ps(a, b, mask) _STAGCC_COMBINE_WITH(__m128, "blendps", a, b, mask)
#define _mm_blend_pd(a, b, mask) _STAGCC_COMBINE_WITH(__m128d, "blendpd", a, b, mask)
#define _STAGCC_WITH_XMM0(Type, name, instruction) \
  _STAGCC_INTRINSIC Type _mm_##name(Type __a, Type __b, Type __c) { \
    register Type __implied __asm__("xmm0") = __c; \
    __asm__(instruction " %1, %0" : "+x"(__a) : "x"(__b), "x"(__implied)); \
    return __a; \
  }
_STAGCC_WITH_XMM0(__m128i, blendv_epi8, "pblendvb")
_STAGCC_WITH_XMM0(__m128, blendv_ps, "blendvps")
_STAGCC_WITH_XMM0(__m128d, blendv_pd, "blendvpd")
#define _STAGCC_LANE(bits, Number, Lanes) \
  _STAGCC_INTRINSIC Number _mm_extract_epi##bits(__m128i __a, int __lane) { return ((Lanes)__a)[__lane & (128 / bits - 1)]; } \
  _STAGCC_INTRINSIC __m128i _mm_insert_epi##bits(__m128i __a, Number __value, int __lane) { \
    Lanes __lanes = (Lanes)__a; \
    __lanes[__lane & (128 / bits - 1)] = __value; \
    return (__m128i)__lanes; \
  }
_STAGCC_LANE(8, int, __v16qu)
_STAGCC_LANE(32, int, __v4si)
_STAGCC_LANE(64, long long, __v2di)
#define _mm_extract_ps(a, lane) _mm_extract_epi32((__m128i)(a), lane)
#define _mm_insert_ps(a, b, order) _STAGCC_COMBINE_WITH(__m128, "insertps", a, b, order)
#define _MM_MK_INSERTPS_NDX(from, to, zeros) ((from) << 6 | (to) << 4 | (zeros))
#define _MM_EXTRACT_FLOAT(to, a, lane) ((to) = ((__v4sf)(a))[lane])
_STAGCC_INTRINSIC __m128i _mm_stream_load_si128(const __m128i *__p) { return *__p; }

/* Testing bits. */
#define _STAGCC_TEST(name, condition) \
  _STAGCC_INTRINSIC int _mm_##name##_si128(__m128i __a, __m128i __b) { \
    unsigned char __holds; \
    __asm__("ptest %2, %1; set" condition " %0" : "=r"(__holds) : "x"(__a), "x"(__b) : "cc"); \
    return __holds; \
  }
_STAGCC_TEST(testz, "z")
_STAGCC_TEST(testc, "c")
_STAGCC_TEST(testnzc, "a")
#define _mm_test_all_zeros _mm_testz_si128
#define _mm_test_mix_ones_zeros _mm_testnzc_si128
_STAGCC_INTRINSIC int _mm_test_all_ones(__m128i __a) { return _mm_testc_si128(__a, _mm_set1_epi32(-1)); }

/* Comparing strings. Each instruction gives an index or a mask, and five conditions. */
#define _SIDD_UBYTE_OPS 0x00
#define _SIDD_UWORD_OPS 0x01
#define _SIDD_SBYTE_OPS 0x02
#define _SIDD_SWORD_OPS 0x03
#define _SIDD_CMP_EQUAL_ANY 0x00
#define _SIDD_CMP_RANGES 0x04
#define _SIDD_CMP_EQUAL_EACH 0x08
#define _SIDD_CMP_EQUAL_ORDERED 0x0c
#define _SIDD_POSITIVE_POLARITY 0x00
#define _SIDD_NEGATIVE_POLARITY 0x10
#define _SIDD_MASKED_POSITIVE_POLARITY 0x20
#define _SIDD_MASKED_NEGATIVE_POLARITY 0x30
#define _SIDD_LEAST_SIGNIFICANT 0x00
#define _SIDD_MOST_SIGNIFICANT 0x40
#define _SIDD_BIT_MASK 0x00
#define _SIDD_UNIT_MASK 0x40
#define _STAGCC_STRINGS(Type, instruction, after, place, a, n, b, m, order) \
  __extension__({ \
    Type __found; \
    __asm__(instruction " %3, %2, %1" after : place(__found) \
            : "x"(a), "x"(b), "i"((order) & 255), "a"((int)(n)), "d"((int)(m)) : "cc", "xmm0"); \
    __found; \
  })
#define _STAGCC_INDEX(kind, ...) _STAGCC_STRINGS(int, "pcmp" kind "stri", "", "=c", __VA_ARGS__)
#define _STAGCC_MASK(kind, ...) _STAGCC_STRINGS(__m128i, "pcmp" kind "strm", "; movdqa %%xmm0, %0", "=x", __VA_ARGS__)
#define _STAGCC_FLAG(kind, flag, ...) \
  _STAGCC_STRINGS(int, "pcmp" kind "stri", "; set" flag " %b0; movzbl %b0, %0", "=c", __VA_ARGS__)
#define _mm_cmpistri(a, b, order) _STAGCC_INDEX("i", a, 0, b, 0, order)
#define _mm_cmpistrm(a, b, order) _STAGCC_MASK("i", a, 0, b, 0, order)
#define _mm_cmpistra(a, b, order) _STAGCC_FLAG("i", "a", a, 0, b, 0, order)
#define _mm_cmpistrc(a, b, order) _STAGCC_FLAG("i", "c", a, 0, b, 0, order)
#define _mm_cmpistro(a, b, order) _STAGCC_FLAG("i", "o", a, 0, b, 0, order)
#define _mm_cmpistrs(a, b, order) _STAGCC_FLAG("i", "s", a, 0, b, 0, order)
#define _mm_cmpistrz(a, b, order) _STAGCC_FLAG("i", "z", a, 0, b, 0, order)
#define _mm_cmpestri(a, n, b, m, order) _STAGCC_INDEX("e", a, n, b, m, order)
#define _mm_cmpestrm(a, n, b, m, order) _STAGCC_MASK("e", a, n, b, m, order)
#define _mm_cmpestra(a, n, b, m, order) _STAGCC_FLAG("e", "a", a, n, b, m, order)
#define _mm_cmpestrc(a, n, b, m, order) _STAGCC_FLAG("e", "c", a, n, b, m, order)
#define _mm_cmpestro(a, n, b, m, order) _STAGCC_FLAG("e", "o", a, n, b, m, order)
#define _mm_cmpestrs(a, n, b, m, order) _STAGCC_FLAG("e", "s", a, n, b, m, order)
#define _mm_cmpestrz(a, n, b, m, order) _STAGCC_FLAG("e", "z", a, n, b, m, order)

/* Checksums and counting bits. */
#define _STAGCC_CHECKSUM(bits, Sum, Number, suffix) \
  _STAGCC_INTRINSIC Sum _mm_crc32_u##bits(Sum __sum, Number __n) { \
    __asm__("crc32" suffix " %1, %0" : "+r"(__sum) : "r"(__n)); \
    return __sum; \
  }
_STAGCC_CHECKSUM(8, unsigned, unsigned char, "b")
_STAGCC_CHECKSUM(16, unsigned, unsigned short, "w")
_STAGCC_CHECKSUM(32, unsigned, unsigned, "l")
_STAGCC_CHECKSUM(64, unsigned long long, unsigned long long, "q")
_STAGCC_INTRINSIC int _mm_popcnt_u32(unsigned __n) { return __builtin_popcount(__n); }
_STAGCC_INTRINSIC long long _mm_popcnt_u64(unsigned long long __n) { return __builtin_popcountll(__n); }

#endif
