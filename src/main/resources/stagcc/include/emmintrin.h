/* The SSE2 intrinsics. xmmintrin.h has the macros that define them. */
#include <xmmintrin.h>

#ifndef _STAGCC_EMMINTRIN_H
#define _STAGCC_EMMINTRIN_H

typedef double __m128d __attribute__((__vector_size__(16), __may_alias__));
typedef double __m128d_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef long long __m128i __attribute__((__vector_size__(16), __may_alias__));
typedef long long __m128i_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef unsigned long long __v2du __attribute__((__vector_size__(16)));
typedef short __v8hi __attribute__((__vector_size__(16)));
typedef unsigned short __v8hu __attribute__((__vector_size__(16)));
typedef char __v16qi __attribute__((__vector_size__(16)));
typedef signed char __v16qs __attribute__((__vector_size__(16)));
typedef unsigned char __v16qu __attribute__((__vector_size__(16)));

/* Doubles. */
_STAGCC_INTRINSIC __m128d _mm_setr_pd(double __a, double __b) { return __extension__(__m128d){__a, __b}; }
_STAGCC_INTRINSIC __m128d _mm_set_pd(double __b, double __a) { return _mm_setr_pd(__a, __b); }
_STAGCC_INTRINSIC __m128d _mm_set1_pd(double __x) { return _mm_setr_pd(__x, __x); }
_STAGCC_UNARY(__m128d, reversed_pd, __v2df, __builtin_shufflevector(__a, __a, 1, 0))
_STAGCC_FLOATING(__m128d, double, d)
_STAGCC_COMBINE(__m128d, sqrt_sd, __m128d, "sqrtsd")
_STAGCC_HALF(__m128d, double, l_pd, 0)
_STAGCC_HALF(__m128d, double, h_pd, 1)
_STAGCC_BINARY(__m128d, unpacklo_pd, __v2df, __builtin_shufflevector(__a, __b, 0, 2))
_STAGCC_BINARY(__m128d, unpackhi_pd, __v2df, __builtin_shufflevector(__a, __b, 1, 3))
#define _MM_SHUFFLE2(b, a) ((b) << 1 | (a))
#define _mm_shuffle_pd(a, b, order) \
  ((__m128d)__builtin_shufflevector((__v2df)(a), (__v2df)(b), (order) & 1, ((order) >> 1 & 1) + 2))

/* Conversions and casts. */
_STAGCC_INTRINSIC double _mm_cvtsd_f64(__m128d __a) { return __a[0]; }
_STAGCC_INTRINSIC __m128 _mm_cvtepi32_ps(__m128i __a) { return __builtin_convertvector((__v4si)__a, __v4sf); }
_STAGCC_MAP(__m128d, cvtepi32_pd, __m128i, "cvtdq2pd", "=x")
_STAGCC_MAP(__m128d, cvtps_pd, __m128, "cvtps2pd", "=x")
_STAGCC_MAP(__m128i, cvttps_epi32, __m128, "cvttps2dq", "=x")
_STAGCC_MAP(__m128i, cvttpd_epi32, __m128d, "cvttpd2dq", "=x")
_STAGCC_ROUND(__m128i, cvtps_epi32, __m128, "cvtps2dq", "=x")
_STAGCC_ROUND(__m128i, cvtpd_epi32, __m128d, "cvtpd2dq", "=x")
_STAGCC_ROUND(__m128, cvtpd_ps, __m128d, "cvtpd2ps", "=x")
_STAGCC_COMBINE(__m128, cvtsd_ss, __m128d, "cvtsd2ss")
_STAGCC_COMBINE(__m128d, cvtss_sd, __m128, "cvtss2sd")
_STAGCC_INTRINSIC int _mm_cvtsi128_si32(__m128i __a) { return ((__v4si)__a)[0]; }
_STAGCC_INTRINSIC long long _mm_cvtsi128_si64(__m128i __a) { return __a[0]; }
_STAGCC_INTRINSIC __m128i _mm_cvtsi32_si128(int __n) { return (__m128i) __extension__(__v4si){__n, 0, 0, 0}; }
_STAGCC_INTRINSIC __m128i _mm_cvtsi64_si128(long long __n) { return __extension__(__m128i){__n, 0}; }
#define _mm_cvtsi128_si64x _mm_cvtsi128_si64
#define _mm_cvtsi64x_si128 _mm_cvtsi64_si128
_STAGCC_INTRINSIC __m128d _mm_castps_pd(__m128 __a) { return (__m128d)__a; }
_STAGCC_INTRINSIC __m128i _mm_castps_si128(__m128 __a) { return (__m128i)__a; }
_STAGCC_INTRINSIC __m128 _mm_castpd_ps(__m128d __a) { return (__m128)__a; }
_STAGCC_INTRINSIC __m128i _mm_castpd_si128(__m128d __a) { return (__m128i)__a; }
_STAGCC_INTRINSIC __m128 _mm_castsi128_ps(__m128i __a) { return (__m128)__a; }
_STAGCC_INTRINSIC __m128d _mm_castsi128_pd(__m128i __a) { return (__m128d)__a; }

