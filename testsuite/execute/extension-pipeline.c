// options: --extend=Pipeline.g4
#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef int number;

static number scale(number x, number by, number plus) { return x * by + plus; }

int main(void) {
  number n = 2 - 7 |> abs |> scale(10, "abc" |> strlen);
  assert(n == 53);
  n += n ? "4" |> atoi() : 0;
  assert(n == 57 && (-n |> abs == 57) && (n | 2) > 0);
}
