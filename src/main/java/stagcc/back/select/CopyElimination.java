package stagcc.back.select;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Machine;
import stagcc.back.regalloc.Moves;
import stagcc.back.regalloc.RegisterFile;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.target.Mode;

/**
 * Drops a move whose destination holds the value already, and reads a spilled value from a register
 * that still has it. It numbers the values in hard registers along each tree of blocks that have
 * one predecessor.
 */
public final class CopyElimination {
  /** The width of what an instruction other than a move leaves in a register: all of it. */
  private static final int WHOLE = 16;

  /** The low {@code width} bytes of the value that has this number. */
  private record Held(int number, int width) {}

  private final Moves moves;
  private final long allocatable;

  /** By hard register; null if nothing is known. */
  private @Nullable Held[] registers = new Held[Reg.FIRST_PSEUDO];

  /** The mask of the registers of which something is known. */
  private long known;

  private int values;

  private Map<FrameSlot, Held> spills = new IdentityHashMap<>(2);

  private CopyElimination(Moves moves, long allocatable) {
    this.moves = moves;
    this.allocatable = allocatable;
  }

  public static void eliminate(RtlFunction function, Machine machine, Moves moves) {
    CopyElimination elimination =
        new CopyElimination(moves, machine.registers(function).allocatable());
    for (BasicBlock block : function.blocks) {
      if (block.predecessors.size() != 1) {
        elimination.known = 0;
        elimination.spills.clear();
        elimination.visit(block);
      }
    }
  }

  private void visit(BasicBlock block) {
    int kept = 0;
    for (int i = 0; i < block.insns.size(); i++) {
      Insn insn = step(block.insns.get(i));
      if (insn != null) {
        block.insns.set(kept++, insn);
      }
    }
    block.insns.subList(kept, block.insns.size()).clear();
    long knownAtEnd = known;
    @Nullable Held[] registersAtEnd = registers;
    Map<FrameSlot, Held> spillsAtEnd = spills;
    for (int i = 0; i < block.successors.size(); i++) {
      if (block.successors.get(i).predecessors.size() == 1) {
        boolean last = i == block.successors.size() - 1;
        known = knownAtEnd;
        registers = last ? registersAtEnd : registersAtEnd.clone();
        spills = last ? spillsAtEnd : new IdentityHashMap<>(spillsAtEnd);
        visit(block.successors.get(i));
      }
    }
  }

  /** The instruction, a better one, or none. */
  private @Nullable Insn step(Insn insn) {
    if (!insn.isMove() || !isTracked(insn.operands[0]) || !isTracked(insn.operands[1])) {
      known &= ~insn.writes();
      if (insn.clobbers != 0) {
        // A callee keeps only the low half of a vector register.
        known &= (1L << Reg.FIRST_VECTOR) - 1;
        spills.clear();
      }
      for (int i = 0; !spills.isEmpty() && i < insn.operands.length; i++) {
        spills.remove(spillSlot(insn.operands[i]));
      }
      return insn;
    }
    Rtx to = insn.operands[0];
    Rtx from = insn.operands[1];
    int width = to.mode.size();
    Held value = held(from);
    if (value == null || value.width < width) {
      value = new Held(++values, WHOLE);
      hold(from, value);
    }
    if (holds(to, value, width)) {
      return null;
    }
    Reg other = from.code == Code.MEM ? holder(value, to.mode) : null;
    hold(to, new Held(value.number, width));
    return other == null ? insn : moves.move(to, other, insn);
  }

  private boolean isTracked(Rtx place) {
    return place instanceof Reg register
        ? RegisterFile.contains(allocatable, register.number)
        : place.mode != Mode.F80 && spillSlot(place) != null;
  }

  private static @Nullable FrameSlot spillSlot(Rtx place) {
    Address address = place.address();
    return address != null
            && address.base instanceof FrameSlot slot
            && slot.kind == FrameSlot.Kind.SPILL
        ? slot
        : null;
  }

  private @Nullable Held held(Rtx place) {
    if (place instanceof Reg register) {
      return RegisterFile.contains(known, register.number) ? registers[register.number] : null;
    }
    return spills.get(spillSlot(place));
  }

  private boolean holds(Rtx place, Held value, int width) {
    Held there = held(place);
    return there != null && there.number == value.number && there.width >= width;
  }

  private @Nullable Reg holder(Held value, Mode mode) {
    for (long rest = known; rest != 0; rest &= rest - 1) {
      Reg register = Reg.of(mode, Long.numberOfTrailingZeros(rest));
      if ((register.number < Reg.FIRST_VECTOR) == mode.isInteger()
          && holds(register, value, mode.size())) {
        return register;
      }
    }
    return null;
  }

  private void hold(Rtx place, Held value) {
    if (place instanceof Reg register) {
      registers[register.number] = value;
      known |= 1L << register.number;
    } else {
      spills.put(requireNonNull(spillSlot(place)), value);
    }
  }
}