/* Making integer vectors. */
_STAGCC_INTRINSIC __m128i _mm_setr_epi8(char __a, char __b, char __c, char __d, char __e, char __f, char __g, char __h, char __i, char __j, char __k, char __l, char __m, char __n, char __o, char __p) {
  return (__m128i) __extension__(__v16qi){__a, __b, __c, __d, __e, __f, __g, __h, __i, __j, __k, __l, __m, __n, __o, __p};
}
_STAGCC_INTRINSIC __m128i _mm_set_epi8(char __p, char __o, char __n, char __m, char __l, char __k, char __j, char __i, char __h, char __g, char __f, char __e, char __d, char __c, char __b, char __a) {
  return _mm_setr_epi8(__a, __b, __c, __d, __e, __f, __g, __h, __i, __j, __k, __l, __m, __n, __o, __p);
}
_STAGCC_INTRINSIC __m128i _mm_set1_epi8(char __x) { __v16qi __zero = {0}; return (__m128i)(__zero + __x); }
_STAGCC_INTRINSIC __m128i _mm_setr_epi16(short __a, short __b, short __c, short __d, short __e, short __f, short __g, short __h) {
  return (__m128i) __extension__(__v8hi){__a, __b, __c, __d, __e, __f, __g, __h};
}
_STAGCC_INTRINSIC __m128i _mm_set_epi16(short __h, short __g, short __f, short __e, short __d, short __c, short __b, short __a) {
  return _mm_setr_epi16(__a, __b, __c, __d, __e, __f, __g, __h);
}
_STAGCC_INTRINSIC __m128i _mm_set1_epi16(short __x) { __v8hi __zero = {0}; return (__m128i)(__zero + __x); }
_STAGCC_INTRINSIC __m128i _mm_setr_epi32(int __a, int __b, int __c, int __d) {
  return (__m128i) __extension__(__v4si){__a, __b, __c, __d};
}
_STAGCC_INTRINSIC __m128i _mm_set_epi32(int __d, int __c, int __b, int __a) {
  return _mm_setr_epi32(__a, __b, __c, __d);
}
_STAGCC_INTRINSIC __m128i _mm_set1_epi32(int __x) { __v4si __zero = {0}; return (__m128i)(__zero + __x); }
_STAGCC_INTRINSIC __m128i _mm_set_epi64x(long long __b, long long __a) { return __extension__(__m128i){__a, __b}; }
_STAGCC_INTRINSIC __m128i _mm_set1_epi64x(long long __x) { return _mm_set_epi64x(__x, __x); }
_STAGCC_INTRINSIC __m128i _mm_setzero_si128(void) { return _mm_set1_epi64x(0); }
_STAGCC_INTRINSIC __m128i _mm_undefined_si128(void) { return _mm_set1_epi64x(0); }
_STAGCC_INTRINSIC __m128i _mm_move_epi64(__m128i __a) { return _mm_cvtsi64_si128(__a[0]); }

