package stagcc.middle.scalar;

import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Effects;
import stagcc.middle.analysis.Program;

/** Removes instructions whose values nothing needs, and the slots that nothing names any more. */
public final class DeadCode {
  private final boolean[] live;
  private final boolean[] usedSlots;

  private DeadCode(GimpleFunction function) {
    live = new boolean[function.valueLimit()];
    usedSlots = new boolean[function.slotLimit()];
  }

  public static void run(Context context) {
    GimpleFunction function = context.function();
    DeadCode marks = new DeadCode(function);
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (!marks.live[at.id()] && isNeeded(at, context.program())) {
          marks.mark(at);
        }
      }
    }
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (!marks.live[at.id()]) {
          at.remove();
        }
      }
    }
    function.slots().removeIf(slot -> !marks.usedSlots[slot.id()]);
    function
        .bindings()
        .removeIf(binding -> binding.value() instanceof Slot slot && !marks.usedSlots[slot.id()]);
    function.renumberValues();
  }

  /** Whether an instruction must stay even if its value is unused. */
  public static boolean isNeeded(Instruction at, Program program) {
    return switch (at.opcode()) {
      case LOAD -> at.has(Instruction.VOLATILE);
      case CALL -> !Effects.of(at, program).isRemovable();
      case STACK_SAVE, ALLOCA -> false;
      case ASM ->
          at.assembly().isVolatile()
              || at.assembly().outputs().isEmpty()
              || at.assembly().writesMemory();
      default -> at.opcode().hasEffect();
    };
  }

  private void mark(Instruction at) {
    live[at.id()] = true;
    for (int i = 0; i < at.operandCount(); i++) {
      Value operand = at.operand(i);
      if (operand instanceof Instruction definition) {
        if (!live[definition.id()]) {
          mark(definition);
        }
      } else if (operand instanceof Slot slot) {
        usedSlots[slot.id()] = true;
      }
    }
  }
}
