/* The Advanced SIMD intrinsics on integers, floats and doubles (Arm C Language Extensions).
 *
 * A family is a macro that defines its intrinsics for one type of vector; the end of the file applies
 * each family to the types that have it. A shift count or a lane number is an ordinary argument, so
 * every intrinsic is a function. */
#ifndef _STAGCC_ARM_NEON_H
#define _STAGCC_ARM_NEON_H

#ifndef __aarch64__
#error "arm_neon.h is only for arm64"
#endif

#include <stdint.h>

typedef float float32_t;
typedef double float64_t;
typedef uint8_t poly8_t;
typedef uint16_t poly16_t;
typedef uint64_t poly64_t;

/* ---- Types. A family takes these, in order:
 *   q  `q` for 128 bits, or nothing        t  the suffix of a name      s  the prefix of a mnemonic
 *   K  the vector type, less its `_t`      L  the type of a lane        N  the number of lanes
 *   U, I  the unsigned and the signed vector of that shape
 *   R  what spells an operand in that shape, and E as one lane */
#define _NEON_8b(n) "%" #n ".8b"
#define _NEON_16b(n) "%" #n ".16b"
#define _NEON_4h(n) "%" #n ".4h"
#define _NEON_8h(n) "%" #n ".8h"
#define _NEON_2s(n) "%" #n ".2s"
#define _NEON_4s(n) "%" #n ".4s"
#define _NEON_1d(n) "%" #n ".1d"
#define _NEON_2d(n) "%" #n ".2d"
#define _NEON_b(n) "%b" #n
#define _NEON_h(n) "%h" #n
#define _NEON_s(n) "%s" #n
#define _NEON_d(n) "%d" #n

