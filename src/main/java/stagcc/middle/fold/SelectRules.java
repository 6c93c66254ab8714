package stagcc.middle.fold;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Relation;
import stagcc.target.Mode;

/**
 * Finds the minimum, the absolute value or the plain arithmetic that a {@code SELECT} stands for.
 */
final class SelectRules extends Rules {
  SelectRules(Context context, int[] uses) {
    super(context, uses);
  }

  @Override
  public @Nullable Value apply(Instruction at) {
    Value x = at.operand(2);
    Value y = at.operand(3);
    if (x.isSame(y) || (y instanceof Constant c && c.isUndefined())) {
      return x;
    }
    Value result = choose(Relation.of(at), x, y);
    return result != null ? result : choose(Relation.of(at).negated(), y, x);
  }

  /** Simplifies {@code test ? x : y}. */
  private @Nullable Value choose(Relation test, Value x, Value y) {
    Opcode extreme = Extremes.of(test, x, y);
    if (extreme != null) {
      return make(extreme, x, y);
    }
    if (!x.mode().isInteger()) {
      return null;
    }
    if (test.condition() == Condition.EQ
        && ((x.isSame(test.left()) && y.isSame(test.right()))
            || (x.isSame(test.right()) && y.isSame(test.left())))) {
      return y;
    }
    if (Extremes.isAbsolute(test, x, y)) {
      return make(Opcode.ABS, y);
    }
    if (x instanceof Constant a && y instanceof Constant b) {
      if (a.value() - b.value() == 1) {
        return make(Opcode.ADD, truth(test, x.mode()), b);
      }
      if (b.is(0) && a.is(-1)) {
        return make(Opcode.NEGATE, truth(test, x.mode()));
      }
      if (b.is(0) && Long.bitCount(a.unsigned()) == 1) {
        return make(Opcode.MULTIPLY, truth(test, x.mode()), a);
      }
    }
    if (isByConstant(x, Opcode.ADD)
        && left(x) == y
        && Math.abs(constant(x)) == 1
        && isUsedOnce(x)) {
      return exact(
          make(constant(x) == 1 ? Opcode.ADD : Opcode.SUBTRACT, y, truth(test, x.mode())),
          neverOverflows(x));
    }
    if (y.is(0) && is(x, Opcode.COMPARE)) {
      return make(Opcode.AND, truth(test, Mode.I32), x);
    }
    return x.is(1) && is(y, Opcode.COMPARE) ? make(Opcode.OR, truth(test, Mode.I32), y) : null;
  }

  private Value truth(Relation test, Mode mode) {
    return builder.extend(
        builder.compare(test.condition(), test.left(), test.right()), Mode.I32, mode, false);
  }
}
