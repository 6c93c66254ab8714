// options: -O2 -fopt-info=stdout -fdump-tree-outervect=stdout
// check: outervect.c:10:
// check: outervect.c:19:
// check: outervect.c:37:
// check: outer loop vectorized
// check-not: outervect.c:28:
float taps[32], input[96], output[64];

void filter(void) {
  for (int i = 0; i < 64; i++) {
    float sum = 0;
    for (int k = 0; k < 32; k++) sum += taps[k] * input[i + k];
    output[i] = sum;
  }
}

// The rows are gathered, behind checks that the result is apart from what is read.
void product(double *to, const double *matrix, const double *vector, int n) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int k = 0; k < n; k++) sum += matrix[i * n + k] * vector[k];
    to[i] = sum;
  }
}

// Each row has its own length.
void triangle(void) {
  for (int i = 0; i < 32; i++) {
    float sum = 0;
    for (int k = 0; k <= i; k++) sum += taps[k] * input[i + k];
    output[i] = sum;
  }
}

// Integers that are read down a column, and added up in memory.
void columns(int *to, const int *matrix, int n) {
  for (int i = 0; i < n; i++) {
    to[i] = 0;
    for (int k = 0; k < n; k++) to[i] += matrix[k * n + i];
  }
}
