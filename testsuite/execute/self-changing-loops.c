// Loops whose stores do reach the bounds and the pointers that they reload.
#include <assert.h>
#include <stddef.h>
#include <string.h>

struct buffer { unsigned char *bytes; size_t length; unsigned char room[64]; };

__attribute__((noinline)) static void fill(struct buffer *b, int with) {
  for (size_t i = 0; i < b->length; i++) b->bytes[i] = with;
}

__attribute__((noinline)) static int count_down(int *a, const int *bound) {
  int i = 0;
  for (; i < *bound; i++) a[i] -= 10;
  return i;
}

__attribute__((noinline)) static void spread(int *a, const int *from, int n) {
  for (int i = n; i > 0; i--) a[i] += *from;
}

// Nothing may be written where the condition fails: these letters are read-only.
__attribute__((noinline)) static void upper(char *s, int n) {
  for (int i = 0; i < n; i++)
    if (s[i] >= 'a' && s[i] <= 'z') s[i] -= 32;
}

int main(void) {
  struct buffer b = {b.room, 63};
  fill(&b, 7);
  assert(b.room[0] == 7 && b.room[62] == 7 && b.room[63] == 0);
  b.bytes = (unsigned char *)&b.length;
  fill(&b, 0);
  assert(b.length == 0 && b.room[0] == 7);
  b.length = -1;
  fill(&b, 0);
  assert(b.length == 0 && b.room[0] == 7);

  for (int at = 0; at < 60; at++) {
    int a[60] = {0};
    a[at] = 50;
    assert(count_down(a, &a[at]) == (at < 40 ? 40 : at < 50 ? at + 1 : 50));
    memset(a, 0, sizeof a);
    a[at] = 1;
    spread(a, &a[at], 50);
    assert(a[1] == (at == 0 || at > 50 ? 1 : 2) && a[50] == (at == 50 ? 2 : 1));
  }

  upper("NONE OF THESE LETTERS IS SMALL, SO NONE CHANGES", 47);
  char text[] = "allofthesearesmallandsotheychange, But Here Only Some Do; AND HERE NONE AT ALL.";
  upper(text, sizeof text);
  assert(!strcmp(text, "ALLOFTHESEARESMALLANDSOTHEYCHANGE, BUT HERE ONLY SOME DO; AND HERE NONE AT ALL."));
}
