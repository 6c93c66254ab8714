package stagcc.middle.memory;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.edit.SsaUpdater;
import stagcc.settings.Flag;
import stagcc.settings.Level;
import stagcc.target.Mode;

/**
 * Builds SSA form: a slot that is only loaded and stored, whole, becomes a value. A function that
 * calls {@code setjmp} keeps its slots, since its graph does not show where {@code longjmp} comes
 * from.
 */
public final class Promotion {
  private final Context context;
  private final SsaUpdater updater;

  private Promotion(Context context) {
    this.context = context;
    this.updater = new SsaUpdater(context);
  }

  public static void run(Context context) {
    GimpleFunction function = context.function();
    if (function.slots().isEmpty()) {
      return;
    }
    SlotAccesses accesses = new SlotAccesses(function, false);
    List<Slot> promotable = new ArrayList<>();
    for (Slot slot : function.slots()) {
      if (accesses.isDirect(slot) && isScalar(slot, accesses.of(slot))) {
        promotable.add(slot);
      }
    }
    if (promotable.isEmpty()) {
      return;
    }
    Promotion promotion = new Promotion(context);
    BitSet promoted = new BitSet();
    for (Slot slot : promotable) {
      promoted.set(slot.id(), !promotion.staysVisible(slot));
      promotion.promote(slot, accesses.of(slot));
    }
    function.slots().removeIf(slot -> promoted.get(slot.id()));
  }

  /**
   * At -Og a variable's slot is still written, though never read, so that a debugger always finds
   * it.
   */
  private boolean staysVisible(Slot slot) {
    return context.settings().level() == Level.OG && !slot.name().isEmpty();
  }

  static boolean isScalar(Slot slot, List<Instruction> accesses) {
    for (Instruction access : accesses) {
      if ((access.opcode() != Opcode.LOAD && access.opcode() != Opcode.STORE)
          || access.immediate() != 0
          || access.width().size() != slot.size()
          || (access.width() == Mode.F80) != (accesses.getFirst().width() == Mode.F80)) {
        return false;
      }
    }
    return true;
  }

  /** The accesses are grouped by block, and in order within each. */
  private void promote(Slot slot, List<Instruction> accesses) {
    if (accesses.isEmpty()) {
      return;
    }
    Instruction model = accesses.getFirst();
    for (Instruction access : accesses) {
      if (access.opcode() == Opcode.LOAD) {
        model = access;
        break;
      }
    }
    // The value is held as the first load wants it, so that a narrow one is extended only when
    // stored.
    Mode width = model.width();
    boolean signed = model.has(Instruction.SIGNED);
    Slot name = slot.name().isEmpty() ? null : slot;
    updater.begin(width.promoted(), name);
    Instruction onlyStore = null;
    int stores = 0;
    for (Instruction store : accesses) {
      if (store.opcode() == Opcode.STORE) {
        if (staysVisible(slot)) {
          context.before(store).store(store.width(), slot, 0, store.operand(1));
        }
        Value value =
            convert(store, store.operand(1), store.width(), width, width.promoted(), signed);
        if (value instanceof Instruction definition && definition.variable() == null) {
          definition.setVariable(name);
        }
        store.setOperand(1, value);
        updater.define(store.block(), value);
        onlyStore = store;
        stores++;
      }
    }
    if (stores == 1
        && !staysVisible(slot)
        && onlyStore != null
        && name != null
        && onlyStore.scope() == slot.scope()
        && context.settings().has(Flag.DEBUG_INFO)) {
      context.function().bindings().add(new GimpleFunction.Binding(slot, onlyStore.operand(1)));
    }
    Block block = null;
    Value held = null;
    for (Instruction access : accesses) {
      if (access.block() != block) {
        block = access.block();
        held = null;
      }
      if (access.opcode() == Opcode.STORE) {
        held = access.operand(1);
        access.remove();
        continue;
      }
      held = held == null ? updater.valueAtStart(block) : held.current();
      boolean asHeld =
          access.width() == width
              && access.mode() == held.mode()
              && access.has(Instruction.SIGNED) == signed;
      Value value =
          asHeld
              ? held
              : convert(
                  access,
                  held,
                  width,
                  access.width(),
                  access.mode(),
                  access.has(Instruction.SIGNED));
      access.replaceWith(value);
    }
  }

  /** Turns a value stored as {@code from} into what a load of {@code to} would give. */
  private Value convert(
      Instruction at, Value value, Mode from, Mode to, Mode mode, boolean signed) {
    if (value.mode() == mode && to == mode) {
      return value;
    }
    return Reinterpretation.asLoaded(context.before(at), value, from, to, mode, signed);
  }
}
