/* The MMX intrinsics. Each works in the low half of an SSE register, so the x87 is never disturbed. */
#include <emmintrin.h>

#ifndef _STAGCC_MMINTRIN_H
#define _STAGCC_MMINTRIN_H

typedef int __v2si __attribute__((__vector_size__(8)));
typedef short __v4hi __attribute__((__vector_size__(8)));
typedef unsigned short __v4hu __attribute__((__vector_size__(8)));
typedef char __v8qi __attribute__((__vector_size__(8)));
typedef signed char __v8qs __attribute__((__vector_size__(8)));
typedef unsigned char __v8qu __attribute__((__vector_size__(8)));

_STAGCC_INTRINSIC void _mm_empty(void) {}
_STAGCC_INTRINSIC __m64 _mm_cvtsi64_m64(long long __n) { return (__m64)__n; }
_STAGCC_INTRINSIC long long _mm_cvtm64_si64(__m64 __a) { return (long long)__a; }
_STAGCC_INTRINSIC __m64 _mm_cvtsi32_si64(int __n) { return (__m64)(long long)(unsigned)__n; }
_STAGCC_INTRINSIC int _mm_cvtsi64_si32(__m64 __a) { return (int)(long long)__a; }
_STAGCC_INTRINSIC __m64 _mm_setzero_si64(void) { return (__m64)0LL; }
_STAGCC_INTRINSIC __m128i _mm_movpi64_epi64(__m64 __a) { return _mm_cvtsi64_si128((long long)__a); }
_STAGCC_INTRINSIC __m64 _mm_movepi64_pi64(__m128i __a) { return (__m64)__a[0]; }
_STAGCC_INTRINSIC __m128i _mm_set_epi64(__m64 __b, __m64 __a) { return _mm_set_epi64x((long long)__b, (long long)__a); }
_STAGCC_INTRINSIC __m128i _mm_setr_epi64(__m64 __a, __m64 __b) { return _mm_set_epi64(__b, __a); }
_STAGCC_INTRINSIC __m128i _mm_set1_epi64(__m64 __a) { return _mm_set_epi64(__a, __a); }
#define _m_empty _mm_empty

#define _STAGCC_SHORT(name, expression) \
  _STAGCC_INTRINSIC __m64 _mm_##name(__m64 __x, __m64 __y) { \
    __m128i __a = _mm_movpi64_epi64(__x), __b = _mm_movpi64_epi64(__y); \
    return _mm_movepi64_pi64(expression); \
  }
