/*
 * IEEE 754 arithmetic on binary128, and conversions to and from binary16, binary128 and 128-bit
 * integers. Each operation unpacks its operands, computes with bits to spare, and rounds once, in
 * the current rounding mode and with the exceptions that the standard asks for.
 */

typedef unsigned long u64;
typedef unsigned __int128 u128;
typedef __int128 i128;

#define BIT(n) ((u128)1 << (n))

typedef struct {
  int precision, exponent_bits, explicit_one;
} Format;

typedef enum { ZERO, FINITE, INFINITE, NOT_A_NUMBER } Class;

/* A finite number is significand * 2^(exponent - 127); its lowest bit is set if any were lost. */
typedef struct {
  Class class;
  int negative, exponent;
  u128 significand;
} Number;

/* The numbers are those of arm64's FPCR. */
typedef enum { TO_NEAREST, UPWARD, DOWNWARD, TOWARD_ZERO } Rounding;

static Rounding rounding(void) {
#ifdef __x86_64__
  unsigned control;
  __asm__ volatile("stmxcsr %0" : "=m"(control));
  return (control >> 14 & 1) | (control >> 12 & 2);
#else
  u64 control;
  __asm__ volatile("mrs %0, fpcr" : "=r"(control));
  return control >> 22 & 3;
#endif
}

/* Raises the exceptions that this division does. */
static void raise_as(float dividend, float divisor) {
  volatile float a = dividend, b = divisor;
  a = a / b;
}

#define RAISE_INVALID() raise_as(0, 0)
#define RAISE_DIVISION_BY_ZERO() raise_as(1, 0)
#define RAISE_OVERFLOW() raise_as(__FLT_MAX__, __FLT_MIN__)
#define RAISE_UNDERFLOW() raise_as(__FLT_MIN__, __FLT_MAX__)
#define RAISE_INEXACT() raise_as(1, 3)

static u128 shift_right_sticky(u128 bits, int count) {
  if (count <= 0) return bits;
  return count > 127 ? bits != 0 : bits >> count | (bits << (128 - count) != 0);
}

static Number normalized(int negative, int exponent, u128 significand) {
  if (significand == 0) return (Number){ZERO, negative, 0, 0};
  u64 high = significand >> 64;
  int zeros = high ? __builtin_clzl(high) : 64 + __builtin_clzl((u64)significand);
  return (Number){FINITE, negative, exponent - zeros, significand << zeros};
}

static Number unpack(u128 bits, Format format) {
  int stored = format.precision - 1 + format.explicit_one;
  int all_ones = (1 << format.exponent_bits) - 1;
  int biased = bits >> stored & all_ones;
  int negative = bits >> (stored + format.exponent_bits) & 1;
  u128 fraction = (bits & (BIT(format.precision - 1) - 1)) << (128 - format.precision);
  if (biased == all_ones) {
    if (fraction && !(fraction & BIT(126))) RAISE_INVALID();
    return (Number){fraction ? NOT_A_NUMBER : INFINITE, negative, 0, fraction};
  }
  return normalized(negative, (biased ? biased : 1) - all_ones / 2, fraction | (biased ? BIT(127) : 0));
}

/* Drops the low bits of a significand, and rounds what is left. */
static u128 round_off(u128 significand, int dropped, int negative) {
  u128 kept = significand >> dropped, lost = significand << (128 - dropped);
  if (lost == 0) return kept;
  RAISE_INEXACT();
  Rounding mode = rounding();
  if (mode == TO_NEAREST) return kept + (lost > BIT(127) || (lost == BIT(127) && kept & 1));
  return kept + (mode == (negative ? DOWNWARD : UPWARD));
}

static u128 pack(Number x, Format format) {
  int fraction_bits = format.precision - 1, dropped = 128 - format.precision;
  int all_ones = (1 << format.exponent_bits) - 1;
  u128 infinity = (u128)all_ones << fraction_bits;
  u128 bits = x.class == ZERO ? 0 : infinity;
  if (x.class == NOT_A_NUMBER) {
    bits |= (x.significand | BIT(126)) >> dropped;
  } else if (x.class == FINITE) {
    int biased = x.exponent + all_ones / 2;
    u128 significand = shift_right_sticky(x.significand, 1 - biased);
    if (biased < 1 && significand << format.precision) RAISE_UNDERFLOW();
    /* The leading one, and any carry out of the rounding, add themselves to the exponent. */
    int below = biased < 1 ? 0 : biased > all_ones ? all_ones : biased - 1;
    bits = ((u128)below << fraction_bits) + round_off(significand, dropped, x.negative);
    if (bits >= infinity) {
      RAISE_OVERFLOW();
      Rounding mode = rounding();
      bits = infinity - (mode != TO_NEAREST && mode != (x.negative ? DOWNWARD : UPWARD));
    }
  }
  if (format.explicit_one) {
    u128 biased = bits >> fraction_bits;
    bits = (biased << 1 | (biased != 0)) << fraction_bits | (bits & (BIT(fraction_bits) - 1));
  }
  return bits | (u128)x.negative << (fraction_bits + format.explicit_one + format.exponent_bits);
}

