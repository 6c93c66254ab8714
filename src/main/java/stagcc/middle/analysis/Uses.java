package stagcc.middle.analysis;

import java.util.Arrays;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;

/** The users of each instruction, as they were when this was made. */
public final class Uses {
  private final int[] start;
  private final Instruction[] users;

  public Uses(GimpleFunction function) {
    start = Arrays.copyOf(count(function), function.valueLimit() + 1);
    for (int i = 1; i < start.length; i++) {
      start[i] += start[i - 1];
    }
    users = new Instruction[start[start.length - 1]];
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount(); i++) {
          if (at.operand(i) instanceof Instruction operand) {
            users[--start[operand.id()]] = at;
          }
        }
      }
    }
  }

  /** The number of uses of each instruction, by its id. */
  public static int[] count(GimpleFunction function) {
    int[] counts = new int[function.valueLimit()];
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount(); i++) {
          if (at.operand(i) instanceof Instruction operand) {
            counts[operand.id()]++;
          }
        }
      }
    }
    return counts;
  }

  /** Zero for an instruction that was made later. */
  public int count(Instruction value) {
    return value.id() + 1 < start.length ? start[value.id() + 1] - start[value.id()] : 0;
  }

  public Instruction user(Instruction value, int index) {
    return users[start[value.id()] + index];
  }
}
