/* The vector intrinsics, and those for bits and the time-stamp counter. */
#ifndef _STAGCC_X86INTRIN_H
#define _STAGCC_X86INTRIN_H

#include <immintrin.h>

_STAGCC_INTRINSIC unsigned long long __rdtsc(void) {
  unsigned __low, __high;
  __asm__ __volatile__("rdtsc" : "=a"(__low), "=d"(__high));
  return (unsigned long long)__high << 32 | __low;
}

_STAGCC_INTRINSIC unsigned _rotl(unsigned __x, int __n) { return __x << (__n & 31) | __x >> (-__n & 31); }
_STAGCC_INTRINSIC unsigned _rotr(unsigned __x, int __n) { return _rotl(__x, -__n); }
_STAGCC_INTRINSIC unsigned long _lrotl(unsigned long __x, int __n) { return __x << (__n & 63) | __x >> (-__n & 63); }
_STAGCC_INTRINSIC unsigned long _lrotr(unsigned long __x, int __n) { return _lrotl(__x, -__n); }
_STAGCC_INTRINSIC int _bit_scan_forward(int __x) { return __builtin_ctz((unsigned)__x); }
_STAGCC_INTRINSIC int _bit_scan_reverse(int __x) { return 31 - __builtin_clz((unsigned)__x); }
_STAGCC_INTRINSIC int _bswap(int __x) { return (int)__builtin_bswap32((unsigned)__x); }
_STAGCC_INTRINSIC long long _bswap64(long long __x) { return (long long)__builtin_bswap64((unsigned long long)__x); }
#define _rdtsc __rdtsc

#endif