#define _NEON_TYPE(F, q, t, s, L, K, bits, N, R, E) \
  F(q, t, s, K, L, N, uint##bits##x##N##_t, int##bits##x##N##_t, R, E)
#define _NEON_S8(F, n) _NEON_8(F, n, _s8, "s", int8_t, int8x8, int8x16)
#define _NEON_U8(F, n) _NEON_8(F, n, _u8, "u", uint8_t, uint8x8, uint8x16)
#define _NEON_P8(F, n) _NEON_8(F, n, _p8, "p", poly8_t, poly8x8, poly8x16)
#define _NEON_S16(F, n) _NEON_16(F, n, _s16, "s", int16_t, int16x4, int16x8)
#define _NEON_U16(F, n) _NEON_16(F, n, _u16, "u", uint16_t, uint16x4, uint16x8)
#define _NEON_P16(F, n) _NEON_16(F, n, _p16, "p", poly16_t, poly16x4, poly16x8)
#define _NEON_S32(F, n) _NEON_32(F, n, _s32, "s", int32_t, int32x2, int32x4)
#define _NEON_U32(F, n) _NEON_32(F, n, _u32, "u", uint32_t, uint32x2, uint32x4)
#define _NEON_F32(F, n) _NEON_32(F, n, _f32, "f", float32_t, float32x2, float32x4)
#define _NEON_S64(F, n) _NEON_64(F, n, _s64, "s", int64_t, int64x1, int64x2)
#define _NEON_U64(F, n) _NEON_64(F, n, _u64, "u", uint64_t, uint64x1, uint64x2)
#define _NEON_P64(F, n) _NEON_64(F, n, _p64, "p", poly64_t, poly64x1, poly64x2)
#define _NEON_F64(F, n) _NEON_64(F, n, _f64, "f", float64_t, float64x1, float64x2)

/* The second argument above, one of these, chooses among the 64-bit and the 128-bit vector. */
#define _NEON_BOTH(D, Q) D Q
#define _NEON_SHORT(D, Q) D
#define _NEON_FULL(D, Q) Q
#define _NEON_8(F, n, t, s, L, D, Q) \
  n(_NEON_TYPE(F, , t, s, L, D, 8, 8, _NEON_8b, _NEON_b), \
    _NEON_TYPE(F, q, t, s, L, Q, 8, 16, _NEON_16b, _NEON_b))
#define _NEON_16(F, n, t, s, L, D, Q) \
  n(_NEON_TYPE(F, , t, s, L, D, 16, 4, _NEON_4h, _NEON_h), \
    _NEON_TYPE(F, q, t, s, L, Q, 16, 8, _NEON_8h, _NEON_h))
#define _NEON_32(F, n, t, s, L, D, Q) \
  n(_NEON_TYPE(F, , t, s, L, D, 32, 2, _NEON_2s, _NEON_s), \
    _NEON_TYPE(F, q, t, s, L, Q, 32, 4, _NEON_4s, _NEON_s))
#define _NEON_64(F, n, t, s, L, D, Q) \
  n(_NEON_TYPE(F, , t, s, L, D, 64, 1, _NEON_d, _NEON_d), \
    _NEON_TYPE(F, q, t, s, L, Q, 64, 2, _NEON_2d, _NEON_d))

#define _NEON_OF_8(F, n) _NEON_S8(F, n) _NEON_U8(F, n)
#define _NEON_OF_16(F, n) _NEON_S16(F, n) _NEON_U16(F, n)
#define _NEON_OF_32(F, n) _NEON_S32(F, n) _NEON_U32(F, n)
#define _NEON_OF_64(F, n) _NEON_S64(F, n) _NEON_U64(F, n)
#define _NEON_UP_TO_32(F, n) _NEON_OF_8(F, n) _NEON_OF_16(F, n) _NEON_OF_32(F, n)
#define _NEON_SIGNED(F, n) _NEON_S8(F, n) _NEON_S16(F, n) _NEON_S32(F, n) _NEON_S64(F, n)
#define _NEON_UNSIGNED(F, n) _NEON_U8(F, n) _NEON_U16(F, n) _NEON_U32(F, n) _NEON_U64(F, n)
#define _NEON_INTEGERS(F, n) _NEON_SIGNED(F, n) _NEON_UNSIGNED(F, n)
#define _NEON_FLOATS(F, n) _NEON_F32(F, n) _NEON_F64(F, n)
#define _NEON_ALL(F, n) \
  _NEON_INTEGERS(F, n) _NEON_FLOATS(F, n) _NEON_P8(F, n) _NEON_P16(F, n) _NEON_P64(F, n)

#define _NEON_TYPEDEFS(q, t, s, K, L, N, U, I, R, E) \
  typedef L K##_t __attribute__((__vector_size__(N * sizeof(L)))); \
  typedef struct K##x2_t { K##_t val[2]; } K##x2_t; \
  typedef struct K##x3_t { K##_t val[3]; } K##x3_t; \
  typedef struct K##x4_t { K##_t val[4]; } K##x4_t;
_NEON_ALL(_NEON_TYPEDEFS, _NEON_BOTH)

/* ---- Ways to define an intrinsic. */
#define _NEON_INLINE static __inline__ __attribute__((__always_inline__, __artificial__, __unused__))
#define _NEON_IS(T, name, parameters, value) _NEON_INLINE T name parameters { return value; }
#define _NEON_ASM1(T, name, A, text) \
  _NEON_INLINE T name(A __a) { T __r; __asm__(text : "=w"(__r) : "w"(__a)); return __r; }
#define _NEON_ASM2(T, name, A, B, text) \
  _NEON_INLINE T name(A __a, B __b) { T __r; __asm__(text : "=w"(__r) : "w"(__a), "w"(__b)); return __r; }
/* These accumulate into their first argument. */
#define _NEON_INTO1(T, name, A, text) \
  _NEON_INLINE T name(T __r, A __a) { __asm__(text : "+w"(__r) : "w"(__a)); return __r; }
#define _NEON_INTO2(T, name, A, B, text) \
  _NEON_INLINE T name(T __r, A __a, B __b) { __asm__(text : "+w"(__r) : "w"(__a), "w"(__b)); return __r; }
#define _NEON_UNARY(T, name, V, R, op) _NEON_ASM1(T, name, V, op " " R(0) "," R(1))
#define _NEON_BINARY(T, name, V, R, op) _NEON_ASM2(T, name, V, V, op " " R(0) "," R(1) "," R(2))
#define _NEON_TERNARY(name, V, R, op) _NEON_INTO2(V, name, V, V, op " " R(0) "," R(1) "," R(2))
#define _NEON_ACROSS(L, name, V, R, E, op) _NEON_ASM1(L, name, V, op " " E(0) "," R(1))
#define _NEON_BYTES_(n) _NEON_8b(n)
#define _NEON_BYTES_q(n) _NEON_16b(n)
#define _NEON_EACH(N) for (__i = 0; __i < N; __i++)

/* ---- Moving values. */
#define _NEON_WHOLES(V, L, q, t, many) \
  _NEON_INLINE V vld1##q##t##many(const L *__p) { V __r; __builtin_memcpy(&__r, __p, sizeof __r); return __r; } \
  _NEON_INLINE void vst1##q##t##many(L *__p, V __a) { __builtin_memcpy(__p, &__a, sizeof __a); }
#define _NEON_REPEAT1(x) x
#define _NEON_REPEAT2(x) x, x
#define _NEON_REPEAT4(x) x, x, x, x
#define _NEON_REPEAT8(x) _NEON_REPEAT4(x), _NEON_REPEAT4(x)
#define _NEON_REPEAT16(x) _NEON_REPEAT8(x), _NEON_REPEAT8(x)
#define _NEON_MOVES(q, t, s, K, L, N, U, I, R, E) \
  _NEON_INLINE K##_t vdup##q##_n##t(L __a) { K##_t __r = {_NEON_REPEAT##N(__a)}; return __r; } \
  _NEON_IS(K##_t, vmov##q##_n##t, (L __a), vdup##q##_n##t(__a)) \
  _NEON_IS(L, vget##q##_lane##t, (K##_t __a, int __lane), __a[__lane]) \
  _NEON_IS(K##_t, vset##q##_lane##t, (L __b, K##_t __a, int __lane), (__a[__lane] = __b, __a)) \
  _NEON_WHOLES(K##_t, L, q, t, ) _NEON_WHOLES(K##x2_t, L, q, t, _x2) \
  _NEON_WHOLES(K##x3_t, L, q, t, _x3) _NEON_WHOLES(K##x4_t, L, q, t, _x4) \
  _NEON_INLINE K##_t vld1##q##_dup##t(const L *__p) { \
    L __a; \
    __builtin_memcpy(&__a, __p, sizeof __a); \
    return vdup##q##_n##t(__a); \
  } \
  _NEON_IS(K##_t, vld1##q##_lane##t, (const L *__p, K##_t __a, int __lane), \
           vset##q##_lane##t(vld1##q##_dup##t(__p)[0], __a, __lane)) \
  _NEON_INLINE void vst1##q##_lane##t(L *__p, K##_t __a, int __lane) { \
    L __b = __a[__lane]; \
    __builtin_memcpy(__p, &__b, sizeof __b); \
  } \
  _NEON_IS(K##_t, vbsl##q##t, (U __m, K##_t __a, K##_t __b), (K##_t)(((U)__a & __m) | ((U)__b & ~__m)))
_NEON_ALL(_NEON_MOVES, _NEON_BOTH)

/* Interleaved loads and stores need consecutive registers. */
#define _NEON_HELD2(V) register V __v0 __asm__("v28"), __v1 __asm__("v29")
#define _NEON_HELD3(V) _NEON_HELD2(V), __v2 __asm__("v30")
#define _NEON_HELD4(V) _NEON_HELD3(V), __v3 __asm__("v31")
#define _NEON_LIST2(F) F(0), F(1)
#define _NEON_LIST3(F) F(0), F(1), F(2)
#define _NEON_LIST4(F) F(0), F(1), F(2), F(3)
#define _NEON_WRITTEN(i) "=w"(__v##i)
#define _NEON_READ(i) "w"(__v##i)
#define _NEON_COLLECT(i) __a.val[i] = __v##i
#define _NEON_SPREAD(i) __v##i = __a.val[i]
#define _NEON_INTERLEAVED(q, t, V, T, L, N, n, list) \
  _NEON_INLINE T vld##n##q##t(const L *__p) { \
    T __a; \
    _NEON_HELD##n(V); \
    __asm__ __volatile__("ld" #n " {" list "}, [%[__p]]" : _NEON_LIST##n(_NEON_WRITTEN) : [__p] "r"(__p) : "memory"); \
    return _NEON_LIST##n(_NEON_COLLECT), __a; \
  } \
  _NEON_INLINE void vst##n##q##t(L *__p, T __a) { \
    _NEON_HELD##n(V); \
    _NEON_LIST##n(_NEON_SPREAD); \
    __asm__ __volatile__("st" #n " {" list "}, [%[__p]]" : : _NEON_LIST##n(_NEON_READ), [__p] "r"(__p) : "memory"); \
  } \
  _NEON_INLINE T vld##n##q##_lane##t(const L *__p, T __a, int __lane) { \
    int __i; \
    _NEON_EACH(n) __a.val[__i] = vld1##q##_lane##t(__p + __i, __a.val[__i], __lane); \
    return __a; \
  } \
  _NEON_INLINE T vld##n##q##_dup##t(const L *__p) { \
    T __a; \
    int __i; \
    _NEON_EACH(n) __a.val[__i] = vld1##q##_dup##t(__p + __i); \
    return __a; \
  } \
  _NEON_INLINE void vst##n##q##_lane##t(L *__p, T __a, int __lane) { \
    int __i; \
    _NEON_EACH(n) vst1##q##_lane##t(__p + __i, __a.val[__i], __lane); \
  }
#define _NEON_PERMUTE(q, t, K, R, name, op) \
  _NEON_BINARY(K##_t, name##1##q##t, K##_t, R, op "1") \
  _NEON_BINARY(K##_t, name##2##q##t, K##_t, R, op "2")
#define _NEON_OF_SEVERAL_LANES(q, t, s, K, L, N, U, I, R, E) \
  _NEON_INTERLEAVED(q, t, K##_t, K##x2_t, L, N, 2, R(0) "," R(1)) \
  _NEON_INTERLEAVED(q, t, K##_t, K##x3_t, L, N, 3, R(0) "," R(1) "," R(2)) \
  _NEON_INTERLEAVED(q, t, K##_t, K##x4_t, L, N, 4, R(0) "," R(1) "," R(2) "," R(3)) \
  _NEON_PERMUTE(q, t, K, R, vzip, "zip") _NEON_PERMUTE(q, t, K, R, vuzp, "uzp") \
  _NEON_PERMUTE(q, t, K, R, vtrn, "trn")
#define _NEON_PAIR(q, t, K, name) \
  _NEON_INLINE K##x2_t name##q##t(K##_t __a, K##_t __b) { \
    K##x2_t __r; \
    return __r.val[0] = name##1##q##t(__a, __b), __r.val[1] = name##2##q##t(__a, __b), __r; \
  }
#define _NEON_OF_SMALL_LANES(q, t, s, K, L, N, U, I, R, E) \
  _NEON_OF_SEVERAL_LANES(q, t, s, K, L, N, U, I, R, E) \
  _NEON_PAIR(q, t, K, vzip) _NEON_PAIR(q, t, K, vuzp) _NEON_PAIR(q, t, K, vtrn) \
  _NEON_UNARY(K##_t, vrev64##q##t, K##_t, R, "rev64")
#define _NEON_REVERSE_32(q, t, s, K, L, N, U, I, R, E) _NEON_UNARY(K##_t, vrev32##q##t, K##_t, R, "rev32")
_NEON_UP_TO_32(_NEON_OF_SMALL_LANES, _NEON_BOTH)
_NEON_F32(_NEON_OF_SMALL_LANES, _NEON_BOTH)
_NEON_P8(_NEON_OF_SMALL_LANES, _NEON_BOTH)
_NEON_P16(_NEON_OF_SMALL_LANES, _NEON_BOTH)
_NEON_OF_64(_NEON_OF_SEVERAL_LANES, _NEON_FULL)
_NEON_F64(_NEON_OF_SEVERAL_LANES, _NEON_FULL)
_NEON_OF_8(_NEON_REVERSE_32, _NEON_BOTH)
_NEON_OF_16(_NEON_REVERSE_32, _NEON_BOTH)

/* Between the two lengths of a type. */
#define _NEON_HALVES(t, D, Q, N) \
  _NEON_ASM2(Q, vcombine##t, D, D, "zip1 %0.2d, %1.2d, %2.2d") \
  _NEON_ASM1(D, vget_low##t, Q, "fmov %d0, %d1") \
  _NEON_ASM1(D, vget_high##t, Q, "mov %d0, %1.d[1]") \
  _NEON_IS(D, vcreate##t, (uint64_t __a), (D)__a) \
  _NEON_IS(D, vdup_lane##t, (D __a, int __lane), vdup_n##t(__a[__lane])) \
  _NEON_IS(D, vdup_laneq##t, (Q __a, int __lane), vdup_n##t(__a[__lane])) \
  _NEON_IS(Q, vdupq_lane##t, (D __a, int __lane), vdupq_n##t(__a[__lane])) \
  _NEON_IS(Q, vdupq_laneq##t, (Q __a, int __lane), vdupq_n##t(__a[__lane]))
#define _NEON_EACH_KIND(F) \
  F(_s8, int8x8_t, int8x16_t, 8) F(_u8, uint8x8_t, uint8x16_t, 8) F(_p8, poly8x8_t, poly8x16_t, 8) \
  F(_s16, int16x4_t, int16x8_t, 4) F(_u16, uint16x4_t, uint16x8_t, 4) F(_p16, poly16x4_t, poly16x8_t, 4) \
  F(_s32, int32x2_t, int32x4_t, 2) F(_u32, uint32x2_t, uint32x4_t, 2) F(_f32, float32x2_t, float32x4_t, 2) \
  F(_s64, int64x1_t, int64x2_t, 1) F(_u64, uint64x1_t, uint64x2_t, 1) F(_f64, float64x1_t, float64x2_t, 1) \
  F(_p64, poly64x1_t, poly64x2_t, 1)
_NEON_EACH_KIND(_NEON_HALVES)

#define _NEON_CAST(t, D, Q, from, K, N, M) \
  _NEON_IS(D, vreinterpret##t##from, (K##x##N##_t __a), (D)__a) \
  _NEON_IS(Q, vreinterpretq##t##from, (K##x##M##_t __a), (Q)__a)
#define _NEON_CASTS(t, D, Q, N) \
  _NEON_CAST(t, D, Q, _s8, int8, 8, 16) _NEON_CAST(t, D, Q, _u8, uint8, 8, 16) \
  _NEON_CAST(t, D, Q, _s16, int16, 4, 8) _NEON_CAST(t, D, Q, _u16, uint16, 4, 8) \
  _NEON_CAST(t, D, Q, _s32, int32, 2, 4) _NEON_CAST(t, D, Q, _u32, uint32, 2, 4) \
  _NEON_CAST(t, D, Q, _s64, int64, 1, 2) _NEON_CAST(t, D, Q, _u64, uint64, 1, 2) \
  _NEON_CAST(t, D, Q, _f32, float32, 2, 4) _NEON_CAST(t, D, Q, _f64, float64, 1, 2) \
  _NEON_CAST(t, D, Q, _p8, poly8, 8, 16) _NEON_CAST(t, D, Q, _p16, poly16, 4, 8) \
  _NEON_CAST(t, D, Q, _p64, poly64, 1, 2)
_NEON_EACH_KIND(_NEON_CASTS)

/* ---- Tables. An index past the table selects nothing, so a long table is taken a part at a time. */
#define _NEON_LONG_TABLE(q, t, V, U, T, n) \
  _NEON_INLINE V vqtbx##n##q##t(V __r, T __table, U __at) { \
    int __i; \
    _NEON_EACH(n) __r = vqtbx1##q##t(__r, __table.val[__i], __at - (uint8_t)(16 * __i)); \
    return __r; \
  } \
  _NEON_IS(V, vqtbl##n##q##t, (T __table, U __at), vqtbx##n##q##t(vdup##q##_n##t(0), __table, __at))
#define _NEON_TABLES(q, t, V, U, Q, R) \
  _NEON_ASM2(V, vqtbl1##q##t, Q##_t, U, "tbl " R(0) ", {%1.16b}," R(2)) \
  _NEON_INTO2(V, vqtbx1##q##t, Q##_t, U, "tbx " R(0) ", {%1.16b}," R(2)) \
  _NEON_LONG_TABLE(q, t, V, U, Q##x2_t, 2) _NEON_LONG_TABLE(q, t, V, U, Q##x3_t, 3) \
  _NEON_LONG_TABLE(q, t, V, U, Q##x4_t, 4)
#define _NEON_SHORT_TABLE(t, V, T, n) \
  _NEON_INLINE V vtbx##n##t(V __r, T __table, V __at) { \
    int __i; \
    _NEON_EACH(n) __r = vtbx1##t(__r, __table.val[__i], (V)((uint8x8_t)__at - (uint8_t)(8 * __i))); \
    return __r; \
  } \
  _NEON_IS(V, vtbl##n##t, (T __table, V __at), vtbx##n##t(vdup_n##t(0), __table, __at))
#define _NEON_ALL_TABLES(t, D, Q) \
  _NEON_TABLES(, t, D##_t, uint8x8_t, Q, _NEON_8b) _NEON_TABLES(q, t, Q##_t, uint8x16_t, Q, _NEON_16b) \
  _NEON_IS(D##_t, vtbl1##t, (D##_t __table, D##_t __at), \
           vqtbl1##t(vcombine##t(__table, vdup_n##t(0)), (uint8x8_t)__at)) \
  _NEON_IS(D##_t, vtbx1##t, (D##_t __r, D##_t __table, D##_t __at), \
           vbsl##t((uint8x8_t)((uint8x8_t)__at < 8), vtbl1##t(__table, __at), __r)) \
  _NEON_SHORT_TABLE(t, D##_t, D##x2_t, 2) _NEON_SHORT_TABLE(t, D##_t, D##x3_t, 3) \
  _NEON_SHORT_TABLE(t, D##_t, D##x4_t, 4)
_NEON_ALL_TABLES(_s8, int8x8, int8x16)
_NEON_ALL_TABLES(_u8, uint8x8, uint8x16)

_NEON_INLINE uint8x16_t __neon_bytes_from(int __first) {
  uint8x16_t __at = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return __at + (uint8_t)__first;
}
#define _NEON_EXTRACT(t, D, Q, N) \
  _NEON_IS(Q, vextq##t, (Q __a, Q __b, int __lane), \
           (Q)vqtbx1q_u8(vqtbl1q_u8((uint8x16_t)__a, __neon_bytes_from(__lane * 8 / N)), (uint8x16_t)__b, \
                         __neon_bytes_from(__lane * 8 / N - 16))) \
  _NEON_IS(D, vext##t, (D __a, D __b, int __lane), \
           (D)vget_low_u8(vqtbl1q_u8((uint8x16_t)vcombine##t(__a, __b), __neon_bytes_from(__lane * 8 / N))))
_NEON_EACH_KIND(_NEON_EXTRACT)

/* ---- Arithmetic on integers. */
#define _NEON_COMPARISON(q, t, V, U, R, name, mirror, op) \
  _NEON_BINARY(U, name##q##t, V, R, op) _NEON_IS(U, mirror##q##t, (V __a, V __b), name##q##t(__b, __a))
#define _NEON_WITH_ZERO(q, t, V, U, name) _NEON_IS(U, name##z##q##t, (V __a), name##q##t(__a, vdup##q##_n##t(0)))
#define _NEON_SIGNS(q, t, V, U) \
  _NEON_WITH_ZERO(q, t, V, U, vcgt) _NEON_WITH_ZERO(q, t, V, U, vcge) \
  _NEON_WITH_ZERO(q, t, V, U, vclt) _NEON_WITH_ZERO(q, t, V, U, vcle)
/* Each shifts left by a signed count in every lane. */
#define _NEON_SHIFT(q, t, V, I, R, name, op) _NEON_ASM2(V, name##q##t, V, I, op " " R(0) "," R(1) "," R(2))
#define _NEON_BY(q, t, V, I, L, name, count) name##q##t(__a, (I)vdup##q##_n##t((L)(count)))
#define _NEON_INTEGER(q, t, s, K, L, N, U, I, R, E) _NEON_INTEGER_OF(q, t, s, K##_t, L, U, I, R)
#define _NEON_INTEGER_OF(q, t, s, V, L, U, I, R) \
  _NEON_BINARY(V, vadd##q##t, V, R, "add") _NEON_BINARY(V, vsub##q##t, V, R, "sub") \
  _NEON_BINARY(V, vqadd##q##t, V, R, s "qadd") _NEON_BINARY(V, vqsub##q##t, V, R, s "qsub") \
  _NEON_BINARY(V, vand##q##t, V, _NEON_BYTES_##q, "and") _NEON_BINARY(V, vorr##q##t, V, _NEON_BYTES_##q, "orr") \
  _NEON_BINARY(V, veor##q##t, V, _NEON_BYTES_##q, "eor") _NEON_BINARY(V, vbic##q##t, V, _NEON_BYTES_##q, "bic") \
  _NEON_BINARY(V, vorn##q##t, V, _NEON_BYTES_##q, "orn") \
  _NEON_BINARY(U, vceq##q##t, V, R, "cmeq") _NEON_BINARY(U, vtst##q##t, V, R, "cmtst") \
  _NEON_WITH_ZERO(q, t, V, U, vceq) \
  _NEON_SHIFT(q, t, V, I, R, vshl, s "shl") _NEON_SHIFT(q, t, V, I, R, vrshl, s "rshl") \
  _NEON_SHIFT(q, t, V, I, R, vqshl, s "qshl") _NEON_SHIFT(q, t, V, I, R, vqrshl, s "qrshl") \
  _NEON_IS(V, vshl##q##_n##t, (V __a, int __count), _NEON_BY(q, t, V, I, L, vshl, __count)) \
  _NEON_IS(V, vqshl##q##_n##t, (V __a, int __count), _NEON_BY(q, t, V, I, L, vqshl, __count)) \
  _NEON_IS(V, vshr##q##_n##t, (V __a, int __count), _NEON_BY(q, t, V, I, L, vshl, -__count)) \
  _NEON_IS(V, vrshr##q##_n##t, (V __a, int __count), _NEON_BY(q, t, V, I, L, vrshl, -__count)) \
  _NEON_IS(V, vsra##q##_n##t, (V __r, V __a, int __count), vadd##q##t(__r, vshr##q##_n##t(__a, __count))) \
  _NEON_IS(V, vrsra##q##_n##t, (V __r, V __a, int __count), vadd##q##t(__r, vrshr##q##_n##t(__a, __count))) \
  _NEON_IS(V, vsli##q##_n##t, (V __r, V __a, int __count), \
           vbsl##q##t((U)vshl##q##_n##t(vdup##q##_n##t((L)-1), __count), vshl##q##_n##t(__a, __count), __r)) \
  _NEON_IS(V, vsri##q##_n##t, (V __r, V __a, int __count), \
           vbsl##q##t((U)vdup##q##_n##t((L)-1) >> 1 >> (__count - 1), vshr##q##_n##t(__a, __count), __r))
#define _NEON_OF_SIGNED(q, t, s, K, L, N, U, I, R, E) \
  _NEON_COMPARISON(q, t, I, U, R, vcgt, vclt, "cmgt") _NEON_COMPARISON(q, t, I, U, R, vcge, vcle, "cmge") \
  _NEON_SIGNS(q, t, I, U) \
  _NEON_UNARY(I, vabs##q##t, I, R, "abs") _NEON_UNARY(I, vqabs##q##t, I, R, "sqabs") \
  _NEON_UNARY(I, vneg##q##t, I, R, "neg") _NEON_UNARY(I, vqneg##q##t, I, R, "sqneg")
#define _NEON_OF_UNSIGNED(q, t, s, K, L, N, U, I, R, E) \
  _NEON_COMPARISON(q, t, U, U, R, vcgt, vclt, "cmhi") _NEON_COMPARISON(q, t, U, U, R, vcge, vcle, "cmhs")
#define _NEON_SMALL_INTEGER(q, t, s, K, L, N, U, I, R, E) _NEON_SMALL_INTEGER_OF(q, t, s, K##_t, R)
#define _NEON_SMALL_INTEGER_OF(q, t, s, V, R) \
  _NEON_BINARY(V, vmul##q##t, V, R, "mul") _NEON_TERNARY(vmla##q##t, V, R, "mla") \
  _NEON_TERNARY(vmls##q##t, V, R, "mls") _NEON_BINARY(V, vpadd##q##t, V, R, "addp") \
  _NEON_BINARY(V, vhadd##q##t, V, R, s "hadd") _NEON_BINARY(V, vrhadd##q##t, V, R, s "rhadd") \
  _NEON_BINARY(V, vhsub##q##t, V, R, s "hsub") _NEON_BINARY(V, vabd##q##t, V, R, s "abd") \
  _NEON_TERNARY(vaba##q##t, V, R, s "aba") _NEON_EXTREMES(q, t, s, V, R) \
  _NEON_UNARY(V, vclz##q##t, V, R, "clz") _NEON_UNARY(V, vmvn##q##t, V, _NEON_BYTES_##q, "mvn")
#define _NEON_EXTREMES(q, t, s, V, R) \
  _NEON_BINARY(V, vmax##q##t, V, R, s "max") _NEON_BINARY(V, vpmax##q##t, V, R, s "maxp") \
  _NEON_BINARY(V, vmin##q##t, V, R, s "min") _NEON_BINARY(V, vpmin##q##t, V, R, s "minp")
#define _NEON_OF_BYTES(q, t, s, K, L, N, U, I, R, E) \
  _NEON_UNARY(K##_t, vcnt##q##t, K##_t, R, "cnt") _NEON_UNARY(K##_t, vrbit##q##t, K##_t, R, "rbit") \
  _NEON_UNARY(K##_t, vrev16##q##t, K##_t, R, "rev16")
#define _NEON_DOUBLING(q, t, s, K, L, N, U, I, R, E) \
  _NEON_BINARY(I, vqdmulh##q##t, I, R, "sqdmulh") _NEON_BINARY(I, vqrdmulh##q##t, I, R, "sqrdmulh")
#define _NEON_PAIRED_SUM(q, t, s, K, L, N, U, I, R, E) _NEON_BINARY(K##_t, vpadd##q##t, K##_t, R, "addp")
_NEON_INTEGERS(_NEON_INTEGER, _NEON_BOTH)
_NEON_SIGNED(_NEON_OF_SIGNED, _NEON_BOTH)
_NEON_UNSIGNED(_NEON_OF_UNSIGNED, _NEON_BOTH)
_NEON_UP_TO_32(_NEON_SMALL_INTEGER, _NEON_BOTH)
_NEON_OF_8(_NEON_OF_BYTES, _NEON_BOTH)
_NEON_S16(_NEON_DOUBLING, _NEON_BOTH)
_NEON_S32(_NEON_DOUBLING, _NEON_BOTH)
_NEON_OF_64(_NEON_PAIRED_SUM, _NEON_FULL)

/* ---- Arithmetic on floating values. */
#define _NEON_FLOAT(q, t, s, K, L, N, U, I, R, E) _NEON_FLOAT_OF(q, t, K##_t, U, R)
#define _NEON_FLOAT_OF(q, t, V, U, R) \
  _NEON_BINARY(V, vadd##q##t, V, R, "fadd") _NEON_BINARY(V, vsub##q##t, V, R, "fsub") \
  _NEON_BINARY(V, vmul##q##t, V, R, "fmul") _NEON_BINARY(V, vdiv##q##t, V, R, "fdiv") \
  _NEON_BINARY(V, vmaxnm##q##t, V, R, "fmaxnm") _NEON_BINARY(V, vminnm##q##t, V, R, "fminnm") \
  _NEON_BINARY(V, vabd##q##t, V, R, "fabd") _NEON_BINARY(U, vceq##q##t, V, R, "fcmeq") \
  _NEON_BINARY(V, vrecps##q##t, V, R, "frecps") _NEON_BINARY(V, vrsqrts##q##t, V, R, "frsqrts") \
  _NEON_UNARY(V, vrecpe##q##t, V, R, "frecpe") _NEON_UNARY(V, vrsqrte##q##t, V, R, "frsqrte") \
  _NEON_UNARY(V, vabs##q##t, V, R, "fabs") _NEON_UNARY(V, vneg##q##t, V, R, "fneg") \
  _NEON_UNARY(V, vsqrt##q##t, V, R, "fsqrt") _NEON_UNARY(V, vrnd##q##t, V, R, "frintz") \
  _NEON_UNARY(V, vrndn##q##t, V, R, "frintn") _NEON_UNARY(V, vrnda##q##t, V, R, "frinta") \
  _NEON_UNARY(V, vrndm##q##t, V, R, "frintm") _NEON_UNARY(V, vrndp##q##t, V, R, "frintp") \
  _NEON_UNARY(V, vrndi##q##t, V, R, "frinti") _NEON_UNARY(V, vrndx##q##t, V, R, "frintx") \
  _NEON_COMPARISON(q, t, V, U, R, vcgt, vclt, "fcmgt") _NEON_COMPARISON(q, t, V, U, R, vcge, vcle, "fcmge") \
  _NEON_COMPARISON(q, t, V, U, R, vcagt, vcalt, "facgt") _NEON_COMPARISON(q, t, V, U, R, vcage, vcale, "facge") \
  _NEON_WITH_ZERO(q, t, V, U, vceq) _NEON_SIGNS(q, t, V, U) \
  _NEON_IS(V, vmla##q##t, (V __r, V __a, V __b), vadd##q##t(__r, vmul##q##t(__a, __b))) \
  _NEON_IS(V, vmls##q##t, (V __r, V __a, V __b), vsub##q##t(__r, vmul##q##t(__a, __b)))
#define _NEON_FLOAT_LANES(q, t, s, K, L, N, U, I, R, E) \
  _NEON_TERNARY(vfma##q##t, K##_t, R, "fmla") _NEON_TERNARY(vfms##q##t, K##_t, R, "fmls") \
  _NEON_BINARY(K##_t, vpadd##q##t, K##_t, R, "faddp") _NEON_EXTREMES(q, t, s, K##_t, R)
_NEON_FLOATS(_NEON_FLOAT, _NEON_BOTH)
_NEON_F32(_NEON_FLOAT_LANES, _NEON_BOTH)
_NEON_F64(_NEON_FLOAT_LANES, _NEON_FULL)

#define _NEON_CONVERSIONS(q, f, F, t, V, s, R) \
  _NEON_UNARY(F, vcvt##q##f##t, V, R, s "cvtf") _NEON_UNARY(V, vcvt##q##t##f, F, R, "fcvtz" s) \
  _NEON_UNARY(V, vcvtn##q##t##f, F, R, "fcvtn" s) _NEON_UNARY(V, vcvta##q##t##f, F, R, "fcvta" s) \
  _NEON_UNARY(V, vcvtm##q##t##f, F, R, "fcvtm" s) _NEON_UNARY(V, vcvtp##q##t##f, F, R, "fcvtp" s) \
  _NEON_IS(F, vcvt##q##_n##f##t, (V __a, int __count), \
           vdiv##q##f(vcvt##q##f##t(__a), vdup##q##_n##f(2.0 * (1ul << (__count - 1))))) \
  _NEON_IS(V, vcvt##q##_n##t##f, (F __a, int __count), \
           vcvt##q##t##f(vmul##q##f(__a, vdup##q##_n##f(2.0 * (1ul << (__count - 1))))))
#define _NEON_FROM_32(q, t, s, K, L, N, U, I, R, E) _NEON_CONVERSIONS(q, _f32, float32x##N##_t, t, K##_t, s, R)
#define _NEON_FROM_64(q, t, s, K, L, N, U, I, R, E) _NEON_CONVERSIONS(q, _f64, float64x##N##_t, t, K##_t, s, R)
_NEON_OF_32(_NEON_FROM_32, _NEON_BOTH)
_NEON_OF_64(_NEON_FROM_64, _NEON_BOTH)
_NEON_ASM1(float64x2_t, vcvt_f64_f32, float32x2_t, "fcvtl %0.2d, %1.2s")
_NEON_ASM1(float64x2_t, vcvt_high_f64_f32, float32x4_t, "fcvtl2 %0.2d, %1.4s")
_NEON_ASM1(float32x2_t, vcvt_f32_f64, float64x2_t, "fcvtn %0.2s, %1.2d")
_NEON_INTO1(float32x4_t, __neon_narrow_high, float64x2_t, "fcvtn2 %0.4s, %1.2d")
_NEON_IS(float32x4_t, vcvt_high_f32_f64, (float32x2_t __r, float64x2_t __a),
         __neon_narrow_high(vcombine_f32(__r, __r), __a))

/* ---- Reductions. Two lanes are reduced as a pair. */
#define _NEON_REDUCTIONS(q, t, s, K, L, N, U, I, R, E) \
  _NEON_ACROSS(L, vaddv##q##t, K##_t, R, E, "addv") _NEON_ACROSS(L, vmaxv##q##t, K##_t, R, E, s "maxv") \
  _NEON_ACROSS(L, vminv##q##t, K##_t, R, E, s "minv")
#define _NEON_SUM_OF_TWO(q, t, s, K, L, N, U, I, R, E) \
  _NEON_IS(L, vaddv##q##t, (K##_t __a), vpadd##q##t(__a, __a)[0])
#define _NEON_REDUCE_TWO(q, t, s, K, L, N, U, I, R, E) \
  _NEON_SUM_OF_TWO(q, t, s, K, L, N, U, I, R, E) \
  _NEON_IS(L, vmaxv##q##t, (K##_t __a), vpmax##q##t(__a, __a)[0]) \
  _NEON_IS(L, vminv##q##t, (K##_t __a), vpmin##q##t(__a, __a)[0])
_NEON_OF_8(_NEON_REDUCTIONS, _NEON_BOTH)
_NEON_OF_16(_NEON_REDUCTIONS, _NEON_BOTH)
_NEON_OF_32(_NEON_REDUCTIONS, _NEON_FULL)
_NEON_OF_32(_NEON_REDUCE_TWO, _NEON_SHORT)
_NEON_F32(_NEON_REDUCE_TWO, _NEON_SHORT)
_NEON_F64(_NEON_REDUCE_TWO, _NEON_FULL)
_NEON_OF_64(_NEON_SUM_OF_TWO, _NEON_FULL)
_NEON_ACROSS(float32_t, vmaxvq_f32, float32x4_t, _NEON_4s, _NEON_s, "fmaxv")
_NEON_ACROSS(float32_t, vminvq_f32, float32x4_t, _NEON_4s, _NEON_s, "fminv")
_NEON_IS(float32_t, vaddvq_f32, (float32x4_t __a), vaddv_f32(vget_low_f32(vpaddq_f32(__a, __a))))

/* ---- Between lanes and lanes twice as wide. D and Q are the narrow vectors, with the suffix t and the
 * operands d and q; H and W are the wide ones, with the suffix w and the operands h and r. */
#define _NEON_LONG(t, D, Q, W, d, q, r, name, op) \
  _NEON_ASM2(W, name##t, D, D, op " " r(0) "," d(1) "," d(2)) \
  _NEON_ASM2(W, name##_high##t, Q, Q, op "2 " r(0) "," q(1) "," q(2))
#define _NEON_LONG_INTO(t, D, Q, W, d, q, r, name, op) \
  _NEON_INTO2(W, name##t, D, D, op " " r(0) "," d(1) "," d(2)) \
  _NEON_INTO2(W, name##_high##t, Q, Q, op "2 " r(0) "," q(1) "," q(2))
#define _NEON_WIDE(t, D, Q, W, d, q, r, name, op) \
  _NEON_ASM2(W, name##t, W, D, op " " r(0) "," r(1) "," d(2)) \
  _NEON_ASM2(W, name##_high##t, W, Q, op "2 " r(0) "," r(1) "," q(2))
#define _NEON_NARROW(t, w, D, Q, W, d, r, name, op) \
  _NEON_ASM1(D, name##w, W, op " " d(0) "," r(1)) \
  _NEON_IS(Q, name##_high##w, (D __r, W __a), vcombine##t(__r, name##w(__a)))
#define _NEON_HIGH_HALF(t, w, D, Q, W, d, r, name, op) \
  _NEON_ASM2(D, name##w, W, W, op " " d(0) "," r(1) "," r(2)) \
  _NEON_IS(Q, name##_high##w, (D __r, W __a, W __b), vcombine##t(__r, name##w(__a, __b)))
#define _NEON_SHIFT_NARROW(t, w, D, Q, W, name, narrow, shift) \
  _NEON_IS(D, name##_n##w, (W __a, int __count), narrow##w(shift##q_n##w(__a, __count))) \
  _NEON_IS(Q, name##_high_n##w, (D __r, W __a, int __count), vcombine##t(__r, name##_n##w(__a, __count)))
#define _NEON_WIDTHS(t, w, s, D, Q, L, H, W, d, q, h, r) \
  _NEON_ASM1(W, vmovl##t, D, s "xtl " r(0) "," d(1)) _NEON_ASM1(W, vmovl_high##t, Q, s "xtl2 " r(0) "," q(1)) \
  _NEON_IS(W, vshll_n##t, (D __a, int __count), vshlq_n##w(vmovl##t(__a), __count)) \
  _NEON_IS(W, vshll_high_n##t, (Q __a, int __count), vshlq_n##w(vmovl_high##t(__a), __count)) \
  _NEON_LONG(t, D, Q, W, d, q, r, vaddl, s "addl") _NEON_LONG(t, D, Q, W, d, q, r, vsubl, s "subl") \
  _NEON_LONG(t, D, Q, W, d, q, r, vmull, s "mull") _NEON_LONG(t, D, Q, W, d, q, r, vabdl, s "abdl") \
  _NEON_LONG_INTO(t, D, Q, W, d, q, r, vmlal, s "mlal") _NEON_LONG_INTO(t, D, Q, W, d, q, r, vmlsl, s "mlsl") \
  _NEON_LONG_INTO(t, D, Q, W, d, q, r, vabal, s "abal") \
  _NEON_WIDE(t, D, Q, W, d, q, r, vaddw, s "addw") _NEON_WIDE(t, D, Q, W, d, q, r, vsubw, s "subw") \
  _NEON_ASM1(H, vpaddl##t, D, s "addlp " h(0) "," d(1)) _NEON_ASM1(W, vpaddlq##t, Q, s "addlp " r(0) "," q(1)) \
  _NEON_INTO1(H, vpadal##t, D, s "adalp " h(0) "," d(1)) _NEON_INTO1(W, vpadalq##t, Q, s "adalp " r(0) "," q(1)) \
  _NEON_IS(L, vaddlv##t, (D __a), vaddvq##w(vmovl##t(__a))) \
  _NEON_IS(L, vaddlvq##t, (Q __a), vaddvq##w(vpaddlq##t(__a))) \
  _NEON_NARROW(t, w, D, Q, W, d, r, vmovn, "xtn") _NEON_NARROW(t, w, D, Q, W, d, r, vqmovn, s "qxtn") \
  _NEON_HIGH_HALF(t, w, D, Q, W, d, r, vaddhn, "addhn") _NEON_HIGH_HALF(t, w, D, Q, W, d, r, vraddhn, "raddhn") \
  _NEON_HIGH_HALF(t, w, D, Q, W, d, r, vsubhn, "subhn") _NEON_HIGH_HALF(t, w, D, Q, W, d, r, vrsubhn, "rsubhn") \
  _NEON_SHIFT_NARROW(t, w, D, Q, W, vshrn, vmovn, vshr) _NEON_SHIFT_NARROW(t, w, D, Q, W, vrshrn, vmovn, vrshr) \
  _NEON_SHIFT_NARROW(t, w, D, Q, W, vqshrn, vqmovn, vshr) _NEON_SHIFT_NARROW(t, w, D, Q, W, vqrshrn, vqmovn, vrshr)
#define _NEON_TO_UNSIGNED(t, w, D, Q, W, d, r) \
  _NEON_NARROW(t, w, D, Q, W, d, r, vqmovun, "sqxtun") \
  _NEON_SHIFT_NARROW(t, w, D, Q, W, vqshrun, vqmovun, vshr) \
  _NEON_SHIFT_NARROW(t, w, D, Q, W, vqrshrun, vqmovun, vrshr)
#define _NEON_DOUBLING_LONG(t, D, Q, W, d, q, r) \
  _NEON_LONG(t, D, Q, W, d, q, r, vqdmull, "sqdmull") _NEON_LONG_INTO(t, D, Q, W, d, q, r, vqdmlal, "sqdmlal") \
  _NEON_LONG_INTO(t, D, Q, W, d, q, r, vqdmlsl, "sqdmlsl")
_NEON_WIDTHS(_s8, _s16, "s", int8x8_t, int8x16_t, int16_t, int16x4_t, int16x8_t, _NEON_8b, _NEON_16b, _NEON_4h, _NEON_8h)
_NEON_WIDTHS(_u8, _u16, "u", uint8x8_t, uint8x16_t, uint16_t, uint16x4_t, uint16x8_t, _NEON_8b, _NEON_16b, _NEON_4h, _NEON_8h)
_NEON_WIDTHS(_s16, _s32, "s", int16x4_t, int16x8_t, int32_t, int32x2_t, int32x4_t, _NEON_4h, _NEON_8h, _NEON_2s, _NEON_4s)
_NEON_WIDTHS(_u16, _u32, "u", uint16x4_t, uint16x8_t, uint32_t, uint32x2_t, uint32x4_t, _NEON_4h, _NEON_8h, _NEON_2s, _NEON_4s)
_NEON_WIDTHS(_s32, _s64, "s", int32x2_t, int32x4_t, int64_t, int64x1_t, int64x2_t, _NEON_2s, _NEON_4s, _NEON_1d, _NEON_2d)
_NEON_WIDTHS(_u32, _u64, "u", uint32x2_t, uint32x4_t, uint64_t, uint64x1_t, uint64x2_t, _NEON_2s, _NEON_4s, _NEON_1d, _NEON_2d)
_NEON_TO_UNSIGNED(_u8, _s16, uint8x8_t, uint8x16_t, int16x8_t, _NEON_8b, _NEON_8h)
_NEON_TO_UNSIGNED(_u16, _s32, uint16x4_t, uint16x8_t, int32x4_t, _NEON_4h, _NEON_4s)
_NEON_TO_UNSIGNED(_u32, _s64, uint32x2_t, uint32x4_t, int64x2_t, _NEON_2s, _NEON_2d)
_NEON_DOUBLING_LONG(_s16, int16x4_t, int16x8_t, int32x4_t, _NEON_4h, _NEON_8h, _NEON_4s)
_NEON_DOUBLING_LONG(_s32, int32x2_t, int32x4_t, int64x2_t, _NEON_2s, _NEON_4s, _NEON_2d)
_NEON_LONG(_p8, poly8x8_t, poly8x16_t, poly16x8_t, _NEON_8b, _NEON_16b, _NEON_8h, vmull, "pmull")

/* ---- Products whose last factor is a scalar, or a lane. V is that factor as a whole vector, and `dup` makes it. */
#define _NEON_TIMES(T, V, name, t, dup, L, D, Q) \
  _NEON_IS(T, name##_n##t, (V __a, L __b), name##t(__a, dup##t(__b))) \
  _NEON_IS(T, name##_lane##t, (V __a, D __b, int __lane), name##_n##t(__a, __b[__lane])) \
  _NEON_IS(T, name##_laneq##t, (V __a, Q __b, int __lane), name##_n##t(__a, __b[__lane]))
#define _NEON_PLUS_TIMES(T, V, name, t, dup, L, D, Q) \
  _NEON_IS(T, name##_n##t, (T __r, V __a, L __b), name##t(__r, __a, dup##t(__b))) \
  _NEON_IS(T, name##_lane##t, (T __r, V __a, D __b, int __lane), name##_n##t(__r, __a, __b[__lane])) \
  _NEON_IS(T, name##_laneq##t, (T __r, V __a, Q __b, int __lane), name##_n##t(__r, __a, __b[__lane]))
#define _NEON_SAME(F, name, t, L, D, Q) F(D, D, name, t, vdup_n, L, D, Q) F(Q, Q, name##q, t, vdupq_n, L, D, Q)
#define _NEON_WIDER(F, name, t, L, D, Q, W) \
  F(W, D, name, t, vdup_n, L, D, Q) F(W, Q, name##_high, t, vdupq_n, L, D, Q)
#define _NEON_PRODUCTS(t, L, D, Q) \
  _NEON_SAME(_NEON_TIMES, vmul, t, L, D, Q) _NEON_SAME(_NEON_PLUS_TIMES, vmla, t, L, D, Q) \
  _NEON_SAME(_NEON_PLUS_TIMES, vmls, t, L, D, Q)
#define _NEON_INTEGER_PRODUCTS(t, L, D, Q, W) \
  _NEON_PRODUCTS(t, L, D, Q) _NEON_WIDER(_NEON_TIMES, vmull, t, L, D, Q, W) \
  _NEON_WIDER(_NEON_PLUS_TIMES, vmlal, t, L, D, Q, W) _NEON_WIDER(_NEON_PLUS_TIMES, vmlsl, t, L, D, Q, W)
#define _NEON_SIGNED_PRODUCTS(t, L, D, Q, W) \
  _NEON_INTEGER_PRODUCTS(t, L, D, Q, W) _NEON_SAME(_NEON_TIMES, vqdmulh, t, L, D, Q) \
  _NEON_SAME(_NEON_TIMES, vqrdmulh, t, L, D, Q) _NEON_WIDER(_NEON_TIMES, vqdmull, t, L, D, Q, W) \
  _NEON_WIDER(_NEON_PLUS_TIMES, vqdmlal, t, L, D, Q, W) _NEON_WIDER(_NEON_PLUS_TIMES, vqdmlsl, t, L, D, Q, W)
_NEON_SIGNED_PRODUCTS(_s16, int16_t, int16x4_t, int16x8_t, int32x4_t)
_NEON_SIGNED_PRODUCTS(_s32, int32_t, int32x2_t, int32x4_t, int64x2_t)
_NEON_INTEGER_PRODUCTS(_u16, uint16_t, uint16x4_t, uint16x8_t, uint32x4_t)
_NEON_INTEGER_PRODUCTS(_u32, uint32_t, uint32x2_t, uint32x4_t, uint64x2_t)
_NEON_PRODUCTS(_f32, float32_t, float32x2_t, float32x4_t)
_NEON_SAME(_NEON_PLUS_TIMES, vfma, _f32, float32_t, float32x2_t, float32x4_t)
_NEON_SAME(_NEON_PLUS_TIMES, vfms, _f32, float32_t, float32x2_t, float32x4_t)
_NEON_SAME(_NEON_TIMES, vmul, _f64, float64_t, float64x1_t, float64x2_t)
_NEON_PLUS_TIMES(float64x2_t, float64x2_t, vfmaq, _f64, vdupq_n, float64_t, float64x1_t, float64x2_t)
_NEON_PLUS_TIMES(float64x2_t, float64x2_t, vfmsq, _f64, vdupq_n, float64_t, float64x1_t, float64x2_t)

#endif
