// targets: x86_64
// An ms_abi function preserves rdi, rsi and xmm6 to xmm15, even around System V calls.
#include <assert.h>
#define MS __attribute__((ms_abi))

__attribute__((noinline)) long spoil(long n) {
  // gcc also takes a register's number as a clobber.
  __asm__ volatile("xor %%edi, %%edi; xor %%esi, %%esi; pxor %%xmm6, %%xmm6; pxor %%xmm15, %%xmm15; xor %%eax, %%eax"
                   : : : "rdi", "rsi", "xmm6", "xmm15", "0");
  return n + 1;
}

MS long in_tail_position(long n) { return spoil(n); }
static MS long internal(long n) { return n > 50 ? spoil(n) : internal(n + 9); }
static inline MS double mixed(int a, double b, int c, float d, long e) { return a + b * c - d + e; }

static long kept[4];
__attribute__((noinline)) static long call(MS long (*function)(long), long n) {
  long result;
  __asm__ volatile("mov %%rsp, %%rbx; sub $160, %%rsp; and $-16, %%rsp\n"
                   "mov $1, %%edi; mov $2, %%esi; movq %%rsi, %%xmm6; movq %%rdi, %%xmm15\n"
                   "call *%%rax; mov %%rbx, %%rsp\n"
                   "mov %%rdi, %2; mov %%rsi, %3; movq %%xmm6, %4; movq %%xmm15, %5"
                   : "=a"(result), "+c"(n), "=m"(kept[0]), "=m"(kept[1]), "=m"(kept[2]), "=m"(kept[3])
                   : "0"(function)
                   : "rbx", "rdx", "rdi", "rsi", "r8", "r9", "r10", "r11", "xmm0", "xmm6", "xmm15", "memory");
  assert(kept[0] == 1 && kept[1] == 2 && kept[2] == 2 && kept[3] == 1);
  return result;
}

int main(void) {
  assert(call(in_tail_position, 4) == 5 && in_tail_position(6) == 7);
  assert(call(internal, 40) == 59 && internal(49) == 59);
  assert(mixed(1, 2.5, 4, 0.5f, 100) == 110.5);
}
