// options: -O2 -fopt-info=stdout -fdump-tree-stdarg=stdout
// check: stdarg.c:9:
// check-not: stdarg.c:16:
// check-not: stdarg.c:23:
#include <stdarg.h>

int integer(int n, ...) {
  va_list list;
  va_start(list, n);
  return va_arg(list, int);
}

// These two may read a vector register.
double real(int n, ...) {
  va_list list;
  va_start(list, n);
  return va_arg(list, double);
}

int other(va_list);
int passed(int n, ...) {
  va_list list;
  va_start(list, n);
  return other(list);
}