static Number from_integer(u128 bits, int is_signed) {
  int negative = is_signed && (i128)bits < 0;
  return normalized(negative, 127, negative ? -bits : bits);
}

/* Truncates; what is out of range becomes the nearest integer of that width. */
static u128 to_integer(Number x, int width, int is_signed) {
  if (x.class == ZERO || (x.class == FINITE && x.exponent < 0)) return 0;
  u128 largest = ~(u128)0 >> (128 - width + is_signed);
  u128 limit = !x.negative ? largest : is_signed ? largest + 1 : 0;
  int fits = x.class == FINITE && x.exponent < 128 && x.significand >> (127 - x.exponent) <= limit;
  if (!fits) RAISE_INVALID();
  u128 magnitude = fits ? x.significand >> (127 - x.exponent) : limit;
  return x.negative ? -magnitude : magnitude;
}

/* Each format goes by a letter, which the names of the functions use. */
#define FORMAT(letter, Type, ...)                                                    \
  typedef Type letter##_type;                                                        \
  typedef union {                                                                    \
    u128 bits;                                                                       \
    Type value;                                                                      \
  } letter##_bits;                                                                   \
  static Number from_##letter(Type value) {                                          \
    letter##_bits both = {0};                                                        \
    both.value = value;                                                              \
    return unpack(both.bits, (Format){__VA_ARGS__});                                 \
  }                                                                                  \
  static Type to_##letter(Number x) {                                                \
    return (letter##_bits){pack(x, (Format){__VA_ARGS__})}.value;                    \
  }

#define CONVERSIONS(narrow, wide)                                                    \
  wide##_type __extend##narrow##f##wide##f2(narrow##_type x) {                       \
    return to_##wide(from_##narrow(x));                                              \
  }                                                                                  \
  narrow##_type __trunc##wide##f##narrow##f2(wide##_type x) {                        \
    return to_##narrow(from_##wide(x));                                              \
  }

#define INTEGER_CONVERSIONS(letter, mode, Integer)                                   \
  letter##_type __float##mode##letter##f(Integer x) {                                \
    return to_##letter(from_integer(x, 1));                                          \
  }                                                                                  \
  letter##_type __floatun##mode##letter##f(unsigned Integer x) {                     \
    return to_##letter(from_integer(x, 0));                                          \
  }                                                                                  \
  Integer __fix##letter##f##mode(letter##_type x) {                                  \
    return to_integer(from_##letter(x), 8 * sizeof(Integer), 1);                     \
  }                                                                                  \
  unsigned Integer __fixuns##letter##f##mode(letter##_type x) {                      \
    return to_integer(from_##letter(x), 8 * sizeof(Integer), 0);                     \
  }

FORMAT(h, _Float16, 11, 5, 0)
FORMAT(s, float, 24, 8, 0)
FORMAT(d, double, 53, 11, 0)
CONVERSIONS(h, s)
CONVERSIONS(h, d)
INTEGER_CONVERSIONS(s, ti, __int128)
INTEGER_CONVERSIONS(d, ti, __int128)

#ifdef __x86_64__
FORMAT(x, long double, 64, 15, 1)
CONVERSIONS(h, x)
INTEGER_CONVERSIONS(x, ti, __int128)

/* glibc's own software floating point reports through this. The bits are those of the MXCSR. */
void __sfp_handle_exceptions(int flags) {
  if (flags & 0x01) RAISE_INVALID();
  if (flags & 0x04) RAISE_DIVISION_BY_ZERO();
  if (flags & 0x08) RAISE_OVERFLOW();
  if (flags & 0x10) RAISE_UNDERFLOW();
  if (flags & 0x20) RAISE_INEXACT();
}
#endif

#ifdef __FLT128_MANT_DIG__
FORMAT(t, _Float128, 113, 15, 0)
CONVERSIONS(h, t)
CONVERSIONS(s, t)
CONVERSIONS(d, t)
#ifdef __x86_64__
CONVERSIONS(x, t)
#endif
INTEGER_CONVERSIONS(t, si, int)
INTEGER_CONVERSIONS(t, di, long)
INTEGER_CONVERSIONS(t, ti, __int128)

static Number invalid(void) {
  RAISE_INVALID();
  return (Number){NOT_A_NUMBER, 0, 0, 0};
}

