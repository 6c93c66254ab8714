/* The intrinsics on general registers: BMI 1 and 2, LZCNT, ADX, random numbers and counters. */
#ifndef _STAGCC_BMIINTRIN_H
#define _STAGCC_BMIINTRIN_H

#include <xmmintrin.h>

#define _STAGCC_ON_BITS(Number, name, instruction) \
  _STAGCC_INTRINSIC Number name(Number __a, Number __b) { \
    __asm__(instruction " %2, %1, %0" : "=r"(__a) : "r"(__a), "r"(__b) : "cc"); \
    return __a; \
  }
#define _STAGCC_COUNT(Number, name, instruction) \
  _STAGCC_INTRINSIC Number name(Number __a) { __asm__(instruction " %0, %0" : "+r"(__a) : : "cc"); return __a; }
#define _STAGCC_CARRY(Number, name, instruction) \
  _STAGCC_INTRINSIC unsigned char name(unsigned char __carry, Number __a, Number __b, Number *__result) { \
    __asm__("addb $-1, %0; " instruction " %2, %1; setc %0" : "+&r"(__carry), "+&r"(__a) : "r"(__b) : "cc"); \
    *__result = __a; \
    return __carry; \
  }
#define _STAGCC_RANDOM(Number, name, instruction) \
  _STAGCC_INTRINSIC int name(Number *__result) { \
    unsigned char __valid; \
    __asm__ __volatile__(instruction " %0; setc %1" : "=r"(*__result), "=r"(__valid) : : "cc"); \
    return __valid; \
  }
#define _STAGCC_BITS(bits, Number) \
  _STAGCC_COUNT(Number, _tzcnt_u##bits, "tzcnt") \
  _STAGCC_COUNT(Number, _lzcnt_u##bits, "lzcnt") \
  _STAGCC_INTRINSIC Number _andn_u##bits(Number __a, Number __b) { return ~__a & __b; } \
  _STAGCC_INTRINSIC Number _blsi_u##bits(Number __a) { return __a & -__a; } \
  _STAGCC_INTRINSIC Number _blsr_u##bits(Number __a) { return __a & (__a - 1); } \
  _STAGCC_INTRINSIC Number _blsmsk_u##bits(Number __a) { return __a ^ (__a - 1); } \
  _STAGCC_ON_BITS(Number, _bzhi_u##bits, "bzhi") \
  _STAGCC_ON_BITS(Number, _pdep_u##bits, "pdep") \
  _STAGCC_ON_BITS(Number, _pext_u##bits, "pext") \
  _STAGCC_ON_BITS(Number, __bextr_u##bits, "bextr") \
  _STAGCC_INTRINSIC Number _bextr_u##bits(Number __a, unsigned __start, unsigned __count) { \
    return __bextr_u##bits(__a, (__start & 255) | (__count & 255) << 8); \
  } \
  _STAGCC_CARRY(Number, _addcarry_u##bits, "adc") \
  _STAGCC_CARRY(Number, _addcarryx_u##bits, "adc") \
  _STAGCC_CARRY(Number, _subborrow_u##bits, "sbb") \
  _STAGCC_RANDOM(Number, _rdrand##bits##_step, "rdrand") \
  _STAGCC_RANDOM(Number, _rdseed##bits##_step, "rdseed")
_STAGCC_BITS(32, unsigned)
_STAGCC_BITS(64, unsigned long long)
_STAGCC_RANDOM(unsigned short, _rdrand16_step, "rdrand")
_STAGCC_RANDOM(unsigned short, _rdseed16_step, "rdseed")
_STAGCC_COUNT(unsigned short, _tzcnt_u16, "tzcnt")
_STAGCC_COUNT(unsigned short, __lzcnt16, "lzcnt")
#define __tzcnt_u32 _tzcnt_u32
#define __tzcnt_u64 _tzcnt_u64
#define __andn_u32 _andn_u32
#define __andn_u64 _andn_u64
#define __blsi_u32 _blsi_u32
#define __blsi_u64 _blsi_u64
#define __blsr_u32 _blsr_u32
#define __blsr_u64 _blsr_u64
#define __blsmsk_u32 _blsmsk_u32
#define __blsmsk_u64 _blsmsk_u64
#define __tzcnt_u16 _tzcnt_u16
#define __lzcnt32 _lzcnt_u32
#define __lzcnt64 _lzcnt_u64
#define _popcnt32 __builtin_popcount
#define _popcnt64 __builtin_popcountll

_STAGCC_INTRINSIC unsigned long long _mulx_u64(unsigned long long __a, unsigned long long __b, unsigned long long *__high) {
  __uint128_t __product = (__uint128_t)__a * __b;
  *__high = (unsigned long long)(__product >> 64);
  return (unsigned long long)__product;
}

_STAGCC_INTRINSIC unsigned long long _xgetbv(unsigned __register) {
  unsigned __low, __high;
  __asm__ __volatile__("xgetbv" : "=a"(__low), "=d"(__high) : "c"(__register));
  return (unsigned long long)__high << 32 | __low;
}

_STAGCC_INTRINSIC unsigned long long __rdtscp(unsigned *__processor) {
  unsigned __low, __high;
  __asm__ __volatile__("rdtscp" : "=a"(__low), "=d"(__high), "=c"(*__processor));
  return (unsigned long long)__high << 32 | __low;
}
#define __rdtsc __builtin_ia32_rdtsc
#define _rdtscp __rdtscp
#define __pause _mm_pause
#define _rdtsc __builtin_ia32_rdtsc

_STAGCC_INTRINSIC unsigned _rotl(unsigned __x, int __n) { return __x << (__n & 31) | __x >> (-__n & 31); }
_STAGCC_INTRINSIC unsigned _rotr(unsigned __x, int __n) { return _rotl(__x, -__n); }
_STAGCC_INTRINSIC unsigned long _lrotl(unsigned long __x, int __n) { return __x << (__n & 63) | __x >> (-__n & 63); }
_STAGCC_INTRINSIC unsigned long _lrotr(unsigned long __x, int __n) { return _lrotl(__x, -__n); }
_STAGCC_INTRINSIC int _bit_scan_forward(int __x) { return __builtin_ctz((unsigned)__x); }
_STAGCC_INTRINSIC int _bit_scan_reverse(int __x) { return 31 - __builtin_clz((unsigned)__x); }
_STAGCC_INTRINSIC int _bswap(int __x) { return (int)__builtin_bswap32((unsigned)__x); }
_STAGCC_INTRINSIC long long _bswap64(long long __x) { return (long long)__builtin_bswap64((unsigned long long)__x); }
#define __rold _rotl
#define __rord _rotr
#define __rolq _lrotl
#define __rorq _lrotr
#define __bsfd _bit_scan_forward
#define __bsrd _bit_scan_reverse
#define __bswapd _bswap
#define __bswapq _bswap64
#define __popcntd _popcnt32
#define __popcntq _popcnt64

#endif
