// options: --target=aarch64-linux-gnu -nostdinc -O2 -S -o -
// Patterns absorb the instructions that feed them, and peepholes pair the accesses.

// check: ldr	w0, [x0, w1, sxtw #2]
int element(int *a, int i) { return a[i]; }

// check: madd	x0, x0, x1, x2
long product(long a, long b, long c) { return a * b + c; }

// check: ubfx	w0, w0, #5, #3
unsigned field(unsigned x) { return x >> 5 & 7; }

// check: ldp
long pair(long *p) { return p[0] - p[1]; }

// check: z	w0, #4,
void stop(void);
void flag(int x) { if (x & 16) stop(); }

// check: #1]!
void clear(char *p) { while (*p) *p++ = 1; }
