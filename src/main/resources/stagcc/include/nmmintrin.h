/* The SSE4.2 intrinsics are with those of SSE4.1. */
#include <smmintrin.h>
