package stagcc.middle.analysis;

import java.util.List;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;

/** Rough sizes and risks of instructions. */
public final class Costs {
  private static final int BLOCK_OPERATION_SIZE = 4;
  private static final int SWITCH_SIZE = 4;
  private static final int ASM_SIZE = 3;

  private Costs() {}

  /** About how many machine instructions it becomes. */
  public static int size(Instruction at) {
    return switch (at.opcode()) {
      case PHI,
          PARAMETER,
          RESULT,
          TRUNCATE,
          JUMP,
          UNREACHABLE,
          EXPECT,
          CONSTANT_P,
          OBJECT_SIZE,
          RETURN ->
          0;
      case CALL -> at.operandCount() + 1;
      case BRANCH, COMPARE, SELECT, DIVIDE, DIVIDE_UNSIGNED, REMAINDER, REMAINDER_UNSIGNED -> 2;
      case MEMORY_COPY, MEMORY_SET -> BLOCK_OPERATION_SIZE;
      case SWITCH -> SWITCH_SIZE + at.cases().length;
      case ASM, ASM_GOTO -> ASM_SIZE;
      default -> 1;
    };
  }

  public static int size(Block block) {
    int size = 0;
    for (Instruction at = block.first(); at != null; at = at.next()) {
      size += size(at);
    }
    return size;
  }

  public static int size(List<Block> blocks) {
    int size = 0;
    for (Block block : blocks) {
      size += size(block);
    }
    return size;
  }

  /** Whether it may run where the program would not have run it: it is pure, and cannot trap. */
  public static boolean canSpeculate(Instruction at) {
    if (at.opcode().isDivision() && at.mode().lane().isInteger()) {
      return at.mode().isInteger()
          && at.operand(1) instanceof Constant divisor
          && !divisor.is(0)
          && !divisor.is(-1);
    }
    return at.opcode().isPure();
  }

  /** Whether a block may exist twice. An {@code asm} may define a label, so it may not. */
  public static boolean canCopy(Block block) {
    if (block.label() != null
        || (block.predecessorCount() == 1
            && block.predecessor(0).terminator().opcode() == Opcode.ASM_GOTO)) {
      return false;
    }
    for (Instruction at = block.first(); at != null; at = at.next()) {
      Opcode opcode = at.opcode();
      if (opcode == Opcode.INDIRECT_JUMP
          || opcode == Opcode.ASM_GOTO
          || at.has(Instruction.RETURNS_TWICE)
          || (opcode == Opcode.ASM && at.assembly().template().contains(":"))) {
        return false;
      }
    }
    return true;
  }

  /** Whether a function calls {@code setjmp} or its like, so that its graph misses edges. */
  public static boolean returnsTwice(GimpleFunction function) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.has(Instruction.RETURNS_TWICE)) {
          return true;
        }
      }
    }
    return false;
  }
}
