// A label's address tells where the code is, so each inlined copy has its own.
static inline __attribute__((always_inline)) void *here(void) {
  return ({ __label__ now; now: &&now; });
}

static inline int stays_whole(void) {
  static void *const kept = &&only;
  void *volatile seen = &&only;
only:
  return seen == kept;
}

__attribute__((noinline)) static void *first(void) { return here(); }
__attribute__((noinline)) static void *second(void) { return here(); }

int main(void) { return !(first() != second() && first() == first() && stays_whole() && stays_whole()); }
