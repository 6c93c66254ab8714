package stagcc.back.aarch64;

import stagcc.ir.rtl.Const;
import stagcc.target.Mode;

/** Which numbers arm64's instructions can hold. */
final class Immediates {
  /** The width of an addition's immediate, and of a scaled offset. */
  static final int FIELD_BITS = 12;

  static final long FIELD_MASK = (1 << FIELD_BITS) - 1;

  private static final int MOST_UNSCALED = 256;
  private static final int MOST_PAIR_STEPS = 64;

  /** A floating-point immediate is n/16 times a power of two, for n from 16 to 31. */
  private static final int FRACTION_BITS = 4;

  private static final int LEAST_EXPONENT = -3;
  private static final int MOST_EXPONENT = 4;

  private Immediates() {}

  static boolean isArithmetic(long value) {
    return (value & ~FIELD_MASK) == 0 || (value & ~(FIELD_MASK << FIELD_BITS)) == 0;
  }

  static boolean isOffset(long offset, int size) {
    return (offset >= -MOST_UNSCALED && offset < MOST_UNSCALED)
        || (offset >= 0 && offset % size == 0 && offset / size <= FIELD_MASK);
  }

  static boolean isPairOffset(long offset, int size) {
    return offset % size == 0
        && offset / size >= -MOST_PAIR_STEPS
        && offset / size < MOST_PAIR_STEPS;
  }

  /** Whether it repeats, every 2, 4, ... or 64 bits, one rotated run of ones. */
  static boolean isLogical(long value, Mode mode) {
    long bits =
        mode == Mode.I64 ? value : value << Integer.SIZE | Integer.toUnsignedLong((int) value);
    int edges = Long.bitCount(bits ^ Long.rotateLeft(bits, 1));
    return Integer.bitCount(edges) == 1 && bits == Long.rotateLeft(bits, 2 * Long.SIZE / edges);
  }

  static boolean isFloat(Const constant) {
    double value = toDouble(constant);
    int exponent = Math.getExponent(value);
    double steps = Math.scalb(value, FRACTION_BITS - exponent);
    return exponent >= LEAST_EXPONENT && exponent <= MOST_EXPONENT && steps == Math.rint(steps);
  }

  static double toDouble(Const constant) {
    return constant.mode == Mode.F32
        ? Float.intBitsToFloat((int) constant.value)
        : Double.longBitsToDouble(constant.value);
  }
}
