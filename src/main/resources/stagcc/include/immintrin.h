/* All the vector intrinsics that stagcc has: SSE and SSE2. */
#include <emmintrin.h>
