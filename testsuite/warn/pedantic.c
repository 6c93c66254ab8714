// options: -fsyntax-only -std=c89 -pedantic -Wmissing-declarations
int empty[0];                                // warning: ISO C forbids zero-size arrays
int picked[2] = {[1] = 1};                   // warning: ISO C does not support designated initializers before C99
__extension__ int excused[0];
f() { return g(); }                          // warning: no previous declaration for 'f'
