// options: -O2 -c -o /dev/null -fdump-rtl-combine=stdout
// check: ;; Function sum
// check: (plus:I32
// check: (mem:I32
// check: {plusI32}
int sum(int *p, int x) { return *p + x; }
