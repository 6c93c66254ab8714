package stagcc.middle.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Uses;

/**
 * Finds that a variadic function takes no floating-point arguments, so that it need not save the
 * vector registers: each {@code va_list} stays in the function, and its place among those registers
 * is never read.
 */
public final class VariableArguments {
  private VariableArguments() {}

  public static void run(Context context) {
    GimpleFunction function = context.function();
    if (!function.signature().variadic()) {
      return;
    }
    Uses uses = new Uses(function);
    SlotAccesses accesses = new SlotAccesses(function, false);
    List<Instruction> areas = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() == Opcode.REGISTER_SAVE_AREA) {
          areas.add(at);
        }
      }
    }
    if (!areas.isEmpty()
        && areas.stream().allMatch(area -> servesOnlyIntegers(context, area, uses, accesses))) {
      function.setReadsVectorArguments(false);
      context.optimized(areas.getFirst(), "no vector registers are saved for va_arg");
    }
  }

  private static boolean servesOnlyIntegers(
      Context context, Instruction address, Uses uses, SlotAccesses accesses) {
    return IntStream.range(0, uses.count(address))
        .mapToObj(i -> uses.user(address, i))
        .allMatch(
            user ->
                user.opcode() == Opcode.ADD
                    ? user.operand(1) instanceof Constant
                        && servesOnlyIntegers(context, user, uses, accesses)
                    : user.opcode() == Opcode.STORE
                        && user.operand(0) instanceof Slot list
                        && list.size() == context.capabilities().argumentListBytes()
                        && accesses.isDirect(list)
                        && accesses.of(list).stream()
                            .allMatch(
                                access ->
                                    access.opcode() == Opcode.STORE
                                        || (access.opcode() == Opcode.LOAD
                                            && !reads(
                                                access,
                                                context.capabilities().vectorCursorOffset()))));
  }

  private static boolean reads(Instruction load, int offset) {
    return load.immediate() <= offset && offset < load.immediate() + load.width().size();
  }
}
