// options: -O2 -fdump-tree-optimized=stdout
// The promise makes the division a shift, and then leaves no test behind.
// check: >>u 2
// check-not: if (
int quarter(int x) {
  if (x < 0) __builtin_unreachable();
  return x / 4;
}
