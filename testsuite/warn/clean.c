// options: -fsyntax-only -Wall -Wextra -Wshadow -Werror -O2
// Idioms that look like mistakes and are none.
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOTHING
#define VALUE_OF(x) (x)
enum side { LEFT, RIGHT };
struct pair { int x, y; unsigned flag : 1; };
static const char version[] = "1";
static inline int spare(void) { return 0; }
struct { double sum; int count; } totals = {0};
struct pair zero = {0}, partly = {.y = 1};

int asserts(int n) { if (n) return 1; assert(0 && "unreachable"); }
int exits(int n) { if (n) return 1; exit(1); }
int loops(int n) { for (;;) { if (n--) return n; } }
int jumps(int n) { again: if (n--) goto again; return n; }
int chooses(int n) { switch (n) { case 0: return 1; default: abort(); } }

int idioms(int n, unsigned u, unsigned char byte, size_t size, enum side side, struct pair *pair) {
  int previous, filled, itself = itself, unused;
  (void)unused;
  for (int i = 0; i < n; i++) { if (i) n += previous; previous = i; }
  if (sscanf("1", "%d", &filled) != 1 || filled) NOTHING;
  if ((n = pair->x)) VALUE_OF(n);
  if (byte < u || size > 3 || (n & 7) < u || pair->flag < u || (n > 0) == u || side < u) return 0;
  n += sizeof(long) > 8 ? 1L << 70 : 0;
  byte = ~0x0F;
  switch (n) {
    case 0:
    case 1: n++;
      /* fall through */
    case 2: n++;
      __attribute__((fallthrough));
    case 3: n++;
    default: break;
  }
  return printf("%zu %" PRIu64 " %-*.*s %hhu %u%% %p\n", size, (uint64_t)u, n, n, "", byte, side, (void *)pair);
}
