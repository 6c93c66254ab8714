package stagcc.middle.fold;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Arc;
import stagcc.middle.analysis.Relation;

/** Recognizes minima, maxima and absolute values in a choice {@code test ? x : y}. */
public final class Extremes {
  private Extremes() {}

  /** The opcode for which the choice is {@code opcode (x, y)}, or null. */
  public static @Nullable Opcode of(Relation test, Value x, Value y) {
    Relation about = x.isSame(test.left()) ? test : test.swapped();
    Condition condition = about.condition();
    if (!x.isSame(about.left())) {
      return null;
    }
    if (!x.mode().isInteger()) {
      return x.mode().size() > Double.BYTES || !y.isSame(about.right())
          ? null
          : condition == Condition.LT ? Opcode.MIN : condition == Condition.GT ? Opcode.MAX : null;
    }
    if (condition.isEquality() || !(y.isSame(about.right()) || isNextTo(about, y))) {
      return null;
    }
    boolean less = condition.holds(0, 1);
    return condition.isUnsigned()
        ? (less ? Opcode.MIN_UNSIGNED : Opcode.MAX_UNSIGNED)
        : less ? Opcode.MIN : Opcode.MAX;
  }

  /**
   * As in {@code x < 256 ? x : 255}: the test and the limit differ only where both give the same.
   */
  private static boolean isNextTo(Relation test, Value limit) {
    if (!(test.right() instanceof Constant bound && limit instanceof Constant other)
        || Arc.of(test.condition(), bound) == null) {
      return false;
    }
    boolean down =
        test.condition().signed() == Condition.LT || test.condition().signed() == Condition.GE;
    return other.isSame(Constant.of(bound.mode(), bound.value() + (down ? -1 : 1)));
  }

  /** Whether an integer choice is {@code y < 0 ? -y : y}. */
  public static boolean isAbsolute(Relation test, Value x, Value y) {
    return x.mode().isInteger()
        && x instanceof Instruction negation
        && negation.opcode() == Opcode.NEGATE
        && negation.operand(0) == y
        && test.left() == y
        && test.right().is(0)
        && (test.condition() == Condition.LT || test.condition() == Condition.LE);
  }
}