#define _STAGCC_ALIKE(name, lanes) _STAGCC_SHORT(name##_##lanes, _mm_##name##_e##lanes(__a, __b))
#define _STAGCC_SHORT_LANES(bits, Lane) \
  _STAGCC_ALIKE(add, pi##bits) _STAGCC_ALIKE(sub, pi##bits) _STAGCC_ALIKE(cmpeq, pi##bits) _STAGCC_ALIKE(cmpgt, pi##bits) \
  _STAGCC_ALIKE(unpacklo, pi##bits) \
  _STAGCC_SHORT(unpackhi_pi##bits, _mm_srli_si128(_mm_unpacklo_epi##bits(__a, __b), 8)) \
  _STAGCC_INTRINSIC __m64 _mm_set1_pi##bits(Lane __x) { return _mm_movepi64_pi64(_mm_set1_epi##bits(__x)); }
#define _STAGCC_SATURATING(lanes) _STAGCC_ALIKE(adds, lanes) _STAGCC_ALIKE(subs, lanes)
#define _STAGCC_SHORT_SHIFT(name, lanes, bits) \
  _STAGCC_SHORT(name##_##lanes##bits, _mm_##name##_epi##bits(__a, __b)) \
  _STAGCC_INTRINSIC __m64 _mm_##name##i_##lanes##bits(__m64 __a, int __count) { \
    return _mm_movepi64_pi64(_mm_##name##i_epi##bits(_mm_movpi64_epi64(__a), __count)); \
  }
_STAGCC_SHORT_LANES(8, char) _STAGCC_SHORT_LANES(16, short) _STAGCC_SHORT_LANES(32, int)
_STAGCC_SATURATING(pi8) _STAGCC_SATURATING(pu8) _STAGCC_SATURATING(pi16) _STAGCC_SATURATING(pu16)
_STAGCC_ALIKE(madd, pi16) _STAGCC_ALIKE(mullo, pi16) _STAGCC_ALIKE(mulhi, pi16) _STAGCC_ALIKE(mulhi, pu16)
_STAGCC_ALIKE(min, pi16) _STAGCC_ALIKE(max, pi16) _STAGCC_ALIKE(min, pu8) _STAGCC_ALIKE(max, pu8)
_STAGCC_ALIKE(avg, pu8) _STAGCC_ALIKE(avg, pu16) _STAGCC_ALIKE(sad, pu8)
_STAGCC_SHORT(and_si64, __a & __b) _STAGCC_SHORT(andnot_si64, ~__a & __b) _STAGCC_SHORT(or_si64, __a | __b) _STAGCC_SHORT(xor_si64, __a ^ __b)
_STAGCC_SHORT(add_si64, _mm_add_epi64(__a, __b)) _STAGCC_SHORT(sub_si64, _mm_sub_epi64(__a, __b)) _STAGCC_SHORT(mul_su32, _mm_mul_epu32(__a, __b))
_STAGCC_SHORT(packs_pi16, _mm_packs_epi16(_mm_unpacklo_epi64(__a, __b), __a))
_STAGCC_SHORT(packs_pi32, _mm_packs_epi32(_mm_unpacklo_epi64(__a, __b), __a))
_STAGCC_SHORT(packs_pu16, _mm_packus_epi16(_mm_unpacklo_epi64(__a, __b), __a))
_STAGCC_SHORT_SHIFT(sll, pi, 16) _STAGCC_SHORT_SHIFT(srl, pi, 16) _STAGCC_SHORT_SHIFT(sra, pi, 16)
_STAGCC_SHORT_SHIFT(sll, pi, 32) _STAGCC_SHORT_SHIFT(srl, pi, 32) _STAGCC_SHORT_SHIFT(sra, pi, 32)
_STAGCC_SHORT_SHIFT(sll, si, 64) _STAGCC_SHORT_SHIFT(srl, si, 64)
_STAGCC_INTRINSIC int _mm_movemask_pi8(__m64 __a) { return _mm_movemask_epi8(_mm_movpi64_epi64(__a)); }
_STAGCC_INTRINSIC void _mm_stream_pi(__m64 *__p, __m64 __a) { _mm_stream_si64((long long *)__p, (long long)__a); }
_STAGCC_INTRINSIC void _mm_maskmove_si64(__m64 __a, __m64 __mask, char *__p) {
  for (int __i = 0; __i < 8; __i++) {
    if (((__v8qs)__mask)[__i] < 0) __p[__i] = ((__v8qi)__a)[__i];
  }
}

/* Conversions. Lanes that are not asked for are zero, so that they raise no exception. */
#define _STAGCC_SHORT_WHOLE(name) \
  _STAGCC_INTRINSIC __m64 _mm_##name##ps_pi32(__m128 __a) { return _mm_movepi64_pi64(_mm_##name##ps_epi32(_mm_movelh_ps(__a, _mm_setzero_ps()))); } \
  _STAGCC_INTRINSIC __m64 _mm_##name##pd_pi32(__m128d __a) { return _mm_movepi64_pi64(_mm_##name##pd_epi32(__a)); }
#define _STAGCC_SHORT_REAL(name, Lanes) \
  _STAGCC_INTRINSIC __m128 _mm_##name##_ps(__m64 __a) { Lanes __n = (Lanes)__a; return _mm_setr_ps(__n[0], __n[1], __n[2], __n[3]); }
_STAGCC_SHORT_WHOLE(cvt) _STAGCC_SHORT_WHOLE(cvtt)
_STAGCC_SHORT_REAL(cvtpi16, __v4hi) _STAGCC_SHORT_REAL(cvtpu16, __v4hu) _STAGCC_SHORT_REAL(cvtpi8, __v8qs) _STAGCC_SHORT_REAL(cvtpu8, __v8qu)
_STAGCC_INTRINSIC __m128 _mm_cvtpi32x2_ps(__m64 __a, __m64 __b) { return _mm_cvtepi32_ps(_mm_setr_epi64(__a, __b)); }
_STAGCC_INTRINSIC __m128 _mm_cvtpi32_ps(__m128 __a, __m64 __b) { return _mm_shuffle_ps(_mm_cvtpi32x2_ps(__b, __b), __a, 0xe4); }
_STAGCC_INTRINSIC __m128d _mm_cvtpi32_pd(__m64 __a) { return _mm_cvtepi32_pd(_mm_movpi64_epi64(__a)); }
_STAGCC_INTRINSIC __m64 _mm_cvtps_pi16(__m128 __a) { return _mm_movepi64_pi64(_mm_packs_epi32(_mm_cvtps_epi32(__a), _mm_setzero_si128())); }
_STAGCC_INTRINSIC __m64 _mm_cvtps_pi8(__m128 __a) { return _mm_packs_pi16(_mm_cvtps_pi16(__a), _mm_setzero_si64()); }
#define _mm_cvt_pi2ps _mm_cvtpi32_ps
#define _mm_cvt_ps2pi _mm_cvtps_pi32
#define _mm_cvtt_ps2pi _mm_cvttps_pi32
#define _mm_cvtsi64x_si64 _mm_cvtsi64_m64
#define _mm_set_pi64x _mm_cvtsi64_m64
#define _mm_cvtsi64_si64x _mm_cvtm64_si64

#define _mm_shuffle_pi16(a, order) _mm_movepi64_pi64(_mm_shufflelo_epi16(_mm_movpi64_epi64(a), order))
#define _mm_extract_pi16(a, lane) _mm_extract_epi16(_mm_movpi64_epi64(a), (lane) & 3)
#define _mm_insert_pi16(a, n, lane) _mm_movepi64_pi64(_mm_insert_epi16(_mm_movpi64_epi64(a), n, (lane) & 3))
#define _mm_set_pi32(...) _mm_movepi64_pi64(_mm_set_epi32(0, 0, __VA_ARGS__))
#define _mm_set_pi16(...) _mm_movepi64_pi64(_mm_set_epi16(0, 0, 0, 0, __VA_ARGS__))
#define _mm_set_pi8(...) _mm_movepi64_pi64(_mm_set_epi8(0, 0, 0, 0, 0, 0, 0, 0, __VA_ARGS__))
#define _mm_setr_pi32(...) _mm_movepi64_pi64(_mm_setr_epi32(__VA_ARGS__, 0, 0))
#define _mm_setr_pi16(...) _mm_movepi64_pi64(_mm_setr_epi16(__VA_ARGS__, 0, 0, 0, 0))
#define _mm_setr_pi8(...) _mm_movepi64_pi64(_mm_setr_epi8(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0))

#endif
