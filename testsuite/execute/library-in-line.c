// options: -lm
// What the optimizer computes in line is what the library computes.
#include <assert.h>
#include <math.h>
#include <string.h>

#define SIGN(x) (((x) > 0) - ((x) < 0))
#define UNSEEN(function) (*(__typeof__(function) *volatile *)&(__typeof__(function) *){function})
#define ROUNDS(type, function, x) assert((type)function(x) == (type)UNSEEN(function)(x))
#define SAME(function, ...)                                                          \
  do {                                                                               \
    double ours = function(__VA_ARGS__), theirs = UNSEEN(function)(__VA_ARGS__);     \
    assert(ours == theirs || (isnan(ours) && isnan(theirs)));                        \
  } while (0)
#define ORDERS(function, ...) assert(SIGN(function(__VA_ARGS__)) == SIGN(UNSEEN(function)(__VA_ARGS__)))

static volatile double numbers[] = {
    0, 0.25, 0.49999999999999994, 0.49999997f, 0.5, 1, 1.5, 2.5, 8388609, 2147483000.5, 4503599627370497, 1e18,
    1e-200, 1e200, INFINITY, NAN};
static const char *volatile strings[] = {"", "a", "ab", "abc", "abd", "b", "while", "whilst", "w", "\xff", "a\x80"};

int main(void) {
  for (int i = 0; i < 32; i++) {
    double x = i & 1 ? -numbers[i / 2] : numbers[i / 2];
    float f = x;
    if (fabs(x) < 2147483001) {
      ROUNDS(int, floor, x), ROUNDS(int, ceil, x), ROUNDS(int, round, x), ROUNDS(int, trunc, x);
      ROUNDS(int, floorf, f), ROUNDS(int, ceilf, f), ROUNDS(int, roundf, f);
    }
    if (fabs(x) <= 1e18) ROUNDS(long, floor, x), ROUNDS(long, ceil, x), ROUNDS(long, round, x), ROUNDS(long, floorf, f);
    if (i / 2 < 2 || i / 2 > 11) SAME(pow, x, 2);
    SAME(fmax, 1, x);
    SAME(fminf, f, 1);
    for (int j = 0; j < 16; j++) {
      double y = numbers[j];
      SAME(fmin, x, y);
      SAME(fmaxf, y, f);
    }
  }
  for (int i = 0; i < 11; i++) {
    const char *s = strings[i];
    ORDERS(strcmp, s, ""), ORDERS(strcmp, s, "a"), ORDERS(strcmp, "ab", s), ORDERS(strcmp, s, "abc");
    ORDERS(strcmp, "while", s), ORDERS(strcmp, s, "\xff"), ORDERS(strcmp, s, "a\0b");
    ORDERS(strncmp, s, "abc", 2), ORDERS(strncmp, "a", s, 3), ORDERS(strncmp, s, "while", 4), ORDERS(strncmp, s, "b", 0);
  }
}