/* Memory. */
_STAGCC_INTRINSIC __m128i _mm_load_si128(const __m128i *__p) { return *__p; }
_STAGCC_INTRINSIC __m128i _mm_loadu_si128(const __m128i_u *__p) { return *__p; }
_STAGCC_INTRINSIC void _mm_store_si128(__m128i *__p, __m128i __a) { *__p = __a; }
_STAGCC_INTRINSIC void _mm_storeu_si128(__m128i_u *__p, __m128i __a) { *__p = __a; }
#define _STAGCC_LOW_BITS(bits, Unsigned) \
  _STAGCC_INTRINSIC __m128i _mm_loadu_si##bits(const void *__p) { \
    Unsigned __x; \
    __builtin_memcpy(&__x, __p, sizeof __x); \
    return _mm_cvtsi64_si128((long long)__x); \
  } \
  _STAGCC_INTRINSIC void _mm_storeu_si##bits(void *__p, __m128i __a) { \
    Unsigned __x = (Unsigned)__a[0]; \
    __builtin_memcpy(__p, &__x, sizeof __x); \
  }
_STAGCC_LOW_BITS(16, unsigned short)
_STAGCC_LOW_BITS(32, unsigned)
_STAGCC_LOW_BITS(64, unsigned long long)
_STAGCC_INTRINSIC __m128i _mm_loadl_epi64(const __m128i_u *__p) { return _mm_loadu_si64(__p); }
_STAGCC_INTRINSIC void _mm_storel_epi64(__m128i_u *__p, __m128i __a) { _mm_storeu_si64(__p, __a); }
_STAGCC_INTRINSIC void _mm_stream_si128(__m128i *__p, __m128i __a) { __asm__("movntdq %1, %0" : "=m"(*__p) : "x"(__a)); }
_STAGCC_INTRINSIC void _mm_stream_si32(int *__p, int __n) { __asm__("movnti %1, %0" : "=m"(*__p) : "r"(__n)); }
_STAGCC_INTRINSIC void _mm_stream_si64(long long *__p, long long __n) { __asm__("movnti %1, %0" : "=m"(*__p) : "r"(__n)); }
_STAGCC_INTRINSIC void _mm_maskmoveu_si128(__m128i __a, __m128i __mask, char *__p) {
  __asm__ __volatile__("maskmovdqu %1, %0" : : "x"(__a), "x"(__mask), "D"(__p) : "memory");
}
_STAGCC_INTRINSIC void _mm_clflush(const void *__p) { __asm__ __volatile__("clflush (%0)" : : "r"(__p) : "memory"); }
_STAGCC_INTRINSIC void _mm_lfence(void) { __asm__ __volatile__("lfence" : : : "memory"); }
_STAGCC_INTRINSIC void _mm_mfence(void) { __asm__ __volatile__("mfence" : : : "memory"); }

