package stagcc.middle.scalar;

import java.util.HashMap;
import java.util.Map;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;

/** Compares runs of instructions, pairing each with its counterpart as it goes. */
public final class Likeness {
  private static final int MIX = 31;

  private final Map<Value, Value> counterparts = new HashMap<>();

  /** A hash on which blocks that are alike agree. */
  public static int hash(Block block) {
    int hash = 0;
    for (Instruction at = block.first(); at != null; at = at.next()) {
      hash = hash * MIX + at.opcode().ordinal() + (int) at.immediate();
      for (int i = 0; i < at.operandCount(); i++) {
        if (at.operand(i) instanceof Constant constant) {
          hash += Expressions.hash(constant);
        }
      }
      Symbol callee = at.callee();
      if (callee != null) {
        hash += callee.name().hashCode();
      }
    }
    return hash;
  }

  public void pair(Value first, Value second) {
    counterparts.put(first, second);
  }

  public boolean same(Value first, Value second) {
    return counterparts.getOrDefault(first, first).isSame(second);
  }

  /** Pairs the instructions of two blocks, and says whether they do the same, operands aside. */
  public boolean pair(Block first, Block second) {
    Instruction b = second.first();
    for (Instruction a = first.first(); a != null; a = a.next(), b = b.next()) {
      if (b == null || !a.isLike(b)) {
        return false;
      }
      pair(a, b);
    }
    return first.successorCount() == second.successorCount();
  }

  /** For blocks that are paired. */
  public boolean sameOperands(Block first, Block second) {
    Instruction b = second.first();
    for (Instruction a = first.first(); a != null && b != null; a = a.next(), b = b.next()) {
      for (int i = 0; i < a.operandCount(); i++) {
        if (!same(a.operand(i), b.operand(i))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Makes one of two paired blocks fit to serve for both. */
  public static void standIn(Block kept, Block dropped) {
    Instruction b = dropped.first();
    for (Instruction a = kept.first(); a != null && b != null; a = a.next(), b = b.next()) {
      a.standInFor(b);
    }
  }
}
