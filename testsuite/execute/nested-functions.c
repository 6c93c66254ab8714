#include <assert.h>
#include <string.h>

static int outer(int depth) {
  int total = depth, cells[3] = {1, 2, 3};
  void add(int amount) { total += amount; }
  int walk(int n) {
    int own = n;
    int deeper(void) { add(cells[own]); return walk(own - 1) + own; }
    return n < 0 ? 0 : deeper();
  }
  const char *name(void) { return __func__; }
  int below = depth ? outer(depth - 1) : 0;
  assert(walk(2) == 3 && !strcmp(name(), "name") && !strcmp(__func__, "outer"));
  return total + below;
}

int main(void) {
  int add(int a, int b) { return a + b; }
  assert(outer(2) == add(8, 7 + 6));
}
