// options: -c -fexceptions
void release(int *);

void f(void) {
  __attribute__((cleanup(release))) int held = 1; // error: running the cleanup of 'held' when an exception passes
}
