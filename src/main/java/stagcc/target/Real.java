package stagcc.target;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;

/**
 * A floating-point value in some {@link FloatFormat}, computed in software so that the result never
 * depends on the host. Each operation works out the exact result with integers, then rounds it
 * once, to nearest with ties to even, as IEEE 754 asks. Equality is equality of bits.
 *
 * @param packed the sign, the biased exponent and the fraction without its integer bit
 */
public record Real(FloatFormat format, BigInteger packed) {
  /** What {@link #compare} gives when either value is a NaN. */
  public static final int UNORDERED = 2;

  /** A literal's exponent beyond this means zero or infinity in every format. */
  private static final int EXPONENT_LIMIT = 20_000;

  public static Real zero(FloatFormat format) {
    return new Real(format, BigInteger.ZERO);
  }

  public static Real infinity(FloatFormat format) {
    return pack(format, false, specialExponent(format), BigInteger.ZERO);
  }

  /** A positive NaN, with as much of the payload as fits. */
  public static Real nan(FloatFormat format, boolean quiet, BigInteger payload) {
    int quietBit = fractionBits(format) - 1;
    BigInteger fraction = lowBits(payload, quietBit);
    if (quiet || fraction.signum() == 0) {
      fraction = fraction.setBit(quiet ? quietBit : quietBit - 1);
    }
    return pack(format, false, specialExponent(format), fraction);
  }

  private static Real nan(FloatFormat format) {
    return nan(format, true, BigInteger.ZERO);
  }

  public static Real smallestNormal(FloatFormat format) {
    return pack(format, false, 1, BigInteger.ZERO);
  }

  public static Real of(FloatFormat format, BigInteger integer) {
    return round(format, integer.signum() < 0, integer.abs(), 0);
  }

  public static Real of(FloatFormat format, long integer) {
    return of(format, BigInteger.valueOf(integer));
  }

  /**
   * Java's own conversions are exact too, and far quicker over a table. The value is not negative.
   */
  private static Real of(double value) {
    return new Real(FloatFormat.BINARY64, BigInteger.valueOf(Double.doubleToLongBits(value)));
  }

  private static Real of(float value) {
    return new Real(FloatFormat.BINARY32, BigInteger.valueOf(Float.floatToIntBits(value)));
  }

  /** The value whose encoding in memory is {@code high:low}. */
  public static Real fromBits(FloatFormat format, long low, long high) {
    BigInteger bits =
        lowBits(BigInteger.valueOf(low), Long.SIZE)
            .or(BigInteger.valueOf(high).shiftLeft(Long.SIZE));
    int fraction = fractionBits(format);
    if (format == FloatFormat.X87) {
      bits = bits.shiftRight(fraction + 1).shiftLeft(fraction).or(lowBits(bits, fraction));
    }
    return new Real(format, lowBits(bits, signBit(format) + 1));
  }

  /**
   * Reads an unsigned decimal or hexadecimal ({@code 0x}) number that has no suffix.
   *
   * @throws NumberFormatException if it is neither
   */
  public static Real parse(FloatFormat format, String text) {
    boolean hexadecimal = text.startsWith("0x") || text.startsWith("0X");
    if (!hexadecimal && format == FloatFormat.BINARY64) {
      return of(Double.parseDouble(text));
    } else if (!hexadecimal && format == FloatFormat.BINARY32) {
      return of(Float.parseFloat(text));
    }
    String number = (hexadecimal ? text.substring(2) : text).toLowerCase(Locale.ROOT);
    int marker = number.indexOf(hexadecimal ? 'p' : 'e');
    String digits = marker < 0 ? number : number.substring(0, marker);
    BigInteger limit = BigInteger.valueOf(EXPONENT_LIMIT + 4L * digits.length());
    int exponent =
        marker < 0
            ? 0
            : new BigInteger(number.substring(marker + 1))
                .min(limit)
                .max(limit.negate())
                .intValue();
    int point = digits.indexOf('.');
    int places = point < 0 ? 0 : digits.length() - point - 1;
    BigInteger significand =
        new BigInteger(
            point < 0 ? digits : digits.substring(0, point) + digits.substring(point + 1),
            hexadecimal ? 16 : 10);
    if (hexadecimal) {
      return round(format, false, significand, exponent - 4 * places);
    }
    BigInteger scale = BigInteger.TEN.pow(Math.abs(exponent - places));
    return exponent >= places
        ? round(format, false, significand.multiply(scale), 0)
        : quotient(format, false, significand, scale, 0);
  }

