/* Every way out of a block runs its cleanups, innermost first, and frees its arrays. */
#include <assert.h>
#include <string.h>

static char trace[32];

static void note(char *c) { strncat(trace, c, 1); }

#define GUARD(name) __attribute__((cleanup(note))) char name = #name[0]

static int leave(int how) {
  GUARD(a);
  for (int i = 0; i < 2; i++) {
    GUARD(b);
    {
      GUARD(c);
      if (how == 0) continue;
      if (how == 1) break;
      if (how == 2) goto out;
      if (how == 3) return strlen(trace);
    }
  }
out:
  return ({ GUARD(d); 9; });
}

static int check(int how, const char *expected) {
  memset(trace, 0, sizeof trace);
  int result = leave(how);
  assert(strcmp(trace, expected) == 0);
  return result;
}

static void jump_back(int count) {
  int rounds = 0;
again:;
  volatile char big[count << 16];
  big[0] = 1;
  if (++rounds < 1000) goto again;
}

int main(int count, char **words) {
  assert(check(0, "cbcbda") == 9 && check(1, "cbda") == 9 && check(2, "cbda") == 9 && check(3, "cba") == 0);
  jump_back(count);

  char *kept;
  {
    char inner[count + 100];
    kept = strcpy(__builtin_alloca(8), strcpy(inner, "kept"));
  }
  char later[count + 1000];
  memset(later, 1, sizeof later);
  assert(strcmp(kept, "kept") == 0 && later[count]);
}
