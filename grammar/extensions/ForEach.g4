// foreach (int prime : primes) statement
// The array is evaluated once, and may be of variable length. `break` and `continue` work.
parser grammar ForEach;

statement
  : 'foreach' '(' element=parameter ':' array=expression ')' body=secondaryBlock
    {
      __auto_type all = &$array;
      _Static_assert(!__builtin_types_compatible_p(__typeof__(*all), __typeof__(&**all)),
                     "foreach needs an array, not a pointer");
      for (unsigned long index = 0; index < sizeof *all / sizeof **all; index++) {
        $element = (*all)[index];
        $body
      }
    }
  ;
