// targets: aarch64 arm64
// Extended asm: constraints, modifiers, clobbers and labels.
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))

static long table[2] = {11, 22};

__attribute__((noipa)) static int leap(int x) {
  int doubled;
  __asm__ goto("add %w0, %w1, %w1\n cbz %w1, %l[zero]\n tbnz %w1, #31, %l[negative]"
               : "=&r"(doubled) : "r"(x) : : zero, negative);
  return doubled;
zero:
  return 100;
negative:
  return doubled - 1;
}

__attribute__((noipa)) static double crowded(long a, double b) {
  __asm__ volatile("mov x0, #0\n mov x19, #0\n mov x30, #0\n movi v0.2d, #0\n movi v8.2d, #0"
                   ::: "x0", "w19", "x30", "d0", "v8");
  return a + b;
}

int main(void) {
  long sum;
  __asm__("add %0, %1, %2\n and %0, %0, %3\n orr %0, %0, %x4" : "=&r"(sum) : "r"(1000l), "I"(24), "L"(0xffffl), "rZ"(0l));
  CHECK(sum == 1024);

  __asm__("ldr %0, %1" : "=r"(sum) : "m"(table[1]));
  __asm__("stlr %1, %0" : "=Q"(table[0]) : "r"(sum + 1));
  CHECK(table[0] == 23);

  register long eighth __asm__("x8") = 7;
  __asm__("add %0, x8, %0" : "+r"(sum) : "r"(eighth));
  CHECK(sum == 29);

  double root;
  __asm__("fsqrt %d0, %d1" : "=w"(root) : "w"(16.0));
  CHECK(root == 4);

  typedef int ints __attribute__((vector_size(16)));
  ints doubled;
  __asm__("add %0.4s, %1.4s, %1.4s" : "=w"(doubled) : "w"((ints){1, 2, 3, 4}));
  CHECK(doubled[3] == 8);

  _Bool below;
  long equal;
  __asm__("cmp %2, #30" : "=@cclo"(below), "=@cceq"(equal) : "r"(sum));
  CHECK(below && !equal);

  CHECK(leap(4) == 8 && leap(0) == 100 && leap(-2) == -5);
  CHECK(crowded(1, 2) == 3);
}
