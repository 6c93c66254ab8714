package stagcc.middle.fold;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** Computes operations on constants. What would trap, or depends on the CPU, is left alone. */
public final class ConstantFolder {
  private ConstantFolder() {}

  /** The outcome of comparing two scalars, if they are constants or one and the same integer. */
  public static @Nullable Constant compare(Condition condition, Value left, Value right) {
    Mode mode = left.mode();
    if (left instanceof Constant a && right instanceof Constant b) {
      if (mode.isInteger()) {
        return Constant.truth(condition.holds(a.value(), b.value()));
      }
      return isFoldable(mode) ? Constant.truth(condition.holdsForFloats(a.real(), b.real())) : null;
    }
    return left == right && mode.isInteger() ? Constant.truth(condition.holds(0, 0)) : null;
  }

  /**
   * The value of a pure instruction of one or two operands if those were {@code a} and {@code b}.
   *
   * @param rounds whether floating-point results may be rounded to nearest
   */
  public static @Nullable Constant fold(Instruction at, Constant a, Constant b, boolean rounds) {
    Mode mode = at.mode();
    Opcode opcode = at.opcode();
    if (opcode == Opcode.BIT_CAST) {
      return Constant.of(mode, a.value(), a.high());
    }
    if (opcode == Opcode.SPLAT) {
      return Constant.splat(mode, a.value());
    }
    if (opcode == Opcode.EXTRACT) {
      return Constant.of(mode, a.lane((int) at.immediate()));
    }
    if (opcode == Opcode.INSERT) {
      return insert(a, (int) at.immediate(), b.value());
    }
    if (mode.isVector()) {
      return null;
    }
    if (opcode == Opcode.COMPARE) {
      return compare(at.condition(), a, b);
    }
    if (opcode == Opcode.SIGN_EXTEND) {
      return Constant.of(mode, signExtend(a.value(), at.width().bits()));
    }
    if (opcode == Opcode.ZERO_EXTEND) {
      return Constant.of(mode, a.value() & Constant.mask(at.width().bits()));
    }
    if (mode.isInteger() && a.mode().isInteger()) {
      return integer(opcode, a, b);
    }
    return rounds ? floating(opcode, mode, a, b) : null;
  }

  public static long signExtend(long value, int bits) {
    return value << (Long.SIZE - bits) >> (Long.SIZE - bits);
  }

  /** An operation on scalar integers; a unary one ignores {@code right}. */
  public static @Nullable Constant integer(Opcode opcode, Constant left, Constant right) {
    Mode mode = left.mode();
    int bits = mode.bits();
    boolean wide = mode == Mode.I64;
    long a = left.value();
    long b = right.value();
    long ua = left.unsigned();
    long ub = right.unsigned();
    int count = (int) b & (bits - 1);
    boolean signedDivision = opcode == Opcode.DIVIDE || opcode == Opcode.REMAINDER;
    if (opcode.isDivision() && (b == 0 || (signedDivision && b == -1 && a == -1L << (bits - 1)))) {
      return null;
    }
    return switch (opcode) {
      case ADD -> Constant.of(mode, a + b);
      case SUBTRACT -> Constant.of(mode, a - b);
      case MULTIPLY -> Constant.of(mode, a * b);
      case DIVIDE -> Constant.of(mode, a / b);
      case REMAINDER -> Constant.of(mode, a % b);
      case DIVIDE_UNSIGNED -> Constant.of(mode, Long.divideUnsigned(ua, ub));
      case REMAINDER_UNSIGNED -> Constant.of(mode, Long.remainderUnsigned(ua, ub));
      case NEGATE -> Constant.of(mode, -a);
      case ABS -> Constant.of(mode, a < 0 ? -a : a);
      case MIN -> a < b ? left : right;
      case MAX -> a > b ? left : right;
      case MIN_UNSIGNED -> Long.compareUnsigned(a, b) < 0 ? left : right;
      case MAX_UNSIGNED -> Long.compareUnsigned(a, b) > 0 ? left : right;
      case MULTIPLY_HIGH -> Constant.of(mode, wide ? Math.multiplyHigh(a, b) : (a * b) >> bits);
      case MULTIPLY_HIGH_UNSIGNED ->
          Constant.of(mode, wide ? Math.unsignedMultiplyHigh(a, b) : (ua * ub) >>> bits);
      case MULTIPLY_OVERFLOWS ->
          Constant.truth(
              wide ? Math.multiplyHigh(a, b) != (a * b) >> (bits - 1) : a * b != (int) (a * b));
      case MULTIPLY_OVERFLOWS_UNSIGNED ->
          Constant.truth((wide ? Math.unsignedMultiplyHigh(a, b) : (ua * ub) >>> bits) != 0);
      case AND -> Constant.of(mode, a & b);
      case OR -> Constant.of(mode, a | b);
      case XOR -> Constant.of(mode, a ^ b);
      case NOT -> Constant.of(mode, ~a);
      case SHIFT_LEFT -> Constant.of(mode, a << count);
      case SHIFT_RIGHT -> Constant.of(mode, a >> count);
      case SHIFT_RIGHT_UNSIGNED -> Constant.of(mode, ua >>> count);
      case ROTATE_LEFT ->
          Constant.of(mode, wide ? Long.rotateLeft(a, count) : Integer.rotateLeft((int) a, count));
      case ROTATE_RIGHT ->
          Constant.of(
              mode, wide ? Long.rotateRight(a, count) : Integer.rotateRight((int) a, count));
      case LEADING_ZEROS -> Constant.of(mode, Long.numberOfLeadingZeros(ua) - (Long.SIZE - bits));
      case TRAILING_ZEROS -> Constant.of(mode, Math.min(bits, Long.numberOfTrailingZeros(ua)));
      case POPULATION_COUNT -> Constant.of(mode, Long.bitCount(ua));
      case BYTE_SWAP ->
          Constant.of(mode, wide ? Long.reverseBytes(a) : Integer.reverseBytes((int) a));
      case TRUNCATE -> Constant.of(Mode.I32, a);
      default -> null;
    };
  }

