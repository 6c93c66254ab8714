package stagcc.middle.loop;

import java.util.Objects;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;

/**
 * Lets a variable and its next value share a register. The addition that feeds a phi moves down to
 * its first use, and accesses after it go through the new value, with their offsets corrected.
 */
public final class Increments {
  private static final int MOST_SCANNED = 200;

  private Increments() {}

  public static void run(Context context) {
    for (Block join : context.function().blocks()) {
      for (Instruction phi = join.firstPhi(); phi != null; phi = phi.nextPhi()) {
        for (int i = 0; i < phi.operandCount(); i++) {
          if (phi.operand(i) instanceof Instruction sum
              && sum.opcode() == Opcode.ADD
              && sum.mode().isInteger()
              && sum.operand(0).opcode() == Opcode.PHI
              && sum.operand(1) instanceof Constant step
              && step.value() == (short) step.value()) {
            settle(sum, step.value());
          }
        }
      }
    }
  }

  private static void settle(Instruction sum, long step) {
    Value old = sum.operand(0);
    Instruction at = Objects.requireNonNull(sum.next());
    Instruction lastOldUse = null;
    int budget = MOST_SCANNED;
    for (;
        !at.opcode().isTerminator() && !uses(at, sum) && budget-- > 0;
        at = Objects.requireNonNull(at.next())) {
      if (uses(at, old) || (at.operandCount() > 0 && isAddressFrom(at.operand(0), old, 2))) {
        lastOldUse = at;
      }
    }
    if (lastOldUse != null) {
      sum.moveBefore(lastOldUse.nextOrdinary());
    }
    for (; at != null && budget-- > 0; at = at.next()) {
      if ((at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE) && at.operand(0) == old) {
        at.setOperand(0, sum);
        at.setImmediate(at.immediate() - step);
      }
    }
  }

  /** The back end folds such an address into its access, which then uses the old value. */
  private static boolean isAddressFrom(Value address, Value old, int depth) {
    return address == old
        || (depth > 0
            && address instanceof Instruction at
            && (at.opcode() == Opcode.ADD || at.opcode() == Opcode.SHIFT_LEFT)
            && (isAddressFrom(at.operand(0), old, depth - 1)
                || isAddressFrom(at.operand(1), old, depth - 1)));
  }

  private static boolean uses(Instruction user, Value value) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i) == value) {
        return true;
      }
    }
    return false;
  }
}
