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

/* Knuth's "man or boy" test keeps hundreds of trampolines alive at once. */
typedef int Thunk(void);
static int man(int k, Thunk *x1, Thunk *x2, Thunk *x3, Thunk *x4, Thunk *x5) {
  int boy(void) { return man(--k, boy, x1, x2, x3, x4); }
  return k <= 0 ? x4() + x5() : boy();
}

struct wide { long words[5]; };

static long passes(long base) {
  struct wide (*volatile pointer)(long, long, long, long, long, long, long, long, long, double);
  struct wide sum(long a, long b, long c, long d, long e, long f, long g, long h, long i, double j) {
    return (struct wide){.words[4] = base + a + b + c + d + e + f + g + h + i + j};
  }
  pointer = sum;
  return pointer(1, 2, 3, 4, 5, 6, 7, 8, 9, 10).words[4];
}

static int mutual(int n) {
  auto int odd(int);
  int calls = 0;
  int even(int m) { calls++; return !m || odd(m - 1); }
  int odd(int m) { calls++; return m && even(m - 1); }
  return even(n) ? calls : -calls;
}

static int varying(int n) {
  typedef char Row[n];
  Row rows[2];
  int size(char more[][n + 1]) {
    int inner(void) { return sizeof *more; }
    rows[1][n - 1] = 7;
    return sizeof(Row) + inner();
  }
  return size(0) + rows[1][n - 1];
}

static void each(int count, void (*visit)(int)) {
  for (int i = 0; i < count; i++) visit(i);
}

static int search(int wanted) {
  __label__ found;
  int steps = 0;
  void visit(int i) {
    void check(void) { if (i == wanted) goto found; }
    check();
    steps += 2;
  }
  steps++;
  each(10, visit);
  return -1;
found:
  return steps;
}

static void *buffer[5];
__attribute__((noinline)) static void leave(int depth) {
  int zero(void) { return depth; }
  Thunk *volatile abandoned = zero;
  if (!abandoned()) __builtin_longjmp(buffer, 1);
}

static int retries(void) {
  int count = 0;
  __builtin_setjmp(buffer);
  if (++count < 10000) leave(0);
  return count;
}

int main(void) {
  int one(void) { return 1; }
  int minus_one(void) { return -1; }
  int zero(void) { return 0; }
  assert(man(13, one, minus_one, minus_one, one, zero) == -642);
  assert(passes(100) == 155 && mutual(4) == 5 && mutual(3) == -4 && varying(3) == 14);
  assert(search(3) == 7 && search(10) == -1 && retries() == 10000);
  int add(int a, int b) { return a + b; }
  assert(outer(2) == add(8, 7 + 6));
}
