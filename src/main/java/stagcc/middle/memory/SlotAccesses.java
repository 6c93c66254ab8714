package stagcc.middle.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Slot;

/**
 * For each slot, the instructions that read or write it by name, and whether there are other uses.
 */
final class SlotAccesses {
  private final List<@Nullable List<Instruction>> accesses;
  private final boolean[] exposed;
  private final boolean arguments;

  /** With {@code arguments}, a call that copies a slot to the stack is an access too. */
  SlotAccesses(GimpleFunction function, boolean arguments) {
    this.arguments = arguments;
    accesses = new ArrayList<>(Collections.nCopies(function.slotLimit(), null));
    exposed = new boolean[function.slotLimit()];
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.has(Instruction.RETURNS_TWICE)) {
          Arrays.fill(exposed, true);
          return;
        }
        for (int i = 0; i < at.operandCount(); i++) {
          if (at.operand(i) instanceof Slot slot) {
            note(slot, at, i);
          }
        }
      }
    }
  }

  private void note(Slot slot, Instruction at, int index) {
    long size =
        switch (at.opcode()) {
          case LOAD, STORE -> index == 0 ? at.width().size() : -1;
          case MEMORY_COPY, MEMORY_SET ->
              at.operand(2) instanceof Constant bytes
                      && (at.opcode() == Opcode.MEMORY_COPY || at.operand(1) instanceof Constant)
                  ? bytes.value()
                  : -1;
          case CALL ->
              arguments
                      && index > 0
                      && at.signature().parameters().get(index - 1).kind() == Place.Kind.STACK_COPY
                      && at.signature().parameters().get(index - 1).size() >= slot.size()
                  ? slot.size()
                  : -1;
          default -> -1;
        };
    long offset = at.immediate();
    if (size <= 0 || offset < 0 || offset > slot.size() - size || at.has(Instruction.VOLATILE)) {
      exposed[slot.id()] = true;
      return;
    }
    List<Instruction> list = accesses.get(slot.id());
    if (list == null) {
      list = new ArrayList<>();
      accesses.set(slot.id(), list);
    }
    list.add(at);
  }

  /** Whether every use is a plain access within its bounds. */
  boolean isDirect(Slot slot) {
    return !exposed[slot.id()];
  }

  List<Instruction> of(Slot slot) {
    return Objects.requireNonNullElse(accesses.get(slot.id()), List.of());
  }
}
