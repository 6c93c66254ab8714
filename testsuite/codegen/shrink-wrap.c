// options: -O2 -S -o -
// The early return comes before anything is saved.
// check: test
// check: j
// check: pushq
int work(int);
int early(int *p, int x) {
  if (!p) return 0;
  return work(*p) + x;
}
