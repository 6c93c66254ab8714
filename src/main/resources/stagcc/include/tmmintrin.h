/* The SSSE3 intrinsics. */
#ifndef _STAGCC_TMMINTRIN_H
#define _STAGCC_TMMINTRIN_H

#include <pmmintrin.h>

/* Instructions with an immediate byte are macros, since that has to be a constant even at -O0. */
#define _STAGCC_COMBINE_WITH(Type, instruction, a, b, byte) \
  __extension__({ \
    Type __combined = (a); \
    __asm__(instruction " %2, %1, %0" : "+x"(__combined) : "x"((Type)(b)), "i"((byte) & 255)); \
    __combined; \
  })
#define _STAGCC_MAP_WITH(Type, instruction, a, byte) \
  __extension__({ \
    Type __mapped; \
    __asm__(instruction " %2, %1, %0" : "=x"(__mapped) : "x"(a), "i"((byte) & 255)); \
    __mapped; \
  })

_STAGCC_MAP(__m128i, abs_epi8, __m128i, "pabsb", "=x")
_STAGCC_MAP(__m128i, abs_epi16, __m128i, "pabsw", "=x")
_STAGCC_MAP(__m128i, abs_epi32, __m128i, "pabsd", "=x")
_STAGCC_COMBINE(__m128i, sign_epi8, __m128i, "psignb")
_STAGCC_COMBINE(__m128i, sign_epi16, __m128i, "psignw")
_STAGCC_COMBINE(__m128i, sign_epi32, __m128i, "psignd")
_STAGCC_COMBINE(__m128i, hadd_epi16, __m128i, "phaddw")
_STAGCC_COMBINE(__m128i, hadds_epi16, __m128i, "phaddsw")
_STAGCC_COMBINE(__m128i, hadd_epi32, __m128i, "phaddd")
_STAGCC_COMBINE(__m128i, hsub_epi16, __m128i, "phsubw")
_STAGCC_COMBINE(__m128i, hsubs_epi16, __m128i, "phsubsw")
_STAGCC_COMBINE(__m128i, hsub_epi32, __m128i, "phsubd")
_STAGCC_COMBINE(__m128i, maddubs_epi16, __m128i, "pmaddubsw")
_STAGCC_COMBINE(__m128i, mulhrs_epi16, __m128i, "pmulhrsw")
_STAGCC_COMBINE(__m128i, shuffle_epi8, __m128i, "pshufb")
#define _mm_alignr_epi8(a, b, count) _STAGCC_COMBINE_WITH(__m128i, "palignr", a, b, count)

/* The same on MMX registers. */
#define _STAGCC_SHORT_SIGNS(bits) \
  _STAGCC_ALIKE(sign, pi##bits) \
  _STAGCC_INTRINSIC __m64 _mm_abs_pi##bits(__m64 __a) { return _mm_movepi64_pi64(_mm_abs_epi##bits(_mm_movpi64_epi64(__a))); }
#define _STAGCC_SHORT_PAIRS(name, bits) _STAGCC_SHORT(name##_pi##bits, _mm_##name##_epi##bits(_mm_unpacklo_epi64(__a, __b), __a))
_STAGCC_SHORT_SIGNS(8) _STAGCC_SHORT_SIGNS(16) _STAGCC_SHORT_SIGNS(32)
_STAGCC_SHORT_PAIRS(hadd, 16) _STAGCC_SHORT_PAIRS(hadds, 16) _STAGCC_SHORT_PAIRS(hadd, 32)
_STAGCC_SHORT_PAIRS(hsub, 16) _STAGCC_SHORT_PAIRS(hsubs, 16) _STAGCC_SHORT_PAIRS(hsub, 32)
_STAGCC_ALIKE(maddubs, pi16) _STAGCC_ALIKE(mulhrs, pi16)
_STAGCC_SHORT(shuffle_pi8, _mm_shuffle_epi8(_mm_unpacklo_epi64(__a, __a), __b))
#define _mm_alignr_pi8(a, b, count) _mm_movepi64_pi64(_mm_srli_si128(_mm_set_epi64(a, b), count))

#endif