  /** The encoding in memory, as an unsigned number. */
  public BigInteger bits() {
    if (format != FloatFormat.X87) {
      return packed;
    }
    return packed.shiftRight(fractionBits(format)).shiftLeft(format.precision()).or(significand());
  }

  public long low() {
    return bits().longValue();
  }

  public long high() {
    return bits().shiftRight(Long.SIZE).longValue();
  }

  /** Whether the sign bit is set, as it is in -0. */
  public boolean isNegative() {
    return packed.testBit(signBit(format));
  }

  public boolean isZero() {
    return biasedExponent() == 0 && fraction().signum() == 0;
  }

  public boolean isFinite() {
    return biasedExponent() != specialExponent(format);
  }

  public boolean isInfinite() {
    return !isFinite() && fraction().signum() == 0;
  }

  public boolean isNaN() {
    return !isFinite() && fraction().signum() != 0;
  }

  public Real negate() {
    return new Real(format, packed.flipBit(signBit(format)));
  }

  public Real withSign(boolean negative) {
    return negative == isNegative() ? this : negate();
  }

  public Real add(Real other) {
    if (isNaN() || other.isNaN()) {
      return propagate(other);
    }
    if (isInfinite()) {
      return other.isInfinite() && other.isNegative() != isNegative() ? nan(format) : this;
    }
    if (other.isInfinite()) {
      return other;
    }
    int exponent = Math.min(exponent(), other.exponent());
    BigInteger sum = scaledTo(exponent).add(other.scaledTo(exponent));
    boolean negative = sum.signum() == 0 ? isNegative() && other.isNegative() : sum.signum() < 0;
    return round(format, negative, sum.abs(), exponent);
  }

  public Real subtract(Real other) {
    return add(other.isNaN() ? other : other.negate());
  }

  public Real multiply(Real other) {
    if (isNaN() || other.isNaN()) {
      return propagate(other);
    }
    boolean negative = isNegative() != other.isNegative();
    if (isInfinite() || other.isInfinite()) {
      return isZero() || other.isZero() ? nan(format) : infinity(format).withSign(negative);
    }
    return round(
        format,
        negative,
        significand().multiply(other.significand()),
        exponent() + other.exponent());
  }

  public Real divide(Real other) {
    if (isNaN() || other.isNaN()) {
      return propagate(other);
    }
    if ((isInfinite() && other.isInfinite()) || (isZero() && other.isZero())) {
      return nan(format);
    }
    boolean negative = isNegative() != other.isNegative();
    if (isInfinite() || other.isZero()) {
      return infinity(format).withSign(negative);
    }
    if (other.isInfinite()) {
      return zero(format).withSign(negative);
    }
    return quotient(
        format, negative, significand(), other.significand(), exponent() - other.exponent());
  }

  /** -1, 0, 1 or {@link #UNORDERED}. The formats must be the same. */
  public int compare(Real other) {
    return isNaN() || other.isNaN() ? UNORDERED : orderKey().compareTo(other.orderKey());
  }

  public Real convert(FloatFormat to) {
    if (to == format) {
      return this;
    }
    if (isNaN()) {
      return nan(to, true, fraction().shiftLeft(to.precision() - format.precision()))
          .withSign(isNegative());
    }
    return isInfinite()
        ? infinity(to).withSign(isNegative())
        : round(to, isNegative(), significand(), exponent());
  }

  /** The integer part of a finite value. */
  public BigInteger truncate() {
    BigInteger magnitude = significand().shiftLeft(exponent());
    return isNegative() ? magnitude.negate() : magnitude;
  }

  /** A finite value. */
  public BigDecimal exact() {
    BigDecimal power = BigDecimal.TWO.pow(Math.abs(exponent()));
    BigDecimal whole = new BigDecimal(isNegative() ? significand().negate() : significand());
    return exponent() >= 0 ? whole.multiply(power) : whole.divide(power);
  }