/* Integer arithmetic. */
_STAGCC_BINARY(__m128i, add_epi8, __v16qu, __a + __b)
_STAGCC_BINARY(__m128i, sub_epi8, __v16qu, __a - __b)
_STAGCC_BINARY(__m128i, add_epi16, __v8hu, __a + __b)
_STAGCC_BINARY(__m128i, sub_epi16, __v8hu, __a - __b)
_STAGCC_BINARY(__m128i, add_epi32, __v4su, __a + __b)
_STAGCC_BINARY(__m128i, sub_epi32, __v4su, __a - __b)
_STAGCC_BINARY(__m128i, add_epi64, __v2du, __a + __b)
_STAGCC_BINARY(__m128i, sub_epi64, __v2du, __a - __b)
_STAGCC_BINARY(__m128i, mullo_epi16, __v8hu, __a * __b)
_STAGCC_BINARY(__m128i, and_si128, __v2di, __a & __b)
_STAGCC_BINARY(__m128i, andnot_si128, __v2di, ~__a & __b)
_STAGCC_BINARY(__m128i, or_si128, __v2di, __a | __b)
_STAGCC_BINARY(__m128i, xor_si128, __v2di, __a ^ __b)
_STAGCC_BINARY(__m128i, cmpeq_epi8, __v16qs, __a == __b)
_STAGCC_BINARY(__m128i, cmpgt_epi8, __v16qs, __a > __b)
_STAGCC_BINARY(__m128i, cmplt_epi8, __v16qs, __a < __b)
_STAGCC_BINARY(__m128i, cmpeq_epi16, __v8hi, __a == __b)
_STAGCC_BINARY(__m128i, cmpgt_epi16, __v8hi, __a > __b)
_STAGCC_BINARY(__m128i, cmplt_epi16, __v8hi, __a < __b)
_STAGCC_BINARY(__m128i, cmpeq_epi32, __v4si, __a == __b)
_STAGCC_BINARY(__m128i, cmpgt_epi32, __v4si, __a > __b)
_STAGCC_BINARY(__m128i, cmplt_epi32, __v4si, __a < __b)
_STAGCC_COMBINE(__m128i, adds_epi8, __m128i, "paddsb")
_STAGCC_COMBINE(__m128i, adds_epi16, __m128i, "paddsw")
_STAGCC_COMBINE(__m128i, adds_epu8, __m128i, "paddusb")
_STAGCC_COMBINE(__m128i, adds_epu16, __m128i, "paddusw")
_STAGCC_COMBINE(__m128i, subs_epi8, __m128i, "psubsb")
_STAGCC_COMBINE(__m128i, subs_epi16, __m128i, "psubsw")
_STAGCC_COMBINE(__m128i, subs_epu8, __m128i, "psubusb")
_STAGCC_COMBINE(__m128i, subs_epu16, __m128i, "psubusw")
_STAGCC_COMBINE(__m128i, avg_epu8, __m128i, "pavgb")
_STAGCC_COMBINE(__m128i, avg_epu16, __m128i, "pavgw")
_STAGCC_COMBINE(__m128i, min_epu8, __m128i, "pminub")
_STAGCC_COMBINE(__m128i, max_epu8, __m128i, "pmaxub")
_STAGCC_COMBINE(__m128i, min_epi16, __m128i, "pminsw")
_STAGCC_COMBINE(__m128i, max_epi16, __m128i, "pmaxsw")
_STAGCC_COMBINE(__m128i, mulhi_epi16, __m128i, "pmulhw")
_STAGCC_COMBINE(__m128i, mulhi_epu16, __m128i, "pmulhuw")
_STAGCC_COMBINE(__m128i, mul_epu32, __m128i, "pmuludq")
_STAGCC_COMBINE(__m128i, madd_epi16, __m128i, "pmaddwd")
_STAGCC_COMBINE(__m128i, sad_epu8, __m128i, "psadbw")
_STAGCC_COMBINE(__m128i, packs_epi16, __m128i, "packsswb")
_STAGCC_COMBINE(__m128i, packs_epi32, __m128i, "packssdw")
_STAGCC_COMBINE(__m128i, packus_epi16, __m128i, "packuswb")
_STAGCC_MAP(int, movemask_epi8, __m128i, "pmovmskb", "=r")

/* Shifts. A count past the width leaves nothing but the sign. */
#define _STAGCC_SHIFT(name, bits, Lanes, operator, beyond, instruction) \
  _STAGCC_COMBINE(__m128i, name##_epi##bits, __m128i, instruction) \
  _STAGCC_INTRINSIC __m128i _mm_##name##i_epi##bits(__m128i __x, int __count) { \
    Lanes __a = (Lanes)__x; \
    return (__m128i)((unsigned)__count < bits ? __a operator __count : (beyond)); \
  }