  private static boolean isFoldable(Mode mode) {
    return mode == Mode.F32 || mode == Mode.F64;
  }

  /** Double precision has over twice the digits of single, so rounding twice changes no result. */
  private static @Nullable Constant floating(
      Opcode opcode, Mode mode, Constant left, Constant right) {
    if (opcode == Opcode.INTEGER_TO_FLOAT && isFoldable(mode)) {
      return mode == Mode.F32
          ? Constant.real(mode, (float) left.value())
          : Constant.real(mode, (double) left.value());
    }
    if (!isFoldable(left.mode())) {
      return null;
    }
    double a = left.real();
    if (opcode == Opcode.FLOAT_TO_INTEGER) {
      return Math.abs(a) < Math.scalb(1.0, mode.bits() - 1) ? Constant.of(mode, (long) a) : null;
    }
    if (!isFoldable(mode)) {
      return null;
    }
    long sign = 1L << (mode.bits() - 1);
    double b = right.real();
    return switch (opcode) {
      case NEGATE -> Constant.of(mode, left.value() ^ sign);
      case ABS -> Constant.of(mode, left.value() & ~sign);
      case COPY_SIGN -> Constant.of(mode, (left.value() & ~sign) | (right.value() & sign));
      case MIN -> a < b ? left : right;
      case MAX -> a > b ? left : right;
      case ADD -> number(mode, a + b);
      case SUBTRACT -> number(mode, a - b);
      case MULTIPLY -> number(mode, a * b);
      case DIVIDE -> b == 0 ? null : number(mode, a / b);
      case SQRT -> number(mode, Math.sqrt(a));
      case FLOAT_CONVERT -> number(mode, a);
      default -> null;
    };
  }

  /** The sign and the payload of a NaN depend on the CPU. */
  private static @Nullable Constant number(Mode mode, double value) {
    return Double.isNaN(value) ? null : Constant.real(mode, value);
  }

  /** A vector with the bits of one lane replaced. */
  public static Constant insert(Constant vector, int lane, long bits) {
    int width = vector.mode().lane().bits();
    int shift = lane * width % Long.SIZE;
    long change = (vector.lane(lane) ^ (bits & Constant.mask(width))) << shift;
    boolean low = lane * width < Long.SIZE;
    return Constant.of(
        vector.mode(), vector.value() ^ (low ? change : 0), vector.high() ^ (low ? 0 : change));
  }
}
