// targets: linux
typedef unsigned char bytes __attribute__((vector_size(8)));

int main(void) {
  volatile double d = 2.5;
  volatile _Float128 q = 16;
  volatile int eight = 8;
  if (__builtin_lceil(d) != 3 || __builtin_ifloor(-d) != -3 || __builtin_iroundf(d) != 3) return 1;
  if (__builtin_sqrtf128(q) != 4 || __builtin_fmaxf64(1, q) != 16 || __builtin_floorf32(d) != 2) return 2;
  if (__builtin_clzimax(eight) != 60 || __builtin_ffsimax(eight) != 4) return 3;

  // Halves are computed as floats, and rounded only when they are stored or cast.
  volatile _Float16 large = 1024, small = 0.25;
  if (large + small - large != 0.25 || (_Float16)(large + small) - large != 0) return 4;
  _Float16 stored = large + small;
  if (stored != large) return 5;

  bytes lanes = {1, 2};
  return (lanes + (unsigned char)(eight * 33))[1] != 10;
}
