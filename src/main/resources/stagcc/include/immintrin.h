/* All the intrinsics that stagcc has: SSE to 4.2, AES, SHA, AVX, AVX2, FMA, and those for bits. */
#include <avx2intrin.h>
#include <bmiintrin.h>
#include <wmmintrin.h>