/* Orders two magnitudes. */
static int compare_sizes(Number a, Number b) {
  if (a.class != b.class) return a.class < b.class ? -1 : 1;
  if (a.exponent != b.exponent) return a.exponent < b.exponent ? -1 : 1;
  return (a.significand > b.significand) - (a.significand < b.significand);
}

static Number add(Number a, Number b) {
  if (compare_sizes(a, b) < 0) return add(b, a);
  int opposite = a.negative != b.negative;
  if (a.class == NOT_A_NUMBER) return a;
  if (a.class == INFINITE) return b.class == INFINITE && opposite ? invalid() : a;
  if (opposite && compare_sizes(a, b) == 0) return (Number){ZERO, rounding() == DOWNWARD, 0, 0};
  if (b.class == ZERO) return a;
  u128 large = a.significand >> 1;
  u128 small = shift_right_sticky(b.significand, a.exponent - b.exponent + 1);
  return normalized(a.negative, a.exponent + 1, opposite ? large - small : large + small);
}

static Number multiply(Number a, Number b) {
  if (a.class < b.class) return multiply(b, a);
  int negative = a.negative ^ b.negative;
  if (a.class == NOT_A_NUMBER) return a;
  if (a.class == INFINITE) return b.class == ZERO ? invalid() : (Number){INFINITE, negative, 0, 0};
  u128 a1 = a.significand >> 64, a0 = (u64)a.significand;
  u128 b1 = b.significand >> 64, b0 = (u64)b.significand;
  u128 low = a0 * b0, first = a1 * b0 + (low >> 64), second = a0 * b1 + (u64)first;
  u128 high = a1 * b1 + (first >> 64) + (second >> 64);
  return normalized(negative, a.exponent + b.exponent + 1, high | ((u64)second || (u64)low));
}

static Number divide(Number a, Number b) {
  int negative = a.negative ^ b.negative;
  if (a.class == NOT_A_NUMBER || b.class == NOT_A_NUMBER) return a.class == NOT_A_NUMBER ? a : b;
  if (a.class == b.class && a.class != FINITE) return invalid();
  if (a.class == FINITE && b.class == ZERO) RAISE_DIVISION_BY_ZERO();
  if (a.class != FINITE || b.class != FINITE) {
    return (Number){a.class > b.class ? INFINITE : ZERO, negative, 0, 0};
  }
  u128 rest = a.significand >> 1, divisor = b.significand >> 1, quotient = 0;
  for (int bit = 0; bit < 128; bit++) {
    int fits = rest >= divisor;
    quotient = quotient << 1 | fits;
    rest = (fits ? rest - divisor : rest) << 1;
  }
  return normalized(negative, a.exponent - b.exponent, quotient | (rest != 0));
}

static Number negated(Number x) {
  x.negative ^= x.class != NOT_A_NUMBER;
  return x;
}

_Float128 __addtf3(_Float128 a, _Float128 b) { return to_t(add(from_t(a), from_t(b))); }
_Float128 __subtf3(_Float128 a, _Float128 b) { return to_t(add(from_t(a), negated(from_t(b)))); }
_Float128 __multf3(_Float128 a, _Float128 b) { return to_t(multiply(from_t(a), from_t(b))); }
_Float128 __divtf3(_Float128 a, _Float128 b) { return to_t(divide(from_t(a), from_t(b))); }

enum { UNORDERED = 2 };

/* The sign of left - right. If there is none, a comparison that asks for an order is invalid. */
static long compare(_Float128 left, _Float128 right, int if_unordered, int asks_order) {
  Number a = from_t(left), b = from_t(right);
  if (a.class == NOT_A_NUMBER || b.class == NOT_A_NUMBER) {
    if (asks_order) RAISE_INVALID();
    return if_unordered;
  }
  if (a.class == ZERO && b.class == ZERO) return 0;
  int order = a.negative != b.negative ? 1 : compare_sizes(a, b);
  return a.negative ? -order : order;
}

long __eqtf2(_Float128 a, _Float128 b) { return compare(a, b, UNORDERED, 0); }
long __netf2(_Float128 a, _Float128 b) { return compare(a, b, UNORDERED, 0); }
long __lttf2(_Float128 a, _Float128 b) { return compare(a, b, UNORDERED, 1); }
long __letf2(_Float128 a, _Float128 b) { return compare(a, b, UNORDERED, 1); }
long __gttf2(_Float128 a, _Float128 b) { return compare(a, b, -UNORDERED, 1); }
long __getf2(_Float128 a, _Float128 b) { return compare(a, b, -UNORDERED, 1); }
long __unordtf2(_Float128 a, _Float128 b) { return compare(a, b, UNORDERED, 0) == UNORDERED; }
#endif
