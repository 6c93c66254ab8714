package stagcc.middle.lower;

import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;

/**
 * Gives the last word on {@code __builtin_constant_p}, {@code __builtin_object_size} and their kin.
 */
public final class Queries {
  /** The bit of an object size's type that asks for a lower bound. */
  private static final int MINIMUM = 2;

  private static final int MOST_DEPTH = 6;

  private Queries() {}

  public static void run(Context context) {
    for (Block block : context.function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        answer(context, at);
      }
    }
  }

  static void answer(Context context, Instruction at) {
    if (at.opcode() == Opcode.ARGUMENT_COUNT || at.has(Instruction.FORWARDS_ARGUMENTS)) {
      throw context
          .program()
          .diagnostics()
          .stop(LoweringMessage.ARGUMENT_PACK, at.location(), context.function().name());
    }
    switch (at.opcode()) {
      case EXPECT -> at.replaceWith(at.operand(0));
      case CONSTANT_P -> at.replaceWith(Constant.truth(at.operand(0) instanceof Constant));
      case OBJECT_SIZE -> {
        boolean minimum = (at.immediate() & MINIMUM) != 0;
        // The size of the whole object is no lower bound for the size of a member.
        long size =
            at.immediate() == (MINIMUM | 1) ? -1 : bytesAfter(at.operand(0), minimum, MOST_DEPTH);
        at.replaceWith(Constant.i64(size < 0 && minimum ? 0 : size));
      }
      default -> {}
    }
  }

  /** A bound on the bytes from an address to the end of its object, or -1. */
  private static long bytesAfter(Value address, boolean minimum, int depth) {
    if (address instanceof Slot slot) {
      return slot.size();
    }
    if (address instanceof Symbol symbol) {
      return symbol.size();
    }
    if (depth == 0 || !(address instanceof Instruction at)) {
      return -1;
    }
    return switch (at.opcode()) {
      case ADD -> {
        long size = bytesAfter(at.operand(0), minimum, depth - 1);
        yield size >= 0 && at.operand(1) instanceof Constant offset && offset.value() >= 0
            ? Math.max(0, size - offset.value())
            : -1;
      }
      case ALLOCA -> constant(at.operand(0));
      case CALL -> allocated(at);
      case PHI, SELECT -> {
        long bound = minimum ? Long.MAX_VALUE : 0;
        for (int i = at.opcode() == Opcode.PHI ? 0 : 2; bound >= 0 && i < at.operandCount(); i++) {
          long size = bytesAfter(at.operand(i), minimum, depth / 2);
          bound = minimum || size < 0 ? Math.min(bound, size) : Math.max(bound, size);
        }
        yield bound;
      }
      default -> -1;
    };
  }

  private static long allocated(Instruction call) {
    if (call.builtinName().equals("malloc") && call.operandCount() == 2) {
      return constant(call.operand(1));
    }
    boolean counted =
        call.builtinName().equals("calloc")
            && call.operandCount() == 3
            && constant(call.operand(1)) >= 0
            && constant(call.operand(2)) >= 0;
    return counted ? constant(call.operand(1)) * constant(call.operand(2)) : -1;
  }

  private static long constant(Value value) {
    return value instanceof Constant size && size.value() >= 0 && size.value() <= Integer.MAX_VALUE
        ? size.value()
        : -1;
  }
}
