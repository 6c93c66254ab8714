package stagcc.middle.fold;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Relation;

/**
 * Simplifies an expression that depends only on how two integers are ordered, such as {@code (a >
 * b) - (a < b) < 0} or {@code a < b || a == b}, by evaluating it for each of the three orders.
 */
final class Orderings {
  private static final int DEPTH = 3;

  private @Nullable Relation pair;

  private Orderings() {}

  /** The one comparison that equals an expression whose values are 0 and 1, or null. */
  static @Nullable Value asComparison(Builder builder, Instruction value) {
    Relation relation = of(new Relation(Condition.NE, value, Constant.FALSE));
    return relation == null
        ? null
        : builder.compare(relation.condition(), relation.left(), relation.right());
  }

  /**
   * A direct comparison that means the same as a comparison of such an expression with a constant.
   */
  static @Nullable Relation of(Relation test) {
    Orderings orderings = new Orderings();
    int outcomes = 0;
    for (int order = Relation.LESS; order <= Relation.GREATER; order <<= 1) {
      Constant value = orderings.evaluate(test.left(), order, DEPTH);
      if (value == null) {
        return null;
      }
      outcomes |=
          ConstantFolder.compare(test.condition(), value, test.right()) == Constant.TRUE
              ? order
              : 0;
    }
    Relation pair = orderings.pair;
    return pair == null
        ? new Relation(Condition.NE, Constant.truth(outcomes != 0), Constant.FALSE)
        : pair.withOutcomes(outcomes);
  }

  private @Nullable Constant evaluate(Value value, int order, int depth) {
    if (value instanceof Constant constant) {
      return constant.mode().isInteger() ? constant : null;
    }
    if (depth == 0 || !(value instanceof Instruction at)) {
      return null;
    }
    return switch (at.opcode()) {
      case COMPARE, SELECT -> {
        Constant holds = holds(Relation.of(at), order);
        yield holds == null || at.opcode() == Opcode.COMPARE
            ? holds
            : evaluate(at.operand(holds.is(1) ? 2 : 3), order, depth - 1);
      }
      case ADD, SUBTRACT, NEGATE, AND, OR, XOR, SIGN_EXTEND, ZERO_EXTEND -> {
        Constant a = evaluate(at.operand(0), order, depth - 1);
        Constant b =
            a == null || at.operandCount() == 1 ? a : evaluate(at.operand(1), order, depth - 1);
        yield a == null || b == null ? null : ConstantFolder.fold(at, a, b, false);
      }
      default -> null;
    };
  }

  private @Nullable Constant holds(Relation test, int order) {
    if (!test.left().mode().isInteger()) {
      return null;
    }
    Relation known = pair == null ? test : pair;
    Relation asked = known.left() == test.left() ? test : test.swapped();
    if (known.left() != asked.left() || !known.right().isSame(asked.right())) {
      return null;
    }
    if (known.condition().isEquality()) {
      known = asked;
    } else if (!asked.condition().isEquality()
        && asked.condition().isUnsigned() != known.condition().isUnsigned()) {
      return null;
    }
    pair = known;
    return Constant.truth((Relation.outcomes(asked.condition()) & order) != 0);
  }
}
