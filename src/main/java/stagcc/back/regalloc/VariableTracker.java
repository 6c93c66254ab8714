package stagcc.back.regalloc;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Slot;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.IntList;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.ir.rtl.Whereabout;

/**
 * For debug information, tells each instruction where the variables that are alive have been put.
 */
final class VariableTracker {
  private final RtlFunction function;
  private final Positions positions;

  /** By pseudo-register, the instructions before which it holds its variables' value. */
  private final Map<Integer, IntList> valid = new LinkedHashMap<>();

  /**
   * The variables of the last register that can be seen in the last scope; the next are mostly the
   * same.
   */
  private final List<Slot> visible = new ArrayList<>();

  private int lastPseudo = -1;
  private @Nullable Scope lastScope;

  /** Looks at the registers before they are coalesced, while each holds only its own value. */
  VariableTracker(RtlFunction function, Positions positions, @Nullable Web[] webs) {
    this.function = function;
    this.positions = positions;
    for (int pseudo : function.bindings.keySet()) {
      Web web = webs[pseudo];
      if (web != null && !web.isOverestimated) {
        valid.put(pseudo, find(pseudo, web.ranges));
      }
    }
  }

  private IntList find(int pseudo, Ranges ranges) {
    IntList insns = new IntList();
    for (int range = 0; range < ranges.count(); range++) {
      int earlier = insns.size();
      int start = ranges.start(range);
      Insn first = positions.insns[start / 2];
      if (start % 2 != 0
          && first.isCopy()
          && first.operands[1] instanceof Reg hard
          && !hard.isPseudo()
          && isParameter(start / 2)) {
        for (int index = 0; index <= start / 2; index++) {
          note(index, pseudo, hard);
        }
      }
      for (int index = (start + 1) / 2; 2 * index < ranges.end(range); index++) {
        insns.add(index);
        // Until a two-address instruction has run, its output holds only its input.
        while (writes(positions.insns[index], pseudo) && insns.size() > earlier) {
          insns.removeLast();
        }
      }
    }
    return insns;
  }

  /** Whether nothing up to an instruction of the entry block writes a hard register. */
  private boolean isParameter(int index) {
    boolean untouched = positions.blockAt(2 * index) == function.entry();
    for (int i = 0; untouched && i < index; i++) {
      untouched = positions.insns[i].writes() == 0;
    }
    return untouched;
  }

  private static boolean writes(Insn insn, int pseudo) {
    for (int i = 0; i < insn.operands.length; i++) {
      if (insn.form.roles[i].writes()
          && insn.operands[i] instanceof Reg register
          && register.number == pseudo) {
        return true;
      }
    }
    return false;
  }

  /** Once each web has its registers and its slot. */
  void annotate(@Nullable Web[] webs) {
    valid.forEach(
        (pseudo, insns) -> {
          Web web = requireNonNull(webs[pseudo]);
          Whereabouts whereabouts = web.parts == null ? null : new Whereabouts(web.parts);
          for (int i = 0; i < insns.size(); i++) {
            Interval part = whereabouts == null ? null : whereabouts.at(2 * insns.get(i));
            int register =
                whereabouts == null
                    ? web.register
                    : part == null ? Interval.NO_REGISTER : part.register;
            Rtx place = register == Interval.NO_REGISTER ? web.slot : Reg.of(web.mode, register);
            if (place != null) {
              note(insns.get(i), pseudo, place);
            }
          }
        });
  }

  private void note(int index, int pseudo, Rtx place) {
    Insn insn = positions.insns[index];
    if (pseudo != lastPseudo || insn.scope != lastScope) {
      findVisible(pseudo, insn.scope);
    }
    for (int i = 0; i < visible.size(); i++) {
      Slot variable = visible.get(i);
      if (!(place instanceof FrameSlot slot) || variable.size() <= slot.size) {
        insn.whereabouts = new Whereabout(variable, place, insn.whereabouts);
      }
    }
  }

  private void findVisible(int pseudo, @Nullable Scope innermost) {
    lastPseudo = pseudo;
    lastScope = innermost;
    visible.clear();
    Map<Scope, List<Slot>> variables = requireNonNull(function.bindings.get(pseudo));
    for (Scope scope = innermost; scope != null; scope = scope.parent()) {
      List<Slot> declared = variables.get(scope);
      if (declared != null) {
        visible.addAll(declared);
      }
    }
  }
}
