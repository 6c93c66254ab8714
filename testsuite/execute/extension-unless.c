// options: --extend=Unless.g4
#include <assert.h>
#include <stddef.h>

typedef size_t count;

int main(void) {
  count n = 0;
  unless (n > 0) n += 1;
  unless (n == 1 || n == 2) n += 100;
  if (n == 0) unless (n) n = 50; else n += 2;
  unless (0) unless (0) { count twice = 2 * n; n = twice; }
  assert(n == 6);
}
