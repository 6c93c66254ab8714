// options: -E -P
// One directive is evaluated afresh when its macros have changed.
#ifndef LEVEL
#define LEVEL 1
#include "same-condition-again.c"
#undef LEVEL
#define LEVEL 2
#include "same-condition-again.c"
#include "same-condition-again.c"
#elif LEVEL > 1
high
#else
low
#endif
// check: low
// check: high
// check: high
