/* Nests whose outer loops can be vectorized, and some that cannot, against the same code on volatiles. */
#include <stdlib.h>
#include <string.h>

enum { N = 43, TAPS = 21 };

#define KERNELS(PREFIX, T, Q)                                                      \
  static Q T PREFIX##a[N][N], PREFIX##b[N][N], PREFIX##c[N][N], PREFIX##y[N];      \
  __attribute__((noipa)) static int PREFIX##run(int n) {                           \
    Q T (*a)[N] = PREFIX##a, (*b)[N] = PREFIX##b, (*c)[N] = PREFIX##c, *y = PREFIX##y; \
    int j;                                                                         \
    for (int i = 0; i < N * N; i++) a[i / N][i % N] = i % 17 * 0.1f, b[i / N][i % N] = 1 - i % 13 * 0.3f; \
    for (int i = 0; i < N; i++)                                                    \
      for (j = 0; j < n; j++) {                                                    \
        T sum = c[i][j];                                                           \
        for (int k = 0; k < N; k++) sum += a[i][k] * b[k][j];                      \
        c[i][j] = sum / 3;                                                         \
      }                                                                            \
    for (j = 0; j < N - TAPS; j++) {                                               \
      T sum = 0, other = 1;                                                        \
      for (int k = 0; k < TAPS; k++) sum -= a[1][k] * b[2][j + k], other += b[3][k]; \
      y[j] = sum * other;                                                          \
    }                                                                              \
    /* Each output feeds the next ones. */                                         \
    for (int i = TAPS; i < N; i++) {                                               \
      T sum = 1;                                                                   \
      for (int k = 1; k <= TAPS; k++) sum += y[i - k] / 64;                        \
      y[i] = sum;                                                                  \
    }                                                                              \
    /* The inner count differs, and then the lanes are not adjacent. */            \
    for (int i = 0; i < N; i++) {                                                  \
      T sum = 0;                                                                   \
      for (int k = 0; k <= i; k++) sum += b[k][i];                                 \
      c[0][i] = sum;                                                               \
    }                                                                              \
    for (int i = 0; i < N; i++) {                                                  \
      T sum = 0;                                                                   \
      for (int k = 0; k < N; k++) sum += b[i][k];                                  \
      c[1][i] = sum;                                                               \
    }                                                                              \
    return j;                                                                      \
  }

KERNELS(f, float, )
KERNELS(vf, float, volatile)
KERNELS(d, double, )
KERNELS(vd, double, volatile)

#define SAME(x, y) (memcmp(x, (void *)y, sizeof x) == 0)

int main(void) {
  for (int n = 0; n <= N; n += n < 9 ? 1 : 17) {
    if (frun(n) != vfrun(n) || !SAME(fc, vfc) || !SAME(fy, vfy)) abort();
    if (drun(n) != vdrun(n) || !SAME(dc, vdc) || !SAME(dy, vdy)) abort();
  }
  return 0;
}
