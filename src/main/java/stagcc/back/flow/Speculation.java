package stagcc.back.flow;

import java.util.List;
import stagcc.back.machine.HardLiveness;
import stagcc.back.machine.Machine;
import stagcc.back.regalloc.Moves;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.RtlFunction;

/**
 * Where one way out of a branch only sets a register or two and jumps on, sets them before the
 * branch instead, if the other way has no use for them. That saves a jump, in space and in time.
 */
public final class Speculation {
  private static final int MOST_INSNS = 2;

  /** How likely the way must be, for each instruction that the other then runs in vain. */
  private static final float LEAST_PROBABILITY = 0.2f;

  private Speculation() {}

  public static void speculate(RtlFunction function, Machine machine, Moves moves) {
    HardLiveness liveness = null;
    for (BasicBlock block : function.blocks) {
      for (int way = 0; block.terminator().code() == Code.BRANCH && way < 2; way++) {
        BasicBlock side = block.successors.get(way);
        BasicBlock other = block.successors.get(1 - way);
        int count = side.insns.size() - 1;
        boolean rare = block.loop == null && block.frequency < LEAST_PROBABILITY;
        if (count == 0
            || count > MOST_INSNS
            || side.predecessors.size() > 1
            || side.label != null
            || !JumpCleanup.endsInJump(side)
            || (block.probability(way) < count * LEAST_PROBABILITY
                && !machine.optimizesForSize()
                && !rare)) {
          continue;
        }
        long written = written(side.insns.subList(0, count));
        liveness = liveness != null ? liveness : new HardLiveness(function, machine);
        long needed =
            liveness.atStart(other) | block.terminator().reads() | block.terminator().writes();
        // A callee-saved register would make an early return need a frame.
        needed |= block.index == 0 ? machine.registers(function).calleeSaved() : 0;
        if (written != 0 && (written & needed) == 0) {
          block.insns.addAll(block.insns.size() - 1, side.insns.subList(0, count));
          side.insns.subList(0, count).forEach(insn -> insn.whereabouts = null);
          side.insns.subList(0, count).clear();
          block.terminator().whereabouts = null;
          liveness.addAtStart(side, written);
          break;
        }
      }
    }
    if (liveness != null) {
      JumpCleanup.clean(function, moves);
    }
  }

  /** The registers that some instructions write, or 0 unless all are copies or load no memory. */
  private static long written(List<Insn> insns) {
    long written = 0;
    for (Insn insn : insns) {
      if (!insn.isMove()
          || insn.operands[0].code != Code.REG
          || insn.operands[1].code == Code.MEM) {
        return 0;
      }
      written |= insn.writes();
    }
    return written;
  }
}
