package stagcc.back.regalloc;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Form;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.target.Mode;

/**
 * Proves that an allocation kept the meaning of a function, and shares no logic with the allocator.
 *
 * <p>It runs the allocated code on symbols. Each location (a hard register, a spill slot, or a
 * constant that can be computed again) holds the set of original registers whose current value it
 * has. Where paths meet, the sets are intersected. Every operand must then be found in a location
 * that holds the register which the instruction named before allocation.
 */
public final class AllocationChecker {
  private record Original(Insn insn, Form form, List<Rtx> operands) {}

  private record Recomputed(Form form, List<Rtx> inputs) {}

  private final RtlFunction function;
  private final RegisterFile file;
  private final Map<BasicBlock, List<Original>> originals = new IdentityHashMap<>();
  private final Set<Insn> known = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The sets are never changed in place, so that copying a state is cheap. */
  private Map<Object, Set<Integer>> state = new HashMap<>();

  /** Records a function before allocation. */
  public AllocationChecker(RtlFunction function, RegisterFile file) {
    this.function = function;
    this.file = file;
    for (BasicBlock block : function.blocks) {
      originals.put(
          block,
          block.insns.stream()
              .map(insn -> new Original(insn, insn.form, List.of(insn.operands)))
              .toList());
      known.addAll(block.insns);
    }
  }

  /** Throws {@link IllegalStateException} if the function, now allocated, reads a wrong value. */
  public void check() {
    Map<BasicBlock, Map<Object, Set<Integer>>> entries = new IdentityHashMap<>();
    for (int hard = 0; hard < Reg.FIRST_PSEUDO; hard++) {
      state.put(hard, Set.of(hard));
    }
    entries.put(function.entry(), state);
    BitSet pending = new BitSet();
    pending.set(0);
    for (int index = 0; !pending.isEmpty(); ) {
      index = pending.nextSetBit(pending.nextSetBit(index) < 0 ? 0 : index);
      pending.clear(index);
      BasicBlock block = function.blocks.get(index);
      state = new HashMap<>(requireNonNull(entries.get(block)));
      run(block);
      for (BasicBlock successor : block.successors) {
        Map<Object, Set<Integer>> old = entries.get(successor);
        Map<Object, Set<Integer>> met = old == null ? state : intersect(old, state);
        if (!met.equals(old)) {
          entries.put(successor, met);
          pending.set(successor.index);
        }
      }
    }
  }

  private static Map<Object, Set<Integer>> intersect(
      Map<Object, Set<Integer>> one, Map<Object, Set<Integer>> other) {
    Map<Object, Set<Integer>> both = new HashMap<>();
    one.forEach(
        (location, names) -> {
          Set<Integer> others = other.getOrDefault(location, Set.of());
          Set<Integer> common = names;
          if (!others.equals(names)) {
            common = new HashSet<>(names);
            common.retainAll(others);
          }
          if (!common.isEmpty()) {
            both.put(location, common);
          }
        });
    return both;
  }

  private void run(BasicBlock block) {
    List<Original> before = originals.getOrDefault(block, List.of());
    Set<Insn> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    kept.addAll(block.insns);
    int next = 0;
    for (Insn insn : block.insns) {
      for (; next < before.size() && !kept.contains(before.get(next).insn); next++) {
        runDeleted(before.get(next));
      }
      if (!known.contains(insn)) {
        runAdded(insn);
      } else if (before.get(next).insn == insn) {
        runKept(before.get(next++), insn);
      } else {
        throw new IllegalStateException("out of order: " + insn.body());
      }
    }
  }

  private void runDeleted(Original original) {
    List<Rtx> operands = original.operands;
    if (isCopy(original)) {
      alias((Reg) operands.get(0), (Reg) operands.get(1));
    } else if (isConstant(original)) {
      forget(number(operands.getFirst()));
      add(recomputed(original.form, operands), number(operands.getFirst()));
    } else {
      throw new IllegalStateException("lost " + original.form.name + " " + operands);
    }
  }

  private void runAdded(Insn insn) {
    if (insn.code() != Code.JUMP) {
      Object source =
          insn.isConstant()
              ? recomputed(insn.form, List.of(insn.operands))
              : location(insn.operands[1]);
      state.put(location(insn.operands[0]), state.getOrDefault(source, Set.of()));
    }
  }

