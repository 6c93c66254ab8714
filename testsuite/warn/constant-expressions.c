// options: -fsyntax-only -pedantic
int n;
enum {
  SKIPPED = 1 ? 2 : 1 / 0,
  CAST = (int)(2.5),
  VARIABLE = 1 ? 2 : n,    // warning: not an integer constant expression
  SUM = (int)(1.0 + 2.0),  // warning: not an integer constant expression
  NEGATIVE = -1 << 1,      // warning: not an integer constant expression
};
void fall(int x) {
  switch (x) {
    case 1:
      __attribute__((fallthrough));  // warning: has no effect here
      n++;
  }
}
