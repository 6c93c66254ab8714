// Every lane-wise operation on every 128-bit vector agrees with the scalar one.
#include <stdio.h>
#include <string.h>

static int failures;
static unsigned long long state = 88172645463325252ull;

static unsigned long long next(void) {
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}

#define LANES(v) (int)(sizeof(v) / sizeof(v[0]))
#define CHECK(vector, scalar)                                \
  do {                                                       \
    __auto_type r = (vector);                                \
    for (int i = 0; i < LANES(r); i++)                       \
      if (r[i] != (__typeof__(r[0]))(scalar)) {              \
        printf("%s: %s, lane %d\n", __func__, #vector, i);   \
        failures++;                                          \
      }                                                      \
  } while (0)

#define COMMON(T)                                            \
  CHECK(a + b, a[i] + b[i]);                                 \
  CHECK(a - b, a[i] - b[i]);                                 \
  CHECK(a * b, (W)a[i] * b[i]);                              \
  CHECK(-a, -a[i]);                                          \
  CHECK(a + s, a[i] + s);                                    \
  CHECK(a == b, -(a[i] == b[i]));                            \
  CHECK(a != b, -(a[i] != b[i]));                            \
  CHECK(a < b, -(a[i] < b[i]));                              \
  CHECK(a >= b, -(a[i] >= b[i]));                            \
  CHECK(({ V c = a; c[0] = s; c; }), i == 0 ? s : a[i]);     \
  CHECK(({ V c = a; c[1] = s; c; }), i == 1 ? s : a[i]);     \
  CHECK(({ V c = a; c[LANES(a) - 1] = b[1]; c; }), i == LANES(a) - 1 ? b[1] : a[i]);

#define DEFINE(name, T, Wide, more)                          \
  typedef T name##_vector __attribute__((vector_size(16)));  \
  __attribute__((noinline)) static void name##_check(name##_vector a, name##_vector b, T s, int n) { \
    typedef name##_vector V;                                 \
    typedef Wide W;                                          \
    COMMON(T) more                                           \
  }                                                          \
  static void name(void) {                                   \
    name##_vector a, b;                                      \
    for (int i = 0; i < LANES(a); i++) {                     \
      a[i] = (T)((int)next() >> 2);                          \
      b[i] = next() % 4 ? (T)((int)next() >> 2) : a[i];      \
    }                                                        \
    name##_check(a, b, (T)(next() % 50), next() % 8);        \
  }

#define INTEGER                                              \
  CHECK(a & ~b, a[i] & ~b[i]);                               \
  CHECK(a | b, a[i] | b[i]);                                 \
  CHECK(a ^ b, a[i] ^ b[i]);                                 \
  CHECK(a << 3, (W)a[i] << 3);                               \
  CHECK(a >> 3, a[i] >> 3);                                  \
  CHECK(a << n, (W)a[i] << n);                               \
  CHECK(a >> n, a[i] >> n);

#define FOUR(...)                                            \
  CHECK(__builtin_shufflevector(a, b, __VA_ARGS__), ({ int at = (int[]){__VA_ARGS__}[i]; at < LANES(a) ? a[at] : b[at - LANES(a)]; }));
#define SHUFFLES_OF_4                                        \
  FOUR(3, 2, 1, 0) FOUR(0, 4, 1, 5) FOUR(6, 2, 7, 3) FOUR(0, 2, 4, 6) FOUR(1, 3, 5, 7) FOUR(7, 0, 2, 5) FOUR(4, 4, 4, 4) FOUR(0, 0, 1, 1)
#define SHUFFLES_OF_2 FOUR(1, 0) FOUR(0, 2) FOUR(3, 1) FOUR(1, 2) FOUR(3, 3)

DEFINE(i8, signed char, unsigned, INTEGER)
DEFINE(u8, unsigned char, unsigned, INTEGER)
DEFINE(i16, short, unsigned, INTEGER FOUR(0, 8, 1, 9, 2, 10, 3, 11) FOUR(7, 15, 3, 3, 8, 1, 0, 12))
DEFINE(u16, unsigned short, unsigned, INTEGER)
DEFINE(i32, int, unsigned, INTEGER SHUFFLES_OF_4)
DEFINE(u32, unsigned, unsigned, INTEGER)
DEFINE(i64, long long, unsigned long long, INTEGER SHUFFLES_OF_2)
DEFINE(u64, unsigned long long, unsigned long long, INTEGER)
DEFINE(f32, float, float, CHECK(a / (s + 1), a[i] / (s + 1)); SHUFFLES_OF_4)
DEFINE(f64, double, double, CHECK(a / (s + 1), a[i] / (s + 1)); SHUFFLES_OF_2)

// Loops that widen and narrow, which the vectorizer takes.
#define CONVERT(name, From, To)                                               \
  __attribute__((noinline)) static void name##_loop(To *restrict to, From *restrict from, int n) { \
    for (int i = 0; i < n; i++) to[i] = (To)from[i];                          \
  }                                                                           \
  static void name(void) {                                                    \
    From from[37];                                                            \
    To to[37];                                                                \
    for (volatile int i = 0; i < 37; i++) from[i] = (From)((int)next() >> 2); \
    name##_loop(to, from, 37);                                                \
    for (volatile int i = 0; i < 37; i++)                                     \
      if (to[i] != (To)from[i]) failures += printf("%s %d\n", #name, i);      \
  }
#define CONVERSIONS(X)                                                                   \
  X(c0, signed char, short) X(c1, unsigned char, int) X(c2, short, long) X(c3, unsigned, long) \
  X(c4, long, int) X(c5, int, short) X(c6, short, char) X(c7, float, double) X(c8, double, float) \
  X(c9, int, float) X(c10, float, int) X(c11, int, double) X(c12, unsigned short, float)
CONVERSIONS(CONVERT)

int main(void) {
  for (int round = 0; round < 20 && !failures; round++) {
    i8(), u8(), i16(), u16(), i32(), u32(), i64(), u64(), f32(), f64();
#define CALL(name, From, To) name();
    CONVERSIONS(CALL)
  }
  return failures != 0;
}
