/* The SSE3 intrinsics. */
#ifndef _STAGCC_PMMINTRIN_H
#define _STAGCC_PMMINTRIN_H

#include <emmintrin.h>

_STAGCC_COMBINE(__m128, addsub_ps, __m128, "addsubps")
_STAGCC_COMBINE(__m128, hadd_ps, __m128, "haddps")
_STAGCC_COMBINE(__m128, hsub_ps, __m128, "hsubps")
_STAGCC_COMBINE(__m128d, addsub_pd, __m128d, "addsubpd")
_STAGCC_COMBINE(__m128d, hadd_pd, __m128d, "haddpd")
_STAGCC_COMBINE(__m128d, hsub_pd, __m128d, "hsubpd")
_STAGCC_UNARY(__m128, moveldup_ps, __v4sf, __builtin_shufflevector(__a, __a, 0, 0, 2, 2))
_STAGCC_UNARY(__m128, movehdup_ps, __v4sf, __builtin_shufflevector(__a, __a, 1, 1, 3, 3))
_STAGCC_UNARY(__m128d, movedup_pd, __v2df, __builtin_shufflevector(__a, __a, 0, 0))
#define _mm_loaddup_pd _mm_load1_pd
#define _mm_lddqu_si128 _mm_loadu_si128

#define _MM_DENORMALS_ZERO_OFF 0x0000
#define _MM_DENORMALS_ZERO_ON 0x0040
#define _MM_DENORMALS_ZERO_MASK 0x0040
#define _MM_GET_DENORMALS_ZERO_MODE() (_mm_getcsr() & _MM_DENORMALS_ZERO_MASK)
#define _MM_SET_DENORMALS_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_DENORMALS_ZERO_MASK) | (bits))

#endif
