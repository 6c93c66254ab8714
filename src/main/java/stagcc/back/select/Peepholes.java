package stagcc.back.select;

import java.util.ArrayList;
import java.util.List;
import stagcc.back.machine.HardLiveness;
import stagcc.back.machine.Machine;
import stagcc.back.md.Description;
import stagcc.back.md.Matcher;
import stagcc.back.md.Pattern;
import stagcc.back.regalloc.RegisterFile;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Placeholder;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;

/**
 * Applies the description's peepholes, in one walk backwards through each block, and drops what
 * only writes a register that nothing reads. A replacement counts only if the description has an
 * instruction for each of its parts.
 */
public final class Peepholes implements Matcher.Context {
  private static final int WINDOW = Description.PEEPHOLE_WINDOW;

  private final Description description;
  private final Recognizer recognizer;
  private final Matcher matcher;
  private final long reserved;
  private final int reach;
  private final Rtx[] bodies = new Rtx[WINDOW];

  /** The registers that are alive after the instructions being matched. */
  private long live;

  private Peepholes(RtlFunction function, Machine machine, Recognizer recognizer) {
    this.recognizer = recognizer;
    description = machine.description;
    matcher = new Matcher(description, machine, this, Matcher.Effort.EXACT);
    reach = machine.peepholeReach();
    reserved = ~machine.registers(function).allocatable();
  }

  public static void apply(RtlFunction function, Machine machine, Recognizer recognizer) {
    Peepholes peepholes = new Peepholes(function, machine, recognizer);
    HardLiveness liveness = new HardLiveness(function, machine);
    List<Insn> done = new ArrayList<>();
    for (BasicBlock block : function.blocks) {
      peepholes.live = liveness.atEnd(block);
      peepholes.improve(block.insns, done);
    }
  }

  private void improve(List<Insn> stack, List<Insn> done) {
    done.clear();
    while (!stack.isEmpty()) {
      if (isDead(stack.getLast())) {
        stack.removeLast();
      } else if (!replaceEnd(stack) && !replaceDistantPair(stack)) {
        Insn insn = stack.removeLast();
        live = (live & ~insn.writes()) | insn.reads() | reserved;
        done.add(insn);
      }
    }
    for (int i = done.size() - 1; i >= 0; i--) {
      stack.add(done.get(i));
    }
  }

  private boolean isDead(Insn insn) {
    return insn.form.isPure
        && !insn.isVolatile
        && insn.operands[0].code == Code.REG
        && (insn.writes() & live) == 0;
  }

  private boolean replaceEnd(List<Insn> stack) {
    int size = stack.size();
    for (int count = 1;
        count <= Math.min(WINDOW, size) && isMatchable(stack.get(size - count));
        count++) {
      if (description.mayBeginPeephole(stack.get(size - count).form, count)) {
        for (int i = 0; i < count; i++) {
          bodies[i] = stack.get(size - count + i).body();
        }
        Pattern pattern = matcher.matchPeephole(bodies, count);
        if (pattern != null && replace(pattern, stack.subList(size - count, size))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Tries the last instruction after each earlier one that it could be moved up to. */
  private boolean replaceDistantPair(List<Insn> stack) {
    Insn last = stack.getLast();
    for (int index = stack.size() - 3;
        index >= Math.max(0, stack.size() - 1 - reach)
            && isMatchable(last)
            && commute(stack.get(index + 1), last);
        index--) {
      Insn first = stack.get(index);
      if (isMatchable(first) && description.mayBeginPeephole(first.form, 2)) {
        bodies[0] = first.body();
        bodies[1] = last.body();
        Pattern pattern = matcher.matchPeephole(bodies, 2);
        List<Insn> pair = new ArrayList<>(List.of(first, last));
        if (pattern != null && pattern.deadOperands() == 0 && replace(pattern, pair)) {
          stack.removeLast();
          stack.remove(index);
          stack.addAll(index, pair);
          stack.subList(index, stack.size()).forEach(insn -> insn.whereabouts = null);
          return true;
        }
      }
    }
    return false;
  }

  private static boolean commute(Insn one, Insn other) {
    boolean independent =
        (one.writes() & (other.reads() | other.writes())) == 0
            && (one.reads() & other.writes()) == 0;
    boolean ordered = touchesMemory(one) && touchesMemory(other) && !(isLoad(one) && isLoad(other));
    return independent
        && !ordered
        && !one.isVolatile
        && (one.form.isPure || one.code() == Code.PARALLEL);
  }

  private static boolean touchesMemory(Insn insn) {
    for (Rtx operand : insn.operands) {
      if (operand.code == Code.MEM) {
        return true;
      }
    }
    return false;
  }

  private static boolean isLoad(Insn insn) {
    return insn.form.isPure && insn.operands[0].code == Code.REG;
  }

  private static boolean isMatchable(Insn insn) {
    return insn.form.isPure && !insn.isVolatile;
  }

  private boolean replace(Pattern pattern, List<Insn> old) {
    List<Insn> fresh = new ArrayList<>();
    for (Rtx part : pattern.replacement) {
      Insn insn =
          recognizer.recognize(
              Placeholder.fill(part, matcher.operands(), matcher.operator()),
              old.get(Math.min(fresh.size(), old.size() - 1)));
      if (insn == null) {
        return false;
      }
      fresh.add(insn);
    }
    old.clear();
    old.addAll(fresh);
    return true;
  }

  @Override
  public boolean permits(Pattern pattern, Rtx[] operands) {
    for (int rest = pattern.deadOperands(); rest != 0; rest &= rest - 1) {
      if (RegisterFile.contains(
          live, ((Reg) operands[Integer.numberOfTrailingZeros(rest)]).number)) {
        return false;
      }
    }
    return true;
  }
}
