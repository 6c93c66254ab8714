#ifdef __x86_64__
register long *top __asm__("rbx");
register unsigned short steps __asm__("r12");
register char *stack __asm__("rsp");
#else
register long *top __asm__("x19");
register unsigned short steps __asm__("x20");
register char *stack __asm__("sp");
#endif

__attribute__((noinline)) static void push(long value) { *top++ = value, steps++; }

// Its values live across calls, so it would like those registers for itself.
__attribute__((noinline)) static long crowded(long a, long b, long c, long d, long e, long f) {
  push(a), push(b), push(c);
  return a * b + c * d + e * f + top[-1];
}

int main(void) {
  long *callers_top = top, cells[3];
  unsigned short callers_steps = steps;
  volatile long one = 1;
  top = cells;
  steps = 65535;
  int right = crowded(one, one + 1, one + 2, one + 3, one + 4, one + 5) == 47 && top == cells + 3 && steps == 2;
  right &= (unsigned long)((char *)cells - stack + 128) < 1024;
  top = callers_top;
  steps = callers_steps;
  return !right;
}
