package stagcc.middle.loop;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.ConstantData;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;

/**
 * What one copy of a loop's body will be like, once its counters are constants.
 *
 * @param isIrregular whether constants come out of tables, divisions, masks or tests
 * @param indexesLocal whether a local array is indexed by constants, so that it may be split
 */
record Forecast(int size, boolean isIrregular, boolean indexesLocal) {
  static Forecast of(Context context, Loop loop) {
    Set<Value> known = new HashSet<>();
    int size = 1;
    boolean irregular = false;
    boolean local = false;
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first();
          at != null && at != loop.latch().terminator();
          at = at.next()) {
        if (folds(context, loop, at, known)) {
          known.add(at);
          irregular |= !isLinear(at.opcode());
        } else {
          size += Costs.size(at);
        }
        local |=
            (at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE)
                && known.contains(at.operand(0))
                && base(at) instanceof Slot;
      }
    }
    return new Forecast(size, irregular, local);
  }

  private static boolean folds(Context context, Loop loop, Instruction at, Set<Value> known) {
    return switch (at.opcode()) {
      case PHI ->
          at.block() == loop.header()
              && Evolutions.constantStep(loop, at) != 0
              && isConstant(loop.initial(at), known);
      case LOAD ->
          isConstant(at.operand(0), known) && ConstantData.of(context.program(), base(at)) != null;
      case STORE, JUMP -> false;
      default -> Arrays.stream(at.operands()).allMatch(operand -> isConstant(operand, known));
    };
  }

  private static boolean isConstant(Value value, Set<Value> known) {
    return !(value instanceof Instruction at)
        || known.contains(at)
        || (at.opcode() == Opcode.ADD
            && !(at.operand(0) instanceof Instruction)
            && at.operand(1) instanceof Constant);
  }

  private static Value base(Instruction access) {
    Value base = access.operand(0);
    while (base instanceof Instruction sum && sum.opcode() == Opcode.ADD) {
      base =
          sum.operand(sum.operand(1) instanceof Slot || sum.operand(1) instanceof Symbol ? 1 : 0);
    }
    return base;
  }

  private static boolean isLinear(Opcode opcode) {
    return switch (opcode) {
      case PHI,
          ADD,
          SUBTRACT,
          MULTIPLY,
          SHIFT_LEFT,
          SIGN_EXTEND,
          ZERO_EXTEND,
          TRUNCATE,
          INTEGER_TO_FLOAT ->
          true;
      default -> false;
    };
  }
}
