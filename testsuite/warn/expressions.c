// options: -fsyntax-only -Wall -Wextra
int table[4];
int defined(void) { return 0; }

int *f(int a, int b, unsigned u, char c, char *text, int array[8]) {
  if (a = b) {}                              // warning: assignment is used as a condition
  if (a && b || c) {}                        // warning: suggest parentheses around '&&' within '||'
  if (a & b == 1) {}                         // warning: suggest parentheses around '==' within '&'
  if (!a == b) {}                            // warning: '!' applies only to the left operand
  if (a < u) {}                              // warning: comparison of integers of different signs
  if (u >= 0) {}                             // warning: this comparison is always true
  if (text == "x") {}                        // warning: comparison with a string literal
  if (defined) {}                            // warning: the address of 'defined' is always true
  a = a << -1;                               // warning: shift count is negative
  a = a << 32;                               // warning: shift count is not less than the width of 'int'
  a = a / 0;                                 // warning: division by zero
  a = 2147483647 + 1;                        // warning: integer overflow in expression of type 'int'
  c = 300;                                   // warning: changes the value from 300 to 44
  a = table[c];                              // warning: array subscript has the type 'char'
  a = table[5];                              // warning: index 5 is outside an array of type 'int[4]'
  a = sizeof array;                          // warning: 'sizeof' of the array parameter 'array'
  a = sizeof text / sizeof *text;            // warning: this divides the size of the pointer
  a = (int)text;                             // warning: cast from 'char *' to 'int'
  text = (char *)a;                          // warning: cast to 'char *' from 'int'
  text = (unsigned char *)text;              // warning: changes the sign of what is pointed to
  return &a;                                 // warning: the address of the local variable 'a' is returned
}

struct pair { int x, y; };
struct pair half = {1};                      // warning: missing initializer for member 'y'
struct pair both = {.x = 1, .x = 2};         // warning: this initializer overrides an earlier one
const int qualified(void);                   // warning: qualifiers on a function's result have no effect
long main(void) { return 0; }                // warning: 'main' should return 'int'
