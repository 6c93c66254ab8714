/* Division of 128-bit integers, and the bit counts that gcc's objects call for. */

typedef unsigned long u64;
typedef unsigned __int128 u128;
typedef __int128 i128;

/* Divides high:low by a greater divisor, in two steps of 32 bits (Knuth's algorithm D). */
static u64 divide_long(u64 high, u64 low, u64 divisor) {
  int shift = __builtin_clzl(divisor);
  u128 rest = ((u128)high << 64 | low) << shift;
  u64 quotient = 0;
  divisor <<= shift;
  for (int position = 32; position >= 0; position -= 32) {
    u64 digit = (u64)(rest >> (32 + position)) / (divisor >> 32);
    while ((u128)digit * divisor > rest >> position) digit--;
    rest -= (u128)digit * divisor << position;
    quotient |= digit << position;
  }
  return quotient;
}

u128 __udivti3(u128 dividend, u128 divisor) {
  u64 high = dividend >> 64, low = dividend, divisor_high = divisor >> 64;
  if (divisor_high == 0) {
    u64 small = divisor;
    if (high == 0) return low / small;
    return (u128)(high / small) << 64 | divide_long(high % small, low, small);
  }
  /* The divisor's leading 64 bits give an estimate that is right, or one too small. */
  int shift = __builtin_clzl(divisor_high);
  u64 estimate = divide_long(high >> 1, dividend >> 1, divisor << shift >> 64) >> (63 - shift);
  if (estimate != 0) estimate--;
  return estimate + (dividend - estimate * divisor >= divisor);
}

u128 __udivmodti4(u128 dividend, u128 divisor, u128 *remainder) {
  u128 quotient = __udivti3(dividend, divisor);
  if (remainder) *remainder = dividend - quotient * divisor;
  return quotient;
}

u128 __umodti3(u128 dividend, u128 divisor) {
  return dividend - __udivti3(dividend, divisor) * divisor;
}

static u128 magnitude(i128 value) { return value < 0 ? -(u128)value : (u128)value; }

i128 __divti3(i128 dividend, i128 divisor) {
  u128 quotient = __udivti3(magnitude(dividend), magnitude(divisor));
  return (dividend < 0) != (divisor < 0) ? -quotient : quotient;
}

i128 __divmodti4(i128 dividend, i128 divisor, i128 *remainder) {
  i128 quotient = __divti3(dividend, divisor);
  *remainder = dividend - (u128)quotient * divisor;
  return quotient;
}

i128 __modti3(i128 dividend, i128 divisor) {
  return dividend - (u128)__divti3(dividend, divisor) * divisor;
}

int __popcountdi2(u64 value) { return __builtin_popcountl(value); }

int __clrsbdi2(long value) { return __builtin_clzl((u64)(value ^ value >> 63) << 1 | 1); }
