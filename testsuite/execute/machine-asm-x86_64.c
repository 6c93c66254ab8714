// targets: x86_64
// Extended asm: constraints, modifiers, clobbers and labels.
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))

static long table[2] = {11, 22};

__attribute__((noipa)) static int leap(int x) {
  int doubled;
  __asm__ goto("leal (%1,%1), %0; testl %1, %1; jz %l[zero]; js %l[negative]"
               : "=&r"(doubled) : "r"(x) : "cc" : zero, negative);
  return doubled;
zero:
  return 100;
negative:
  return doubled - 1;
}

__attribute__((noipa)) static long crowded(long a, long b, long c, long d) {
  long e = a * b, f = c * d, g = a + d;
  __asm__ volatile("xorl %%ebx, %%ebx; xorl %%r12d, %%r12d; xorl %%eax, %%eax; xorl %%edi, %%edi"
                   ::: "rbx", "r12", "%eax", "di", "rsi", "rdx", "rcx", "r8", "r9", "r10", "r11", "cc");
  return a + b + c + d + e + f + g;
}

int main(void) {
  unsigned long low, high;
  __asm__("mulq %3" : "=a"(low), "=d"(high) : "0"(1ul << 63), "rm"(6ul) : "cc");
  CHECK(low == 0 && high == 3);

  unsigned short word = 0x1234;
  __asm__("xchgb %b0, %h0" : "+Q"(word));
  CHECK(word == 0x3412);

  int shifted = 1;
  __asm__("shl%z0 %b1, %0" : "+r"(shifted) : "cI"(word & 7));
  __asm__("{shll %1, %0|shl %0, %1}" : "+rm"(shifted) : "cI"(3));
  CHECK(shifted == 32);

  long loaded;
  __asm__("movq %H1, %0; addq $%c2, %0; addq %3, %0" : "=&r"(loaded) : "m"(table), "i"(5), "m"(table[0]));
  CHECK(loaded == 38);
  __asm__("movq %a1, %0" : "=r"(loaded) : "i"(table + 1));
  CHECK(loaded == 22);
  __asm__("incq %0" : "+m"(table[1]));
  CHECK(table[1] == 23);

  register long tenth __asm__("r10") = 7;
  __asm__("movq %%r10, %0; jmp skip%=; ud2; skip%=:" : "=r"(loaded) : "r"(tenth));
  CHECK(loaded == 7);

  double root;
  long bits;
  __asm__("sqrtsd %1, %0" : "=x"(root) : "xm"(16.0));
  __asm__("movq %1, %0" : "=r"(bits) : "r"(root));
  CHECK(root == 4 && bits == 0x4010000000000000);

  long double scaled;
  __asm__("fscale" : "=t"(scaled) : "0"(3.0L), "u"(2.0L));
  CHECK(scaled == 12);

  _Bool below;
  long equal;
  __asm__("cmpq %3, %2" : "=@ccb"(below), "=@ccz"(equal) : "r"(loaded), "i"(9));
  CHECK(below && !equal);

  register char *stack __asm__("rsp");
  __asm__ volatile("" : "+r"(stack));

  CHECK(leap(4) == 8 && leap(0) == 100 && leap(-2) == -5);
  CHECK(crowded(1, 2, 3, 4) == 29);
}
