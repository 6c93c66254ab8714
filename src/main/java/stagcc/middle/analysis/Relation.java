package stagcc.middle.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;

/** A comparison of two scalars, as something that is known or asked. */
public record Relation(Condition condition, Value left, Value right) {
  /** The bit of {@link #outcomes} for a left operand that is less; equal and greater follow. */
  public static final int LESS = 1;

  public static final int EQUAL = 2;
  public static final int GREATER = 4;

  private static final List<Condition> BY_OUTCOMES =
      List.of(Condition.LT, Condition.EQ, Condition.LE, Condition.GT, Condition.NE, Condition.GE);

  /** What a comparison, a select or a branch asks. */
  public static Relation of(Instruction test) {
    return new Relation(test.condition(), test.operand(0), test.operand(1));
  }

  /** What holds on the edge to successor {@code index}, if anything is known. */
  public static @Nullable Relation onEdge(Block source, int index) {
    Instruction end = source.terminator();
    return end.opcode() != Opcode.BRANCH ? null : index == 0 ? of(end) : of(end).negated();
  }

  public Relation negated() {
    return new Relation(condition.negated(left.mode()), left, right);
  }

  public Relation swapped() {
    return new Relation(condition.swapped(), right, left);
  }

  /** The orders of two integers under which a condition holds. */
  public static int outcomes(Condition condition) {
    return (condition.holds(0, 1) ? LESS : 0)
        | (condition.holds(0, 0) ? EQUAL : 0)
        | (condition.holds(1, 0) ? GREATER : 0);
  }

  /**
   * The comparison of the same two integers that holds for just these orders; or a constant one.
   */
  public Relation withOutcomes(int outcomes) {
    if (outcomes == 0 || outcomes > BY_OUTCOMES.size()) {
      return new Relation(Condition.NE, Constant.truth(outcomes != 0), Constant.FALSE);
    }
    Condition chosen = BY_OUTCOMES.get(outcomes - 1);
    return new Relation(condition.isUnsigned() ? chosen.unsigned() : chosen, left, right);
  }

  /** What holds where either does, if both order the same two integers in the same way. */
  public @Nullable Relation or(Relation other) {
    Relation aligned = other.left == right ? other.swapped() : other;
    if (left != aligned.left
        || !right.isSame(aligned.right)
        || !left.mode().isInteger()
        || !isComparableWith(aligned.condition)) {
      return null;
    }
    return (condition.isEquality() ? aligned : this)
        .withOutcomes(outcomes(condition) | outcomes(aligned.condition));
  }

  private boolean isComparableWith(Condition other) {
    return condition.isEquality()
        || other.isEquality()
        || condition.isUnsigned() == other.isUnsigned();
  }

  /** The answer to a question where this holds, if it follows. */
  public @Nullable Constant decide(Relation question) {
    if (right instanceof Constant
        && question.right instanceof Constant
        && left.mode().isInteger()) {
      if (subject() != question.subject()) {
        return null;
      }
      Arc known = arc();
      Arc asked = question.arc();
      return known == null || asked == null
          ? null
          : asked.contains(known)
              ? Constant.TRUE
              : asked.complement().contains(known) ? Constant.FALSE : null;
    }
    if (left == question.right && right == question.left && left != right) {
      return decide(question.swapped());
    }
    if (left != question.left || !right.isSame(question.right)) {
      return null;
    }
    Condition asked = question.condition;
    if (!left.mode().isInteger()) {
      return asked == condition
          ? Constant.TRUE
          : asked == condition.negated(left.mode()) ? Constant.FALSE : null;
    }
    if (!isComparableWith(asked)) {
      return null;
    }
    int common = outcomes(condition) & outcomes(asked);
    return common == 0 ? Constant.FALSE : common == outcomes(condition) ? Constant.TRUE : null;
  }

  /** The left operand without an added constant. */
  public Value subject() {
    return left instanceof Instruction sum
            && sum.opcode() == Opcode.ADD
            && sum.operand(1) instanceof Constant
        ? sum.operand(0)
        : left;
  }

  /** The values of the {@link #subject} for which an integer comparison with a constant holds. */
  public @Nullable Arc arc() {
    Arc arc =
        right instanceof Constant bound && bound.mode().isInteger()
            ? Arc.of(condition, bound)
            : null;
    return arc == null || subject() == left
        ? arc
        : arc.shifted(-((Constant) ((Instruction) left).operand(1)).value());
  }
}
