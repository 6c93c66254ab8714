/* _BitInt of more than 128 bits. A number is `n` words from the lowest, extended as its sign asks. */

typedef unsigned long u64;
typedef unsigned __int128 u128;

enum { FRACTION_BITS = 112, EXPONENT_BIAS = 16383 };

typedef union {
  _Float128 value;
  u128 bits;
} quad;

static int is_negative(const u64 *a, long n, long is_signed) { return is_signed && (long)a[n - 1] < 0; }

static void copy_with_sign(u64 *to, const u64 *from, long n, int negates) {
  u64 carry = negates;
  for (long i = 0; i < n; i++) {
    to[i] = (negates ? ~from[i] : from[i]) + carry;
    carry &= to[i] == 0;
  }
}

static long bit_length(const u64 *a, long n) {
  while (n > 0 && a[n - 1] == 0) n--;
  return n == 0 ? 0 : 64 * n - __builtin_clzl(a[n - 1]);
}

/* The 64 bits from a position up, which may lie outside the number. */
static u64 bits_at(const u64 *a, long n, long position, u64 above) {
  u128 pair = 0;
  for (long i = (position >> 6) + 1; i >= position >> 6; i--) pair = pair << 64 | (i < 0 ? 0 : i < n ? a[i] : above);
  return pair >> (position & 63);
}

/* A negative count shifts left. */
void __stagcc_huge_shift(u64 *result, const u64 *a, long down, long n, long is_signed) {
  for (long i = 0; i < n; i++) result[i] = bits_at(a, n, 64 * i + down, -is_negative(a, n, is_signed));
}

void __stagcc_huge_multiply(u64 *result, const u64 *a, const u64 *b, long n, long is_signed) {
  for (long i = 0; i < n; i++) result[i] = 0;
  for (long i = 0; i < n; i++) {
    u128 sum = 0;
    for (long j = 0; i + j < n; j++) {
      sum = (u128)a[i] * b[j] + result[i + j] + (sum >> 64);
      result[i + j] = sum;
    }
  }
}

/* Long division of the magnitudes, a bit at a time. */
static void divide(u64 *quotient, u64 *rest, const u64 *a, const u64 *b, long n, long is_signed) {
  u64 divisor[n], difference[n];
  copy_with_sign(rest, a, n, is_negative(a, n, is_signed));
  copy_with_sign(divisor, b, n, is_negative(b, n, is_signed));
  if (bit_length(divisor, n) == 0) __builtin_trap();
  for (long i = 0; i < n; i++) quotient[i] = 0;
  for (long bit = bit_length(rest, n) - bit_length(divisor, n); bit >= 0; bit--) {
    u64 borrow = 0;
    for (long i = 0; i < n; i++) {
      u128 word = (u128)rest[i] - bits_at(divisor, n, 64 * i - bit, 0) - borrow;
      difference[i] = word;
      borrow = word >> 127;
    }
    if (!borrow) {
      copy_with_sign(rest, difference, n, 0);
      quotient[bit / 64] |= 1ul << bit % 64;
    }
  }
  copy_with_sign(quotient, quotient, n, is_negative(a, n, is_signed) != is_negative(b, n, is_signed));
  copy_with_sign(rest, rest, n, is_negative(a, n, is_signed));
}

void __stagcc_huge_divide(u64 *result, const u64 *a, const u64 *b, long n, long is_signed) {
  u64 rest[n];
  divide(result, rest, a, b, n, is_signed);
}

void __stagcc_huge_remainder(u64 *result, const u64 *a, const u64 *b, long n, long is_signed) {
  u64 quotient[n];
  divide(quotient, result, a, b, n, is_signed);
}

/* Keeps two bits more than the caller's precision, the last of them sticky, so that the value is rounded once. */
void __stagcc_huge_to_float(_Float128 *result, const u64 *a, long precision, long n, long is_signed) {
  u64 magnitude[n];
  copy_with_sign(magnitude, a, n, is_negative(a, n, is_signed));
  long dropped = bit_length(magnitude, n) - (precision + 2);
  if (dropped < 0) dropped = 0;
  __int128 top = (u128)bits_at(magnitude, n, dropped + 64, 0) << 64 | bits_at(magnitude, n, dropped, 0);
  for (long end = dropped; end > 0; end -= 64) top |= bits_at(magnitude, n, end - 64, 0) != 0;
  quad scale = {.bits = (u128)(EXPONENT_BIAS + (dropped < EXPONENT_BIAS ? dropped : EXPONENT_BIAS)) << FRACTION_BITS};
  *result = (is_negative(a, n, is_signed) ? -top : top) * scale.value;
}

void __stagcc_huge_from_float(u64 *result, const _Float128 *a, long unused, long n, long is_signed) {
  quad given = {*a};
  u128 one = (u128)1 << FRACTION_BITS, significand = (given.bits & (one - 1)) | one;
  long exponent = (long)(given.bits << 1 >> (FRACTION_BITS + 1)) - EXPONENT_BIAS;
  u64 words[] = {significand, significand >> 64};
  for (long i = 0; i < n; i++) result[i] = bits_at(words, 2, 64 * i + FRACTION_BITS - exponent, 0);
  copy_with_sign(result, result, n, given.bits >> 127);
}
