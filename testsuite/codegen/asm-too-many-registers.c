// options: -O2 -S -o /dev/null
#define FOUR(n) "r"(p[n]), "r"(p[n + 1]), "r"(p[n + 2]), "r"(p[n + 3])
void f(long *p) {
  __asm__("" : : FOUR(0), FOUR(4), FOUR(8), FOUR(12)); // error: need more registers than there are
}
