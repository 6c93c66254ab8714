/* The intrinsics for AES, carry-less multiplication and SHA. */
#ifndef _STAGCC_WMMINTRIN_H
#define _STAGCC_WMMINTRIN_H

#include <smmintrin.h>

_STAGCC_COMBINE(__m128i, aesenc_si128, __m128i, "aesenc")
_STAGCC_COMBINE(__m128i, aesenclast_si128, __m128i, "aesenclast")
_STAGCC_COMBINE(__m128i, aesdec_si128, __m128i, "aesdec")
_STAGCC_COMBINE(__m128i, aesdeclast_si128, __m128i, "aesdeclast")
_STAGCC_MAP(__m128i, aesimc_si128, __m128i, "aesimc", "=x")
#define _mm_aeskeygenassist_si128(a, order) _STAGCC_MAP_WITH(__m128i, "aeskeygenassist", a, order)
#define _mm_clmulepi64_si128(a, b, order) _STAGCC_COMBINE_WITH(__m128i, "pclmulqdq", a, b, order)

_STAGCC_COMBINE(__m128i, sha1msg1_epu32, __m128i, "sha1msg1")
_STAGCC_COMBINE(__m128i, sha1msg2_epu32, __m128i, "sha1msg2")
_STAGCC_COMBINE(__m128i, sha1nexte_epu32, __m128i, "sha1nexte")
_STAGCC_COMBINE(__m128i, sha256msg1_epu32, __m128i, "sha256msg1")
_STAGCC_COMBINE(__m128i, sha256msg2_epu32, __m128i, "sha256msg2")
_STAGCC_WITH_XMM0(__m128i, sha256rnds2_epu32, "sha256rnds2")
#define _mm_sha1rnds4_epu32(a, b, mode) _STAGCC_COMBINE_WITH(__m128i, "sha1rnds4", a, b, mode)

#endif
