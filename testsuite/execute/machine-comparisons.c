// Each comparison gives one answer as a branch, as a value and as a choice, NaNs included.
#include <stdio.h>

static int failures;
static volatile int taken;

#define USES(name, T, test)                                                             \
  __attribute__((noinline)) static int name##_branch(T a, T b) {                        \
    if (test) return taken = 1;                                                         \
    return 0;                                                                           \
  }                                                                                     \
  __attribute__((noinline)) static int name##_unless(T a, T b) {                        \
    if (!(test)) return taken = 0;                                                      \
    return 1;                                                                           \
  }                                                                                     \
  __attribute__((noinline)) static int name##_value(T a, T b) { return test; }          \
  __attribute__((noinline)) static long name##_choice(T a, T b, long x, long y) {       \
    return test ? x : y;                                                                \
  }                                                                                     \
  __attribute__((noinline)) static double name##_real(T a, T b, double x, double y) {   \
    return test ? x : y;                                                                \
  }                                                                                     \
  __attribute__((noinline)) static float name##_or_zero(T a, T b, float x) {            \
    return test ? x : 0;                                                                \
  }

// The orders are less, equal, greater and unordered.
#define REAL(X, p, T)                                                                   \
  X(p##lt, T, a < b, "1000") X(p##le, T, a <= b, "1100") X(p##gt, T, a > b, "0010")     \
  X(p##ge, T, a >= b, "0110") X(p##eq, T, a == b, "0100") X(p##ne, T, a != b, "1011")   \
  X(p##unge, T, !(a < b), "0111") X(p##ungt, T, !(a <= b), "0011")                      \
  X(p##unle, T, !(a > b), "1101") X(p##unlt, T, !(a >= b), "1001")                      \
  X(p##un, T, __builtin_isunordered(a, b), "0001")                                      \
  X(p##ltgt, T, __builtin_islessgreater(a, b), "1010")                                  \
  X(p##uneq, T, !__builtin_islessgreater(a, b), "0101")
#define WHOLE(X, p, T)                                                                  \
  X(p##lt, T, a < b, "100") X(p##le, T, a <= b, "110") X(p##gt, T, a > b, "001")        \
  X(p##ge, T, a >= b, "011") X(p##eq, T, a == b, "010") X(p##ne, T, a != b, "101")      \
  X(p##lt5, T, a < 5, "100") X(p##ge5, T, 5 <= a, "011") X(p##bit, T, (a & 2) != 0, "101") \
  X(p##mask, T, (a & b) == 4, "001") X(p##shifted, T, (int)(b >> a & 1), "100")
#define ALL(X)                                                                          \
  REAL(X, f, float) REAL(X, d, double) REAL(X, l, long double)                          \
  WHOLE(X, i, int) WHOLE(X, u, unsigned) WHOLE(X, q, long) WHOLE(X, c, unsigned char)

#define DEFINE(name, T, test, answers) USES(name, T, test)
ALL(DEFINE)

#define RUN(name, T, test, answers)                                                     \
  for (volatile int i = 0; answers[i]; i++) {                                           \
    volatile T a = i < 3 ? (T)lefts[i] : (T)nan, b = 5;                                 \
    int want = answers[i] - '0';                                                        \
    if (name##_branch(a, b) != want || name##_unless(a, b) != want ||                   \
        name##_value(a, b) != want || name##_choice(a, b, one, zero) != want ||         \
        name##_real(a, b, one, zero) != want || name##_or_zero(a, b, one) != want)      \
      failures += printf("%s, order %d\n", #name, i);                                   \
  }

int main(void) {
  static const int lefts[] = {2, 5, 6};
  volatile double nan = __builtin_nan("");
  volatile long one = 1, zero = 0;
  ALL(RUN)
  return failures != 0;
}
