// options: -fsyntax-only -std=c89 -pedantic -Wmissing-declarations
int empty[0];                                // warning: ISO C forbids zero-size arrays
int picked[2] = {[1] = 1};                   // warning: ISO C does not support designated initializers before C99
__extension__ int excused[0];
f() { return g(); }                          // warning: no previous declaration for 'f'
long long wide;                              // warning: ISO C does not support 'long long' before C99
enum { LAST, };                              // warning: a comma after the last enumerator
struct open { int count, items[]; };         // warning: flexible array members
static void fill(int n) { int pair[2] = {0, n}; }  // warning: values in braces that are not constant
