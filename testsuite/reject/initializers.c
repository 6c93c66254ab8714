// options: -fsyntax-only -std=c23
struct tail { int n; int items[]; };
int a[2] = 1;                        // error: must be initialized by a list in braces
int b[2] = {1, 2, 3};                // warning: excess elements in initializer
char c[2] = "long";                  // warning: the string is too long for an array of type 'char[2]'
int d[2] = {[2] = 1};                // error: outside the bounds of 'int[2]'
int e[2] = {.x = 1};                 // error: a member designator cannot initialize 'int[2]'
struct tail f = {[0] = 1};           // error: an array designator cannot initialize 'struct tail'
int g = (int)(long)&g;               // error: initializer element is not a compile-time constant
constexpr int h;                     // error: a 'constexpr' object needs an initializer
constexpr unsigned char i = 256;     // error: must be a constant that 'const unsigned char' holds exactly // warning: changes the value

void block(int n) {
  int local;
  static int *j = &local;            // error: initializer element is not a compile-time constant
  struct tail k = {1, {2}};          // error: only a static object can initialize its flexible array member
  (void)(int[n]){};                  // error: a compound literal cannot have the type 'int[*]'
}
