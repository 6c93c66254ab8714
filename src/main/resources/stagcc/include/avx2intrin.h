/* The AVX2, FMA and F16C intrinsics, in halves as avxintrin.h explains. */
#ifndef _STAGCC_AVX2INTRIN_H
#define _STAGCC_AVX2INTRIN_H

#include <avxintrin.h>

/* Arithmetic, by the size of the lanes. */
#define _STAGCC_ANY_LANES(bits) \
  _STAGCC_WIDE2(i, add_epi##bits) _STAGCC_WIDE2(i, sub_epi##bits) _STAGCC_WIDE2(i, cmpeq_epi##bits) \
  _STAGCC_WIDE2(i, cmpgt_epi##bits) _STAGCC_WIDE2(i, unpacklo_epi##bits) _STAGCC_WIDE2(i, unpackhi_epi##bits)
#define _STAGCC_UP_TO_32(bits) \
  _STAGCC_ANY_LANES(bits) _STAGCC_WIDE1(i, abs_epi##bits) _STAGCC_WIDE2(i, sign_epi##bits) \
  _STAGCC_WIDE2(i, min_epi##bits) _STAGCC_WIDE2(i, max_epi##bits) _STAGCC_WIDE2(i, min_epu##bits) _STAGCC_WIDE2(i, max_epu##bits)
#define _STAGCC_UP_TO_16(bits) \
  _STAGCC_UP_TO_32(bits) _STAGCC_WIDE2(i, avg_epu##bits) \
  _STAGCC_WIDE2(i, adds_epi##bits) _STAGCC_WIDE2(i, adds_epu##bits) _STAGCC_WIDE2(i, subs_epi##bits) _STAGCC_WIDE2(i, subs_epu##bits)
#define _STAGCC_16_OR_32(bits) \
  _STAGCC_WIDE2(i, hadd_epi##bits) _STAGCC_WIDE2(i, hsub_epi##bits) _STAGCC_WIDE2(i, mullo_epi##bits) \
  _STAGCC_WIDE2(i, packs_epi##bits) _STAGCC_WIDE2(i, packus_epi##bits)
_STAGCC_UP_TO_16(8) _STAGCC_UP_TO_16(16) _STAGCC_UP_TO_32(32) _STAGCC_ANY_LANES(64) _STAGCC_16_OR_32(16) _STAGCC_16_OR_32(32)
_STAGCC_WIDE2(i, hadds_epi16) _STAGCC_WIDE2(i, hsubs_epi16) _STAGCC_WIDE2(i, madd_epi16) _STAGCC_WIDE2(i, maddubs_epi16)
_STAGCC_WIDE2(i, mulhi_epi16) _STAGCC_WIDE2(i, mulhi_epu16) _STAGCC_WIDE2(i, mulhrs_epi16)
_STAGCC_WIDE2(i, mul_epi32) _STAGCC_WIDE2(i, mul_epu32) _STAGCC_WIDE2(i, sad_epu8)
#define _mm256_mpsadbw_epu8(a, b, order) _STAGCC_WIDE2_WITH(i, _mm_mpsadbw_epu8, a, b, (order) & 7, (order) >> 3 & 7)
_STAGCC_INTRINSIC int _mm256_movemask_epi8(__m256i __a) {
  return (int)((unsigned)_mm_movemask_epi8(__stagcc_halfi(__a, 0)) | (unsigned)_mm_movemask_epi8(__stagcc_halfi(__a, 1)) << 16);
}

/* Shifts. */
#define _STAGCC_WIDE_SHIFT(name, bits) \
  _STAGCC_INTRINSIC __m256i _mm256_##name##_epi##bits(__m256i __a, __m128i __b) { \
    return _STAGCC_WIDE1_WITH(i, _mm_##name##_epi##bits, __a, __b, __b); \
  } \
  _STAGCC_INTRINSIC __m256i _mm256_##name##i_epi##bits(__m256i __a, int __count) { \
    return _STAGCC_WIDE1_WITH(i, _mm_##name##i_epi##bits, __a, __count, __count); \
  }
#define _STAGCC_SHIFT_EACH(name, bits, letter) \
  _STAGCC_WIDE_SHIFT(name, bits) \
  _STAGCC_VEX(__m128i, name##v_epi##bits, __m128i, "vp" #name "v" letter) \
  _STAGCC_WIDE2(i, name##v_epi##bits)
_STAGCC_WIDE_SHIFT(sll, 16) _STAGCC_WIDE_SHIFT(srl, 16) _STAGCC_WIDE_SHIFT(sra, 16)
_STAGCC_SHIFT_EACH(sll, 32, "d") _STAGCC_SHIFT_EACH(srl, 32, "d") _STAGCC_SHIFT_EACH(sra, 32, "d")
_STAGCC_SHIFT_EACH(sll, 64, "q") _STAGCC_SHIFT_EACH(srl, 64, "q")
#define _mm256_slli_si256(a, count) _STAGCC_WIDE1_WITH(i, _mm_slli_si128, a, count, count)
#define _mm256_srli_si256(a, count) _STAGCC_WIDE1_WITH(i, _mm_srli_si128, a, count, count)
#define _mm256_bslli_epi128 _mm256_slli_si256
#define _mm256_bsrli_epi128 _mm256_srli_si256

/* Moving lanes within each half. */
_STAGCC_WIDE2(i, shuffle_epi8) _STAGCC_WIDE3(i, blendv_epi8)
#define _mm_blend_epi32(a, b, nibble) ((__m128i)_mm_blend_ps((__m128)(a), (__m128)(b), nibble))
#define _mm256_blend_epi32(a, b, order) ((__m256i)_mm256_blend_ps((__m256)(a), (__m256)(b), order))
#define _mm256_blend_epi16(a, b, order) _STAGCC_WIDE2_WITH(i, _mm_blend_epi16, a, b, order, order)
#define _mm256_alignr_epi8(a, b, count) _STAGCC_WIDE2_WITH(i, _mm_alignr_epi8, a, b, count, count)
#define _mm256_shuffle_epi32(a, order) _STAGCC_WIDE1_WITH(i, _mm_shuffle_epi32, a, order, order)
#define _mm256_shufflelo_epi16(a, order) _STAGCC_WIDE1_WITH(i, _mm_shufflelo_epi16, a, order, order)
#define _mm256_shufflehi_epi16(a, order) _STAGCC_WIDE1_WITH(i, _mm_shufflehi_epi16, a, order, order)

/* Moving lanes between the halves. */
#define _mm256_extracti128_si256 _mm256_extractf128_si256
#define _mm256_inserti128_si256 _mm256_insertf128_si256
#define _mm256_permute2x128_si256 _mm256_permute2f128_si256
#define _mm256_permute4x64_epi64(a, order) \
  __extension__({ \
    __m256i __lanes = (a); \
    __m128i __lower = __stagcc_halfi(__lanes, 0), __upper = __stagcc_halfi(__lanes, 1); \
    _mm256_setr_m128i(__builtin_shufflevector(__lower, __upper, (order) & 3, (order) >> 2 & 3), \
                      __builtin_shufflevector(__lower, __upper, (order) >> 4 & 3, (order) >> 6 & 3)); \
  })
#define _mm256_permute4x64_pd(a, order) ((__m256d)_mm256_permute4x64_epi64((__m256i)(a), order))
_STAGCC_INTRINSIC __m256 _mm256_permutevar8x32_ps(__m256 __a, __m256i __b) {
  return _mm256_blendv_ps(_mm256_permutevar_ps(_mm256_permute2f128_ps(__a, __a, 0x00), __b),
                          _mm256_permutevar_ps(_mm256_permute2f128_ps(__a, __a, 0x11), __b), (__m256)_mm256_slli_epi32(__b, 29));
}
_STAGCC_INTRINSIC __m256i _mm256_permutevar8x32_epi32(__m256i __a, __m256i __b) { return (__m256i)_mm256_permutevar8x32_ps((__m256)__a, __b); }
#define _STAGCC_BROADCAST(t, name, instruction) \
  _STAGCC_MAP(__m128##t, broadcast##name, __m128##t, instruction, "=x") \
  _STAGCC_INTRINSIC __m256##t _mm256_broadcast##name(__m128##t __a) { \
    __a = _mm_broadcast##name(__a); \
    return _mm256_setr_m128##t(__a, __a); \
  }
_STAGCC_BROADCAST(i, b_epi8, "vpbroadcastb") _STAGCC_BROADCAST(i, w_epi16, "vpbroadcastw")
_STAGCC_BROADCAST(i, d_epi32, "vpbroadcastd") _STAGCC_BROADCAST(i, q_epi64, "vpbroadcastq")
_STAGCC_BROADCAST(, ss_ps, "vbroadcastss") _STAGCC_BROADCAST(d, sd_pd, "movddup")
_STAGCC_INTRINSIC __m256i _mm256_broadcastsi128_si256(__m128i __a) { return _mm256_setr_m128i(__a, __a); }
#define _mm_broadcastsi128_si256 _mm256_broadcastsi128_si256
#define _STAGCC_WIDE_EXTEND(from, to) \
  _STAGCC_SPREAD(i, cvtepi##from##_epi##to, __m128i, 16 * from / to) _STAGCC_SPREAD(i, cvtepu##from##_epi##to, __m128i, 16 * from / to)
_STAGCC_WIDE_EXTEND(8, 16) _STAGCC_WIDE_EXTEND(8, 32) _STAGCC_WIDE_EXTEND(8, 64)
_STAGCC_WIDE_EXTEND(16, 32) _STAGCC_WIDE_EXTEND(16, 64) _STAGCC_WIDE_EXTEND(32, 64)

/* Memory. A gather takes as many lanes as both its result and its indices have, and clears the rest. */
#define _mm256_stream_load_si256 _mm256_load_si256
_STAGCC_MASKED(i, epi32, int, "vpmaskmovd")
_STAGCC_MASKED(i, epi64, long long, "vpmaskmovq")
#define _STAGCC_GATHER(size, bits, suffix, Lane, Bits, Type, Index, Indices) \
  _STAGCC_INTRINSIC Type _mm##size##_mask_i##bits##gather_##suffix(Type __a, const Lane *__p, Indices __where, Type __mask, int __scale) { \
    union { Type __all; Bits __lanes[sizeof(Type) / sizeof(Bits)]; } __result = {__a}, __wanted = {__mask}; \
    union { Indices __all; Index __lanes[sizeof(Indices) / sizeof(Index)]; } __at = {__where}; \
    unsigned __i; \
    for (__i = 0; __i < sizeof(Type) / sizeof(Bits); __i++) { \
      if (__i >= sizeof(Indices) / sizeof(Index)) __result.__lanes[__i] = 0; \
      else if (__wanted.__lanes[__i] < 0) \
        __builtin_memcpy(&__result.__lanes[__i], (const char *)__p + (long)__at.__lanes[__i] * __scale, sizeof(Bits)); \
    } \
    return __result.__all; \
  } \
  _STAGCC_INTRINSIC Type _mm##size##_i##bits##gather_##suffix(const Lane *__p, Indices __where, int __scale) { \
    Type __zero = {0}; \
    return _mm##size##_mask_i##bits##gather_##suffix(__zero, __p, __where, (Type)(__zero == __zero), __scale); \
  }
#define _STAGCC_GATHERS(suffix, Lane, Bits, t, IndicesOf32, TypeOf64) \
  _STAGCC_GATHER(, 32, suffix, Lane, Bits, __m128##t, int, __m128i) \
  _STAGCC_GATHER(, 64, suffix, Lane, Bits, __m128##t, long long, __m128i) \
  _STAGCC_GATHER(256, 32, suffix, Lane, Bits, __m256##t, int, IndicesOf32) \
  _STAGCC_GATHER(256, 64, suffix, Lane, Bits, TypeOf64, long long, __m256i)
_STAGCC_GATHERS(epi32, int, int, i, __m256i, __m128i) _STAGCC_GATHERS(epi64, long long, long long, i, __m128i, __m256i)
_STAGCC_GATHERS(ps, float, int, , __m256i, __m128) _STAGCC_GATHERS(pd, double, long long, d, __m128i, __m256d)

/* Fused multiply-add. */
#define _STAGCC_FUSED(t, name, lanes) \
  _STAGCC_INTRINSIC __m128##t _mm_##name##_##lanes(__m128##t __a, __m128##t __b, __m128##t __c) { \
    __asm__("v" #name "132" #lanes " %1, %2, %0" : "+x"(__a) : "x"(__b), "x"(__c)); \
    return __a; \
  }
#define _STAGCC_FUSED_PACKED(name) \
  _STAGCC_FUSED(, name, ps) _STAGCC_FUSED(d, name, pd) _STAGCC_WIDE3(, name##_ps) _STAGCC_WIDE3(d, name##_pd)
#define _STAGCC_FUSED_ALL(name) _STAGCC_FUSED_PACKED(name) _STAGCC_FUSED(, name, ss) _STAGCC_FUSED(d, name, sd)
_STAGCC_FUSED_ALL(fmadd) _STAGCC_FUSED_ALL(fmsub) _STAGCC_FUSED_ALL(fnmadd) _STAGCC_FUSED_ALL(fnmsub)
_STAGCC_FUSED_PACKED(fmaddsub) _STAGCC_FUSED_PACKED(fmsubadd)

/* Half precision. */
_STAGCC_MAP(__m128, cvtph_ps, __m128i, "vcvtph2ps", "=x")
_STAGCC_SPREAD(, cvtph_ps, __m128i, 8)
#define _mm_cvtps_ph(a, mode) _STAGCC_ROUND_WITH(__m128i, "vcvtps2ph", _mm_setzero_si128(), a, mode)
#define _mm256_cvtps_ph(a, mode) \
  __extension__({ \
    __m256 __singles = (a); \
    _mm_unpacklo_epi64(_mm_cvtps_ph(__stagcc_half(__singles, 0), mode), _mm_cvtps_ph(__stagcc_half(__singles, 1), mode)); \
  })
_STAGCC_INTRINSIC float _cvtsh_ss(unsigned short __half) { return _mm_cvtph_ps(_mm_cvtsi32_si128(__half))[0]; }
#define _cvtss_sh(x, mode) ((unsigned short)_mm_cvtsi128_si32(_mm_cvtps_ph(_mm_set_ss(x), mode)))

#endif
