// options: -fsyntax-only -Wall -Werror=unused-label
#define QUIETLY(code) _Pragma("GCC diagnostic push") \
  _Pragma("GCC diagnostic ignored \"-Wunused-variable\"") code _Pragma("GCC diagnostic pop")

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
static void excused(void) {}
#pragma GCC diagnostic pop
static void reported(void) {}                // warning: unused function 'reported' [-Wunused-function]

void f(int parameter) {
  QUIETLY(int inside;)
  int outside;                               // warning: unused variable 'outside'
#pragma GCC diagnostic error "-Wunused"
  int fatal;                                 // error: unused variable 'fatal' [-Werror=unused-variable]
spot:;                                       // error: unused label 'spot'
}
