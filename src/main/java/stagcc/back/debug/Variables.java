package stagcc.back.debug;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import stagcc.back.machine.Machine;
import stagcc.ir.generic.Variable;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Scope;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.Rtx;

/**
 * Says where one function's automatic variables are: in a slot throughout, in a constant, or in
 * registers and spill slots by turns. Of any other nothing is said, and it shows as optimized out.
 */
final class Variables {
  /** Inlining can give one declaration several instances. */
  private record Instance(Variable declaration, Scope scope) {}

  private final FunctionRecorder function;
  private final Machine machine;
  private final List<FrameSlot> lengths = new ArrayList<>(0);
  private final Map<Instance, FrameSlot> slots = new HashMap<>();
  private final Map<Instance, GimpleFunction.Binding> bindings = new HashMap<>();

  Variables(FunctionRecorder function, Machine machine) {
    this.function = function;
    this.machine = machine;
    for (FrameSlot slot : function.slots) {
      Variable declaration = slot.origin == null ? null : slot.origin.declaration();
      if (slot.origin != null && declaration != null) {
        slots.put(new Instance(declaration, slot.origin.scope()), slot);
        if (declaration.name().isEmpty() && !machine.settings.level().optimizes()) {
          lengths.add(slot);
        }
      }
    }
    for (GimpleFunction.Binding binding : function.source.bindings()) {
      Variable declaration = binding.variable().declaration();
      if (declaration != null && binding.variable().size() == declaration.type().size()) {
        bindings.put(new Instance(declaration, binding.variable().scope()), binding);
      }
    }
  }

  /** Tells where the lengths of the variable-length arrays are. */
  void noteLengths(TypeEntries types) {
    for (FrameSlot slot : lengths) {
      types.noteLength(requireNonNull(requireNonNull(slot.origin).declaration()), slot);
    }
  }

  void locate(Die die, Variable variable, Scope scope, Lists lists) {
    Instance instance = new Instance(variable, scope);
    FrameSlot slot = slots.get(instance);
    GimpleFunction.Binding binding = bindings.get(instance);
    if (slot != null) {
      die.expression(Dwarf.AT_LOCATION, inSlot(slot, variable));
    } else if (binding != null
        && binding.value() instanceof Constant constant
        && !constant.isUndefined()) {
      int size = (int) variable.type().size();
      Stream bytes =
          new Stream()
              .fixed(Math.min(size, Long.BYTES), constant.value())
              .fixed(Math.max(0, size - Long.BYTES), constant.high());
      die.expression(Dwarf.AT_LOCATION, new Stream().put(Dwarf.OP_IMPLICIT_VALUE).counted(bytes));
    } else if (binding != null && function.stays.containsKey(binding.variable())) {
      lists.begin(die);
      for (FunctionRecorder.Stay stay : function.stays.get(binding.variable())) {
        lists.add(stay.span(), function.extent.start(), in(stay.place()));
      }
      lists.end();
    }
  }

  private static Stream inSlot(FrameSlot slot, Variable variable) {
    int alignment = requireNonNull(slot.origin).alignment();
    Stream address =
        alignment > slot.alignment
            ? new Stream()
                .put(Dwarf.OP_FBREG)
                .signed(slot.offset + alignment - 1)
                .put(Dwarf.OP_CONSTS)
                .signed(-alignment)
                .put(Dwarf.OP_AND)
            : new Stream().put(Dwarf.OP_FBREG).signed(slot.offset);
    // The slot of a variable-length array holds its address.
    return variable.type().sizeVariable() != null ? address.put(Dwarf.OP_DEREF) : address;
  }

  private Stream in(Rtx place) {
    if (place instanceof FrameSlot slot) {
      return new Stream().put(Dwarf.OP_FBREG).signed(slot.offset);
    }
    int number = machine.dwarfNumber(((Reg) place).number);
    return Dwarf.OP_REG0 + number <= Dwarf.OP_REG31
        ? new Stream().put(Dwarf.OP_REG0 + number)
        : new Stream().put(Dwarf.OP_REGX).unsigned(number);
  }
}
