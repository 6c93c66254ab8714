/* A dylib with a thread-local, a constructor, a weak definition and a callback. */
#include <stdio.h>

_Thread_local int shared_count = 40;
int table[400] = {[300] = 7};
static int started;

__attribute__((constructor)) static void start(void) { started = 1; }
__attribute__((weak)) int flavour(void) { return 1; }
__attribute__((visibility("hidden"))) int secret(void) { return started; }

int apply(int (*function)(int), int value) { return function(value) + secret() + flavour(); }
