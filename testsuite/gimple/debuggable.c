// options: -Og -fdump-tree-optimized=stdout
// Each assignment still reaches the variable's slot, but nothing is loaded from it.
// check: total = 0;
// check: total = total_
// check-not: = total;
int sum(int n) {
  int total = 0;
  while (n--) total += n;
  return total;
}