_STAGCC_SHIFT(sll, 16, __v8hu, <<, __a ^ __a, "psllw")
_STAGCC_SHIFT(srl, 16, __v8hu, >>, __a ^ __a, "psrlw")
_STAGCC_SHIFT(sra, 16, __v8hi, >>, __a >> 15, "psraw")
_STAGCC_SHIFT(sll, 32, __v4su, <<, __a ^ __a, "pslld")
_STAGCC_SHIFT(srl, 32, __v4su, >>, __a ^ __a, "psrld")
_STAGCC_SHIFT(sra, 32, __v4si, >>, __a >> 31, "psrad")
_STAGCC_SHIFT(sll, 64, __v2du, <<, __a ^ __a, "psllq")
_STAGCC_SHIFT(srl, 64, __v2du, >>, __a ^ __a, "psrlq")
#define _STAGCC_SHIFT_BYTES(instruction, a, count) \
  __extension__({ \
    __m128i __shifted = (a); \
    __asm__(instruction " %1, %0" : "+x"(__shifted) : "i"((count) & 255)); \
    __shifted; \
  })
#define _mm_slli_si128(a, count) _STAGCC_SHIFT_BYTES("pslldq", a, count)
#define _mm_srli_si128(a, count) _STAGCC_SHIFT_BYTES("psrldq", a, count)
#define _mm_bslli_si128 _mm_slli_si128
#define _mm_bsrli_si128 _mm_srli_si128

/* Moving lanes. */
_STAGCC_BINARY(__m128i, unpacklo_epi8, __v16qs, __builtin_shufflevector(__a, __b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23))
_STAGCC_BINARY(__m128i, unpackhi_epi8, __v16qs, __builtin_shufflevector(__a, __b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31))
_STAGCC_BINARY(__m128i, unpacklo_epi16, __v8hi, __builtin_shufflevector(__a, __b, 0, 8, 1, 9, 2, 10, 3, 11))
_STAGCC_BINARY(__m128i, unpackhi_epi16, __v8hi, __builtin_shufflevector(__a, __b, 4, 12, 5, 13, 6, 14, 7, 15))
_STAGCC_BINARY(__m128i, unpacklo_epi32, __v4si, __builtin_shufflevector(__a, __b, 0, 4, 1, 5))
_STAGCC_BINARY(__m128i, unpackhi_epi32, __v4si, __builtin_shufflevector(__a, __b, 2, 6, 3, 7))
_STAGCC_BINARY(__m128i, unpacklo_epi64, __v2di, __builtin_shufflevector(__a, __b, 0, 2))
_STAGCC_BINARY(__m128i, unpackhi_epi64, __v2di, __builtin_shufflevector(__a, __b, 1, 3))
#define _STAGCC_PICKS(order, first) \
  _STAGCC_PICK(order, 0, first), _STAGCC_PICK(order, 1, first), _STAGCC_PICK(order, 2, first), _STAGCC_PICK(order, 3, first)
#define _STAGCC_PERMUTE(Lanes, a, ...) \
  ((__m128i)__builtin_shufflevector((Lanes)(a), (Lanes)_mm_setzero_si128(), __VA_ARGS__))
#define _mm_shuffle_epi32(a, order) _STAGCC_PERMUTE(__v4si, a, _STAGCC_PICKS(order, 0))
#define _mm_shufflelo_epi16(a, order) _STAGCC_PERMUTE(__v8hi, a, _STAGCC_PICKS(order, 0), 4, 5, 6, 7)
#define _mm_shufflehi_epi16(a, order) _STAGCC_PERMUTE(__v8hi, a, 0, 1, 2, 3, _STAGCC_PICKS(order, 4))
_STAGCC_INTRINSIC int _mm_extract_epi16(__m128i __a, int __lane) { return ((__v8hu)__a)[__lane & 7]; }
_STAGCC_INTRINSIC __m128i _mm_insert_epi16(__m128i __a, int __value, int __lane) {
  __v8hi __lanes = (__v8hi)__a;
  __lanes[__lane & 7] = (short)__value;
  return (__m128i)__lanes;
}

#define _mm_cvtsi64x_ss _mm_cvtsi64_ss
#define _mm_cvtss_si64x _mm_cvtss_si64
#define _mm_cvttss_si64x _mm_cvttss_si64
#define _mm_cvtsi64x_sd _mm_cvtsi64_sd
#define _mm_cvtsd_si64x _mm_cvtsd_si64
#define _mm_cvttsd_si64x _mm_cvttsd_si64

#include <mmintrin.h>

#endif
