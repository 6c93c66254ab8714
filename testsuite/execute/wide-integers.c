/* 128-bit arithmetic, held to identities over values that exercise every carry. */
#include <assert.h>

typedef unsigned __int128 u128;
typedef __int128 i128;

static unsigned long state = 1;

static unsigned long half(void) {
  state = state * 6364136223846793005 + 1442695040888963407;
  unsigned long bits = state ^ state >> 29;
  switch (state >> 61) {
    case 0: return 0;
    case 1: return -1;
    case 2: return bits >> (state >> 40 & 63);
    case 3: return 1ul << (state >> 40 & 63);
    default: return bits;
  }
}

static u128 any(void) {
  u128 high = half();
  return high << 64 | half();
}

static u128 slow_product(u128 a, u128 b) {
  u128 sum = 0;
  for (; b != 0; b >>= 1, a += a)
    if (b & 1) sum += a;
  return sum;
}

int main(void) {
  for (int i = 0; i < 3000; i++) {
    u128 a = any(), b = any();
    int n = i % 128;
    assert(a + b - b == a && -a == ~a + 1 && a * b == slow_product(a, b));
    assert(a << n == a * ((u128)1 << n) && a >> n == a / ((u128)1 << n));
    assert((u128)((i128)a >> n) == ((i128)a < 0 ? ~(~a >> n) : a >> n));
    assert((a < b) == (a - b > a) && ((i128)a <= (i128)b) == ((a ^ (u128)1 << 127) <= (b ^ (u128)1 << 127)));
    assert((i128)(long)a * (long)b == (i128)slow_product((long)a, (long)b));
    if (b == 0 || b == (u128)-1) continue;
    assert(a % b < b && a / b <= a && a / b * b + a % b == a);
    i128 x = a, y = b;
    assert(x / y * y + x % y == x && (x % y == 0 || (x % y < 0) == (x < 0)));
    u128 exact = (u128)(half() >> 11) << (n % 75);
    assert((u128)(double)exact == exact && (i128)(double)-(i128)exact == -(i128)exact);
  }
  volatile u128 tie = ((u128)1 << 100) + ((u128)1 << 76), above = tie + 1;
  assert((float)tie == 0x1p100f && (float)above == 0x1.000002p100f);
  switch (above) {
    case 1: assert(0);
    case (u128)1 << 100 ... (u128)1 << 101: return 0;
  }
  return 1;
}
