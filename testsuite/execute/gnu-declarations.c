// options: -w
#include <assert.h>
#include <limits.h>
#include <stddef.h>
#include <string.h>

typedef int T;
struct shadows { int a, T; };
#pragma pack(push, 2)
struct two { char c; long l; int bits : 20, more : 20; };
#pragma pack(pop)
#define PACKED(declaration) _Pragma("pack(push, 1)") declaration _Pragma("pack(pop)")
PACKED(struct one { char c; int i; };)
struct loose { char c; int i; };
_Static_assert(sizeof(struct two) == 16 && sizeof(struct one) == 5 && sizeof(struct loose) == 8, "");
struct vast { char bytes[1L << 62]; int flag : 3, last; };
_Static_assert(offsetof(struct vast, last) == (1L << 62) + 4, "");

struct { char name[6]; int n[3]; } patched = {"hello", .name[1] = 'a', .n[1 ... 2] = 7};
struct { int n; short tail[]; } flexible = {2, {5, 6}};
static const int base = 40;
static int derived = base + "012"[2] - '0';

typedef union { int *number; char *text; } either __attribute__((transparent_union));
static int peek(either e) { return *e.text; }
static int old(c, f) char c; float f; { return c + f; }

int main(void) {
  int x, T = 3, calls = 0;
  int same[4] = {[0 ... 3] = ++calls};
  assert(T == 3 && calls == 1 && same[3] == 1);
  assert(!strcmp(patched.name, "hallo") && patched.n[2] == 7 && flexible.tail[1] == 6);
  assert(derived == 42 && peek("a") == 'a' && old(257, 2.5) == 3);
  struct { unsigned long wide : 40; } field = {1ul << 39};
  assert(field.wide + field.wide == 0);
  __auto_type chosen = calls-- ?: 9;
  assert(chosen == 1 && ({ __label__ out; goto out; out: calls; }) == 0);
}
