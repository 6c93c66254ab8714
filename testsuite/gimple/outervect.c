// options: -O2 -fopt-info=stdout -fdump-tree-outervect=stdout
// check: outervect.c:8:
// check: outer loop vectorized
// check-not: outervect.c:17:
float taps[32], input[96], output[64];

void filter(void) {
  for (int i = 0; i < 64; i++) {
    float sum = 0;
    for (int k = 0; k < 32; k++) sum += taps[k] * input[i + k];
    output[i] = sum;
  }
}

// The output may be the input.
void anywhere(float *to, const float *from) {
  for (int i = 0; i < 64; i++) {
    float sum = 0;
    for (int k = 0; k < 32; k++) sum += taps[k] * from[i + k];
    to[i] = sum;
  }
}
