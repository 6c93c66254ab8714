struct pair { int first, second : 3; } pair;
struct unknown *opaque;
const struct pair fixed;
int *ints;
char *chars;
const int *constants;

void operators(int n, double x) {
  register int fast;
  n[n];                              // error: a value of type 'int' is not an array
  pair->first;                       // error: '->' needs a pointer, not 'struct pair'; did you mean '.'?
  pair.frist;                        // error: no member named 'frist' in 'struct pair'; did you mean 'first'?
  opaque->anything;                  // error: member access into the incomplete type 'struct unknown'
  *opaque;                           // error: a value of the incomplete type 'struct unknown' cannot be used
  opaque + 1;                        // error: whose target has no size
  sizeof *opaque;                    // error: 'sizeof' cannot be applied to the incomplete type
  sizeof pair.second;                // error: 'sizeof' cannot be applied to a bit-field
  &fast;                             // error: cannot take the address of the register variable 'fast'
  ~x;                                // error: '~' cannot be applied to a value of type 'double'
  fixed.first = 1;                   // error: cannot modify this object
  (int)n = 1;                        // error: expression is not assignable
  (1 ? n : n) = 1;                   // error: expression is not assignable
  n += ints;                         // error: invalid operands to '+='
  ints == chars;                     // warning: comparison of the distinct pointer types
  ints == n;                         // warning: comparison between 'int *' and 'int'
  n ? ints : n;                      // error: '?:' chooses between a pointer and an integer
  n ? ints : chars;                  // error: '?:' chooses between the incompatible pointer types
  n ? pair : 0;                      // error: invalid operands to '?:'
  ints = constants;                  // warning: discards 'const'
  n();                               // error: a value of type 'int' is not a function
  _Generic(n, int: 1, signed: 2);    // error: duplicate association for 'int'
  _Generic(n, void: 1, int: 2);      // error: needs a complete type of fixed size, not 'void'
  _Generic(x, int: 1);               // error: no association of this '_Generic' matches 'double'
  __builtin_isnan(n);                // error: argument 1 of '__builtin_isnan' must be a floating value
  __builtin_apply_args();            // error: the builtin '__builtin_apply_args' is not supported
  __builtin_va_list list;
  __builtin_va_start(list, x);       // error: is used in a function that has no '...'
}
