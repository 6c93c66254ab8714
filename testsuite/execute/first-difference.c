// Searches for the first byte that differs, with a bound that lies beyond the end of memory.
#include <assert.h>
#include <stddef.h>
#include <string.h>

void *mmap(void *, size_t, int, int, int, long);
int mprotect(void *, size_t, int);
enum { PAGE = 1 << 16, READ_WRITE = 3, PRIVATE = 2 };
#ifdef __APPLE__
enum { ANONYMOUS = 0x1000 };
#else
enum { ANONYMOUS = 0x20 };
#endif

__attribute__((noinline)) static int agree(const char *a, const char *b, int limit) {
  int length = 0;
  while (length < limit && a[length] == b[length]) length++;
  return length;
}

__attribute__((noinline)) static int order(const unsigned char *a, const unsigned char *b, size_t n) {
  for (; n > 0; n--, a++, b++)
    if (*a != *b) return *a - *b;
  return 0;
}

int main(void) {
  char *memory = mmap(0, 2 * PAGE, READ_WRITE, PRIVATE | ANONYMOUS, -1, 0);
  assert(mprotect(memory + PAGE, PAGE, 0) == 0);
  char other[64];
  memset(other, 'x', sizeof other);
  memset(memory, 'x', PAGE);
  for (int same = 0; same < 40; same++)
    for (int after = 1; after < 10; after++) {
      char *text = memory + PAGE - after - same;
      text[same] = 'x' + 128;
      for (int limit = 0; limit < 64; limit++) {
        assert(agree(text, other, limit) == (limit < same ? limit : same));
        assert(agree(other, text, limit) == (limit < same ? limit : same));
        assert(order((unsigned char *)text, (unsigned char *)other, limit) == (limit > same ? 128 : 0));
      }
      text[same] = 'x';
    }
}
