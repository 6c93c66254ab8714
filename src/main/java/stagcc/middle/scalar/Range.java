package stagcc.middle.scalar;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.KnownBits;
import stagcc.middle.analysis.Relation;
import stagcc.target.Mode;

/** The signed integers from {@code low} to {@code high}. */
record Range(long low, long high) {
  private static final Range ALL_I32 = new Range(Integer.MIN_VALUE, Integer.MAX_VALUE);
  private static final Range ALL_I64 = new Range(Long.MIN_VALUE, Long.MAX_VALUE);

  static Range all(Mode mode) {
    return mode == Mode.I32 ? ALL_I32 : ALL_I64;
  }

  /** What the bits of a value show, in any context. */
  static Range ofBits(Value value) {
    long possible = KnownBits.possible(value);
    if (possible >>> (value.mode().bits() - 1) == 0) {
      return new Range(0, possible);
    }
    boolean extended =
        value instanceof Instruction at
            && (at.opcode() == Opcode.SIGN_EXTEND
                || (at.opcode() == Opcode.LOAD && at.has(Instruction.SIGNED)));
    return extended ? signed(((Instruction) value).width()) : all(value.mode());
  }

  static Range signed(Mode width) {
    return new Range(-1L << (width.bits() - 1), ~(-1L << (width.bits() - 1)));
  }

  boolean isNonNegative() {
    return low >= 0;
  }

  boolean isWithin(Range other) {
    return low >= other.low && high <= other.high;
  }

  Range union(Range other) {
    return other.isWithin(this)
        ? this
        : new Range(Math.min(low, other.low), Math.max(high, other.high));
  }

  /** The common part; or this, if there is none, since that is on a path that never runs. */
  Range within(long least, long most) {
    return (least <= low && most >= high) || least > high || most < low || least > most
        ? this
        : new Range(Math.max(low, least), Math.min(high, most));
  }

  /** What remains where the value stands in a relation to one of {@code other}. */
  Range where(Condition condition, Range other) {
    if (condition.isUnsigned()) {
      if (!other.isNonNegative()) {
        return this;
      }
      return condition.holds(0, 1)
          ? within(0, Long.MAX_VALUE).where(condition.signed(), other)
          : isNonNegative() ? where(condition.signed(), other) : this;
    }
    return switch (condition) {
      case EQ -> within(other.low, other.high);
      case NE ->
          other.low != other.high || low == high
              ? this
              : other.low == low
                  ? new Range(low + 1, high)
                  : other.low == high ? new Range(low, high - 1) : this;
      case LT -> other.high == Long.MIN_VALUE ? this : within(low, other.high - 1);
      case LE -> within(low, other.high);
      case GT -> other.low == Long.MAX_VALUE ? this : within(other.low + 1, high);
      default -> within(other.low, high);
    };
  }

  /**
   * The outcome of comparing any value of this with any of {@code other}, if it is always the same.
   */
  @Nullable Constant compare(Condition condition, Range other) {
    if (condition.isUnsigned() && !(isNonNegative() && other.isNonNegative())) {
      return null;
    }
    int possible =
        (low < other.high ? Relation.LESS : 0)
            | (low <= other.high && other.low <= high ? Relation.EQUAL : 0)
            | (high > other.low ? Relation.GREATER : 0);
    int holding = possible & Relation.outcomes(condition);
    return holding == 0 ? Constant.FALSE : holding == possible ? Constant.TRUE : null;
  }

  /**
   * The exact results of an addition, a subtraction or a multiplication, cut off at the ends of 64
   * bits.
   */
  Range apply(Opcode opcode, Range other) {
    long a = saturated(opcode, low, other.low);
    long b = saturated(opcode, low, other.high);
    long c = saturated(opcode, high, other.low);
    long d = saturated(opcode, high, other.high);
    return new Range(
        Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)));
  }

  /** Whether a result of {@link #apply} shows that nothing overflowed. */
  boolean fits(Mode mode) {
    return mode == Mode.I32 ? isWithin(ALL_I32) : low != Long.MIN_VALUE && high != Long.MAX_VALUE;
  }

  private static long saturated(Opcode opcode, long a, long b) {
    if (opcode == Opcode.MULTIPLY) {
      long upper = Math.multiplyHigh(a, b);
      return upper == (a * b) >> (Long.SIZE - 1)
          ? a * b
          : upper < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    long result = opcode == Opcode.ADD ? a + b : a - b;
    boolean overflows = ((a ^ result) & (opcode == Opcode.ADD ? b ^ result : a ^ b)) < 0;
    return !overflows ? result : a < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
  }
}
