package stagcc.middle.lower;

import java.util.List;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Uses;
import stagcc.target.Mode;

/**
 * Undoes the simplifier's uniform spelling of extensions, for the back end's sake: masks become
 * zero extensions again, two extensions become one, and an extension of a load becomes an extending
 * load.
 */
public final class Extensions {
  private Extensions() {}

  public static void run(Context context) {
    int[] uses = Uses.count(context.function());
    // A load that is changed in place no longer holds what a variable bound to it does.
    context
        .function()
        .bindings()
        .removeIf(
            binding ->
                binding.value() instanceof Instruction load
                    && load.opcode() == Opcode.LOAD
                    && load.mode() == Mode.I32
                    && uses[load.id()] == 1);
    for (Block block : context.dominators().order()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() == Opcode.AND && at.mode() == Mode.I32 && !isOnlyTested(at, uses)) {
          unmask(at);
        }
        if (at.opcode() == Opcode.SIGN_EXTEND || at.opcode() == Opcode.ZERO_EXTEND) {
          fuse(at, uses);
        }
      }
    }
  }

  private static boolean isOnlyTested(Instruction mask, int[] uses) {
    Instruction end = mask.block().terminator();
    return uses[mask.id()] == 1
        && end.opcode() == Opcode.BRANCH
        && end.operand(0) == mask
        && end.operand(1).is(0);
  }

  private static void unmask(Instruction at) {
    for (Mode width : List.of(Mode.I8, Mode.I16)) {
      if (at.opcode() == Opcode.AND && at.operand(1).is(Constant.mask(width.bits()))) {
        at.become(Opcode.ZERO_EXTEND, at.operand(0));
        at.setWidth(width);
      }
    }
  }

  private static void fuse(Instruction at, int[] uses) {
    if (at.width() == Mode.I32
        && at.operand(0) instanceof Instruction inner
        && uses[inner.id()] == 1
        && (inner.opcode() == Opcode.ZERO_EXTEND || inner.opcode() == at.opcode())) {
      at.become(inner.opcode(), inner.operand(0));
      at.setWidth(inner.width());
      inner.remove();
    }
    if (at.operand(0) instanceof Instruction load
        && load.opcode() == Opcode.LOAD
        && uses[load.id()] == 1
        && !load.has(Instruction.VOLATILE)) {
      boolean signed = at.opcode() == Opcode.SIGN_EXTEND;
      boolean narrower = load.width().size() < at.width().size();
      if (narrower && load.has(Instruction.SIGNED) && !signed) {
        return;
      }
      if (!narrower) {
        load.setWidth(at.width());
        load.setFlags(signed ? Instruction.SIGNED : 0);
      }
      load.setMode(at.mode());
      uses[load.id()] = uses[at.id()];

      at.replaceWith(load);
    }
  }
}
