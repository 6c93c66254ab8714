package stagcc.middle.scalar;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.middle.analysis.Context;

/**
 * Where both sides of a branch begin by computing the same, computes it once before the branch. The
 * sides may then be short enough for {@link IfConversion}.
 */
public final class Hoisting {
  private static final int MOST_SCANNED = 10;

  private Hoisting() {}

  public static void run(Context context) {
    for (Block block : context.function().blocks()) {
      if (block.terminator().opcode() == Opcode.BRANCH
          && block.successor(0).predecessorCount() == 1
          && block.successor(1).predecessorCount() == 1) {
        hoist(block);
      }
    }
  }

  private static void hoist(Block head) {
    Instruction at = head.successor(0).first();
    for (int i = 0; at != null && i < MOST_SCANNED && !at.opcode().hasEffect(); i++) {
      Instruction next = at.next();
      Instruction twin = isMovable(at) ? twin(at, head.successor(1)) : null;
      if (twin != null) {
        at.standInFor(twin);
        at.moveBefore(head.terminator());
        twin.replaceWith(at);
      }
      at = next;
    }
  }

  private static boolean isMovable(Instruction at) {
    return at.opcode().isPure() || (at.opcode() == Opcode.LOAD && !at.has(Instruction.VOLATILE));
  }

  /** Operands that both sides can name are defined above the branch. */
  private static @Nullable Instruction twin(Instruction model, Block side) {
    Instruction at = side.first();
    for (int i = 0;
        at != null && i < MOST_SCANNED && !at.opcode().hasEffect();
        i++, at = at.next()) {
      boolean same = at.isLike(model);
      for (int operand = 0; same && operand < at.operandCount(); operand++) {
        same = at.operand(operand).isSame(model.operand(operand));
      }
      if (same) {
        return at;
      }
    }
    return null;
  }
}
