// options: -O2 -S -o - -fno-asynchronous-unwind-tables
// Patterns absorb the instructions that feed them.

// check: addl	%edx, 12(%rdi,%rsi,4)
void update(int *a, long i, int x) { a[i + 3] += x; }

// check: leal	7(%rdi,%rdi,4), %eax
int scale(int x) { return x * 5 + 7; }

// check: testb	$1, 1(%rdi)
void stop(void);
void flag(int *p) { if (*p & 0x100) stop(); }

// The subtraction has set the flags already.
// check: subl
// check-not: testl
void differ(int a, int b, int *p) { int d = a - b; if (d) *p = d; }
