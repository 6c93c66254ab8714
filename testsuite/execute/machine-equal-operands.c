// An operation whose two operands are the same constant, or the same register.
struct bits { int a : 1, b : 1; };

__attribute__((noipa)) static void set(struct bits *p) { p->b = 1; }
__attribute__((noipa)) static unsigned shift(unsigned x) { return x << x; }
__attribute__((noipa)) static double square(double x) { return x * x + x; }
__attribute__((noipa)) static int quotient(int x) { return x / x + x % x; }

int main(void) {
  struct bits both = {0};
  set(&both);
  return !(both.b == -1 && both.a == 0 && shift(3) == 24 && square(3) == 12 && quotient(7) == 1);
}