  private void runKept(Original original, Insn insn) {
    List<Rtx> operands = original.operands;
    for (int i = 0; i < operands.size(); i++) {
      Address address = operands.get(i).address();
      if (address != null && original.form.roles[i] != Form.Role.NONE) {
        Address now = requireNonNull(insn.operands[i].address());
        expect(address.base, now.base, insn);
        expect(address.index, now.index, insn);
      } else if (original.form.roles[i].reads()) {
        expect(operands.get(i), insn.operands[i], insn);
      }
    }
    for (int hard = 0;
        (insn.uses | insn.clobbers | insn.form.clobbers) != 0 && hard < Reg.FIRST_PSEUDO;
        hard++) {
      if (RegisterFile.contains(insn.uses, hard)) {
        expect(Reg.of(Mode.I64, hard), Reg.of(Mode.I64, hard), insn);
      }
      if (RegisterFile.contains(insn.clobbers | insn.form.clobbers, hard)) {
        forget(hard);
        state.put(hard, Set.of(hard));
      }
    }
    if (isCopy(original)) {
      alias((Reg) operands.get(0), (Reg) operands.get(1));
      runAdded(insn);
      return;
    }
    for (int i = 0; i < operands.size(); i++) {
      if (original.form.roles[i].writes() && operands.get(i) instanceof Reg register) {
        checkUnshared(original, insn, i);
        forget(register.number);
        state.put(location(insn.operands[i]), Set.of(register.number));
      }
    }
    if (isConstant(original)) {
      add(recomputed(original.form, operands), number(operands.getFirst()));
    }
  }

  /** An output shares its place with no other output, and an early one with no input. */
  private static void checkUnshared(Original original, Insn insn, int output) {
    Object place = location(insn.operands[output]);
    boolean early = original.form.roles[output] == Form.Role.EARLY_DEFINITION;
    for (int i = 0; i < insn.operands.length; i++) {
      Address address = insn.operands[i].address();
      Form.Role role = original.form.roles[i];
      boolean shared =
          address != null
              ? early && (isAt(address.base, place) || isAt(address.index, place))
              : i != output
                  && (role.writes() || (early && role.reads()))
                  && isAt(insn.operands[i], place);
      if (shared) {
        throw new IllegalStateException("operands overlap in " + insn.body());
      }
    }
  }

  private static boolean isAt(@Nullable Rtx operand, Object place) {
    return operand instanceof Reg register && place.equals(register.number);
  }

  private void expect(@Nullable Rtx before, @Nullable Rtx after, Insn insn) {
    if (before instanceof Reg register
        && (register.isPseudo() || RegisterFile.contains(file.allocatable(), register.number))
        && !state
            .getOrDefault(location(requireNonNull(after)), Set.of())
            .contains(register.number)) {
      throw new IllegalStateException(after + " does not hold " + before + " in " + insn.body());
    }
  }

  private void alias(Reg to, Reg from) {
    if (to.number != from.number) {
      forget(to.number);
      for (Object location : List.copyOf(state.keySet())) {
        if (state.getOrDefault(location, Set.of()).contains(from.number)) {
          add(location, to.number);
        }
      }
      if (!from.isPseudo() && !RegisterFile.contains(file.allocatable(), from.number)) {
        add(from.number, to.number);
      }
    }
  }

  private void add(Object location, int name) {
    Set<Integer> names = new HashSet<>(state.getOrDefault(location, Set.of()));
    names.add(name);
    state.put(location, names);
  }

  private void forget(int name) {
    Integer boxed = name;
    for (Map.Entry<Object, Set<Integer>> entry : state.entrySet()) {
      if (entry.getValue().contains(boxed)) {
        Set<Integer> rest = new HashSet<>(entry.getValue());
        rest.remove(boxed);
        entry.setValue(rest);
      }
    }
  }

  private static boolean isCopy(Original original) {
    return restored(original).isCopy();
  }

  private static boolean isConstant(Original original) {
    return restored(original).isConstant() && ((Reg) original.operands.getFirst()).isPseudo();
  }

  private static Insn restored(Original original) {
    return original.insn.derive(original.form, original.operands.toArray(new Rtx[0]));
  }

  private static Recomputed recomputed(Form form, List<Rtx> operands) {
    return new Recomputed(form, operands.subList(1, operands.size()));
  }

  private static int number(Rtx register) {
    return ((Reg) register).number;
  }

  private static Object location(Rtx operand) {
    if (operand instanceof Reg register && !register.isPseudo()) {
      return register.number;
    }
    Address address = operand.address();
    if (address != null
        && address.base instanceof FrameSlot slot
        && slot.kind == FrameSlot.Kind.SPILL) {
      return slot;
    }
    throw new IllegalStateException("not allocated: " + operand);
  }
}
