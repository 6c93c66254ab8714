#include <assert.h>
#include <stdarg.h>
#include <stddef.h>

static int last(int n, ...) {
  va_list list;
  va_start(list, n);
  struct { char bytes[n]; } copy;
  copy = va_arg(list, typeof(copy));
  va_end(list);
  return copy.bytes[n - 1];
}

static void check(int n) {
  struct message {
    short kind;
    char text[n];
    unsigned urgent : 1, retries : 7;
    long stamps[n];
    struct { char mark; };
  } a = {}, b[2];
  union either { int whole; char bytes[n + 2]; };
  struct { char bytes[n]; } plain;
  int length = n++;

  assert(offsetof(struct message, stamps) % 8 == 0 && offsetof(struct message, stamps) >= length + 3u);
  assert(sizeof a == offsetof(struct message, stamps[length]) + 8 && sizeof b == 2 * sizeof a);
  assert(sizeof(union either) == (length + 5u) / 4 * 4 && sizeof plain == length);
  a.text[length - 1] = 'x';
  a.retries = 100;
  a.stamps[length - 1] = -1;
  a.mark = 'm';
  b[1] = length ? a : b[0];
  assert(b[1].text[length - 1] == 'x' && b[1].retries == 100 && !b[1].urgent && !b[1].kind);
  assert((b + 1)->stamps[length - 1] == -1 && ({ b[1]; }).mark == 'm');
  plain.bytes[length - 1] = 9;
  assert(last(length, plain) == 9);
}

int main(void) {
  for (int n = 1; n < 20; n += 3) check(n);
}
