// options: --target=arm64-apple-macos -nostdinc -S -o /dev/null
static void (*choose(void))(void) { return 0; }
void f(void) __attribute__((ifunc("choose"))); // error: not supported