  /** A short decimal form that reads back as the same value; or {@code Inf} or {@code Nan}. */
  @Override
  public String toString() {
    String sign = isNegative() ? "-" : "";
    if (!isFinite() || isZero()) {
      return sign + (isNaN() ? "Nan" : isZero() ? "0.0" : "Inf");
    }
    BigDecimal exact = exact().abs();
    for (int digits = 1; ; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits));
      if (parse(format, rounded.toString()).equals(withSign(false))) {
        boolean moderate = Math.abs(rounded.precision() - rounded.scale()) < 10;
        String text = moderate ? rounded.toPlainString() : rounded.toString().replace('E', 'e');
        return sign + text + (text.contains(".") || text.contains("e") ? "" : ".0");
      }
    }
  }

  private Real propagate(Real other) {
    return new Real(format, (isNaN() ? packed : other.packed).setBit(fractionBits(format) - 1));
  }

  private BigInteger orderKey() {
    return isNegative() ? negate().packed.negate() : packed;
  }

  private BigInteger scaledTo(int exponent) {
    BigInteger magnitude = significand().shiftLeft(exponent() - exponent);
    return isNegative() ? magnitude.negate() : magnitude;
  }

  private int biasedExponent() {
    return packed.shiftRight(fractionBits(format)).intValue() & specialExponent(format);
  }

  private BigInteger fraction() {
    return lowBits(packed, fractionBits(format));
  }

  /** A finite magnitude is {@code significand() * 2^exponent()}. */
  private BigInteger significand() {
    return biasedExponent() == 0 ? fraction() : fraction().setBit(fractionBits(format));
  }

  private int exponent() {
    return Math.max(biasedExponent(), 1) - 1 + leastExponent(format);
  }

  /** Divides with two bits to spare, and a last one that tells whether anything remained. */
  private static Real quotient(
      FloatFormat format, boolean negative, BigInteger dividend, BigInteger divisor, int exponent) {
    int shift = Math.max(0, format.precision() + 2 + divisor.bitLength() - dividend.bitLength());
    BigInteger[] division = dividend.shiftLeft(shift).divideAndRemainder(divisor);
    BigInteger magnitude = division[0].shiftLeft(1).add(BigInteger.valueOf(division[1].signum()));
    return round(format, negative, magnitude, exponent - shift - 1);
  }

  /** The value nearest to {@code magnitude * 2^exponent}. */
  private static Real round(
      FloatFormat format, boolean negative, BigInteger magnitude, int exponent) {
    if (magnitude.signum() == 0) {
      return zero(format).withSign(negative);
    }
    int excess =
        Math.max(magnitude.bitLength() - format.precision(), leastExponent(format) - exponent);
    BigInteger kept = magnitude.shiftRight(excess);
    if (excess > 0
        && magnitude.testBit(excess - 1)
        && (kept.testBit(0) || magnitude.getLowestSetBit() < excess - 1)) {
      kept = kept.add(BigInteger.ONE);
    }
    // The integer bit, and a carry out of it, add themselves to the exponent field.
    BigInteger packed =
        BigInteger.valueOf(exponent + excess - leastExponent(format))
            .shiftLeft(fractionBits(format))
            .add(kept);
    return new Real(format, packed.min(infinity(format).packed)).withSign(negative);
  }

  private static Real pack(
      FloatFormat format, boolean negative, int biasedExponent, BigInteger fraction) {
    return new Real(
            format, BigInteger.valueOf(biasedExponent).shiftLeft(fractionBits(format)).or(fraction))
        .withSign(negative);
  }

  private static BigInteger lowBits(BigInteger value, int count) {
    return value.and(BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE));
  }

  private static int fractionBits(FloatFormat format) {
    return format.precision() - 1;
  }

  private static int signBit(FloatFormat format) {
    return fractionBits(format) + format.exponentBits();
  }

  private static int specialExponent(FloatFormat format) {
    return (1 << format.exponentBits()) - 1;
  }

  /** The exponent of the smallest subnormal value. */
  private static int leastExponent(FloatFormat format) {
    return 1 - specialExponent(format) / 2 - fractionBits(format);
  }
}
