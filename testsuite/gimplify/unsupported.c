// options: -c
struct big { long a, b, c; };
struct __attribute__((aligned(32))) aligned { int x; };
void print(int, ...);

void f(struct big b, struct aligned a) {
  __asm__("" : : "r"(b)); // error: an asm operand of type 'struct big' must be in memory
  print(1, a); // error: a variable argument aligned to more than 16 bytes is not supported
}

extern inline __attribute__((gnu_inline, always_inline)) void forward(int n, ...) {
  print(__builtin_va_arg_pack(), n); // error: can only be the last argument of a call
}

void g(void) { forward(1); }
