package stagcc.back.expand;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.Rtx;

/**
 * The copies into a block's phis along one edge. They happen at once, so each waits until no other
 * still has to read its destination, and a cycle is broken with a temporary.
 */
final class PhiCopies {
  private record Copy(Reg to, Rtx from) {}

  private final RtlBuilder out;

  /** By the number of their destination. */
  private final Map<Integer, Copy> waiting = new LinkedHashMap<>();

  /** By register: how many waiting copies read it. */
  private final Map<Integer, Integer> readers = new HashMap<>();

  PhiCopies(RtlBuilder out) {
    this.out = out;
  }

  void emit(Block target, int predecessor) {
    for (Instruction phi = target.firstPhi(); phi != null; phi = phi.nextPhi()) {
      Reg to = (Reg) out.value(phi);
      boolean undefined =
          phi.operand(predecessor) instanceof Constant constant && constant.isUndefined();
      Rtx from = undefined ? Operation.of(Code.UNDEFINED, to.mode) : out.operand(phi, predecessor);
      if (!(from instanceof Reg register && register.number == to.number)) {
        waiting.put(to.number, new Copy(to, from));
        count(from, 1);
      }
    }
    List<Copy> all = List.copyOf(waiting.values());
    for (Copy copy : all) {
      if (copy.from instanceof Reg) {
        emitIfUnread(copy.to);
      }
    }
    // What still waits is in a cycle, or is a constant, which comes last to keep its register free.
    for (Copy copy : all) {
      if (copy.from instanceof Reg from && waiting.containsKey(copy.to.number)) {
        waiting.put(copy.to.number, new Copy(copy.to, out.compute(from)));
        count(from, -1);
        emitIfUnread(from);
      }
    }
    for (Copy copy : waiting.values()) {
      out.set(copy.to, copy.from);
    }
  }

  private void emitIfUnread(Rtx destination) {
    Copy copy =
        destination instanceof Reg register && readers.getOrDefault(register.number, 0) <= 0
            ? waiting.remove(register.number)
            : null;
    if (copy != null) {
      out.set(copy.to, copy.from);
      count(copy.from, -1);
      emitIfUnread(copy.from);
    }
  }

  private void count(Rtx source, int change) {
    if (source instanceof Reg register) {
      readers.put(register.number, readers.getOrDefault(register.number, 0) + change);
    }
  }
}
