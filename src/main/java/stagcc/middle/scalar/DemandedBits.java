package stagcc.middle.scalar;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.KnownBits;
import stagcc.target.Mode;

/**
 * Works backwards to find which bits of each integer are ever read, also around loops. A mask or an
 * extension that changes none of them goes. That is most of what C's promotions leave in code that
 * computes in bytes or shorts.
 */
public final class DemandedBits {
  private final long[] demanded;
  private final ArrayDeque<Instruction> grown = new ArrayDeque<>();

  private DemandedBits(GimpleFunction function) {
    demanded = new long[function.valueLimit()];
  }

  public static void run(Context context) {
    GimpleFunction function = context.function();
    List<Instruction> masks = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (changedBits(at) != 0) {
          masks.add(at);
        }
      }
    }
    if (masks.isEmpty()) {
      return;
    }
    DemandedBits pass = new DemandedBits(function);
    pass.propagate(function);
    masks.removeIf(mask -> (changedBits(mask) & pass.demanded[mask.id()]) != 0);
    if (!masks.isEmpty()) {
      pass.forgetUnreadBits(function);
      masks.forEach(mask -> mask.replaceWith(mask.operand(0)));
    }
  }

  /** The bits in which a mask or an extension may differ from its operand; 0 for all else. */
  private static long changedBits(Instruction at) {
    if (at.opcode() == Opcode.AND
        && at.mode().isInteger()
        && at.operand(1) instanceof Constant mask) {
      return ~mask.value() & KnownBits.all(at.mode());
    }
    return at.opcode() == Opcode.SIGN_EXTEND && at.mode() == Mode.I32
        ? ~Constant.mask(at.width().bits())
        : 0;
  }

  private void propagate(GimpleFunction function) {
    for (Block block : function.blocks().reversed()) {
      for (Instruction at = block.last(); at != null; at = at.previous()) {
        if (!passesOn(at)) {
          demandOperands(at);
        }
      }
    }
    while (!grown.isEmpty()) {
      demandOperands(grown.removeFirst());
    }
  }

  /** Whether what is read of its operands depends on what is read of it. */
  private static boolean passesOn(Instruction at) {
    return at.mode().isInteger() && (at.opcode() == Opcode.PHI || Costs.canSpeculate(at));
  }

  private void demandOperands(Instruction user) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i) instanceof Instruction operand && passesOn(operand)) {
        long bits = readOf(user, i, demanded[user.id()]) & KnownBits.all(operand.mode());
        if ((bits & ~demanded[operand.id()]) != 0) {
          demanded[operand.id()] |= bits;
          grown.add(operand);
        }
      }
    }
  }

  /** The bits of an operand on which the {@code wanted} bits of its user depend. */
  private static long readOf(Instruction user, int index, long wanted) {
    if (user.opcode() == Opcode.STORE && index == 1 && user.width().isInteger()) {
      return Constant.mask(user.width().bits());
    }
    if (!user.mode().isInteger()) {
      return -1;
    }
    return switch (user.opcode()) {
      case PHI, OR, XOR, NOT, TRUNCATE -> wanted;
      case AND -> user.operand(1 - index) instanceof Constant mask ? wanted & mask.value() : wanted;
      case ADD, SUBTRACT, MULTIPLY, NEGATE -> KnownBits.fillBelow(wanted);
      case SELECT -> index < 2 ? -1 : wanted;
      case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED ->
          index == 0 ? shifted(user, wanted) : user.mode().bits() - 1;
      case ZERO_EXTEND -> wanted & Constant.mask(user.width().bits());
      case SIGN_EXTEND -> {
        long low = Constant.mask(user.width().bits());
        yield (wanted & ~low) == 0 ? wanted : low;
      }
      default -> -1;
    };
  }

  private static long shifted(Instruction shift, long wanted) {
    if (!(shift.operand(1) instanceof Constant amount)) {
      return shift.opcode() == Opcode.SHIFT_LEFT ? KnownBits.fillBelow(wanted) : -1;
    }
    int top = shift.mode().bits() - 1;
    long count = amount.value() & top;
    return switch (shift.opcode()) {
      case SHIFT_LEFT -> wanted >>> count;
      case SHIFT_RIGHT -> wanted << count | (wanted >>> (top - count) == 0 ? 0 : 1L << top);
      default -> wanted << count;
    };
  }

  /**
   * Values that are partly read, or partly shifted out, may now overflow; the former would also
   * mislead a debugger.
   */
  private void forgetUnreadBits(GimpleFunction function) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (isPartlyRead(at) || at.opcode() == Opcode.SHIFT_LEFT) {
          at.setFlags(at.flags() & ~Instruction.NO_OVERFLOW);
        }
      }
    }
    function
        .bindings()
        .removeIf(binding -> binding.value() instanceof Instruction value && isPartlyRead(value));
  }

  private boolean isPartlyRead(Instruction at) {
    return passesOn(at) && demanded[at.id()] != KnownBits.all(at.mode());
  }
}
