// options: -O2 -S
void never(void) __attribute__((error("the size is wrong")));
void risky(void) __attribute__((warning("think again")));
void same_symbol(void) __asm__("risky");

static inline void check(int size) {
  if (size != 4) never();  // error: call to 'never', which has the attribute 'error': the size is wrong
}
void right(void) { check(4); same_symbol(); }
void wrong(void) { check(5); }
void warned(void) { risky(); }  // warning: think again
