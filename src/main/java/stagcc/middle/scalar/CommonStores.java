package stagcc.middle.scalar;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;

/** Where two paths each end by storing to the same place, stores once after they join. */
public final class CommonStores {
  private static final int MOST_SKIPPED = 8;

  private static final int ADDRESS_DEPTH = 4;

  private CommonStores() {}

  public static void run(Context context) {
    Dominators dominators = context.dominators();
    for (Block join : dominators.order()) {
      boolean sunk = join.predecessorCount() == 2 && !dominators.isCycleHeader(join);
      while (sunk) {
        sunk = sink(context, lastStore(join.predecessor(0)), lastStore(join.predecessor(1)), join);
      }
    }
  }

  private static @Nullable Instruction lastStore(Block block) {
    Instruction at =
        block.terminator().opcode() == Opcode.JUMP ? block.terminator().previous() : null;
    for (int i = 0; at != null && at.opcode().isPure() && i < MOST_SKIPPED; i++) {
      at = at.previous();
    }
    return at != null && at.opcode() == Opcode.STORE && !at.has(Instruction.VOLATILE) ? at : null;
  }

  private static boolean sink(
      Context context, @Nullable Instruction first, @Nullable Instruction second, Block join) {
    if (first == null
        || second == null
        || !first.isLike(second)
        || first.operand(1).mode() != second.operand(1).mode()
        || !areEqual(first.operand(0), second.operand(0), ADDRESS_DEPTH)) {
      return false;
    }
    Builder builder = context.before(join.firstOrdinary());
    first.setOperands(
        rebuild(context, first.operand(0), second.operand(0)),
        builder.phi(join, first.operand(1).mode(), first.operand(1), second.operand(1)));
    first.standInFor(second);
    second.remove();
    first.remove();
    builder
        .store(
            first.width(),
            first.operand(0),
            first.immediate(),
            first.operand(1),
            first.tag(),
            first.flags())
        .setPlace(first.location(), first.scope());
    return true;
  }

  /** Whether two addresses are the same, or computed alike on the two paths. */
  private static boolean areEqual(Value a, Value b, int depth) {
    if (a.isSame(b)) {
      return true;
    }
    return depth > 0
        && a instanceof Instruction x
        && b instanceof Instruction y
        && x.opcode().isPure()
        && x.operandCount() <= 2
        && x.isLike(y)
        && areEqual(x.operand(0), y.operand(0), depth - 1)
        && (x.operandCount() == 1 || areEqual(x.operand(1), y.operand(1), depth - 1));
  }

  private static Value rebuild(Context context, Value a, Value b) {
    if (a.isSame(b)) {
      return a;
    }
    Instruction x = (Instruction) a;
    Instruction y = (Instruction) b;
    Value[] operands = new Value[x.operandCount()];
    Arrays.setAll(operands, i -> rebuild(context, x.operand(i), y.operand(i)));
    Instruction copy = context.builder().emit(x.opcode(), x.mode(), operands);
    copy.copyAttributes(x);
    copy.standInFor(y);
    return copy;
  }
}
