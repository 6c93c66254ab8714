package stagcc.back.select;

import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.RtlFunction;

/** Which hard registers are alive at the end of each block, once registers have been allocated. */
final class HardLiveness {
  private HardLiveness() {}

  /** By block index. The registers in {@code always} count as alive everywhere. */
  static long[] atEnds(RtlFunction function, long always) {
    int count = function.blocks.size();
    long[] liveIn = new long[count];
    long[] written = new long[count];
    long[] liveOut = new long[count];
    for (BasicBlock block : function.blocks) {
      for (Insn insn : block.insns) {
        liveIn[block.index] |= insn.reads() & ~written[block.index];
        written[block.index] |= insn.writes();
      }
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int index = count - 1; index >= 0; index--) {
        long live = always;
        for (BasicBlock successor : function.blocks.get(index).successors) {
          live |= liveIn[successor.index];
        }
        changed |= live != liveOut[index];
        liveOut[index] = live;
        liveIn[index] |= live & ~written[index];
      }
    }
    return liveOut;
  }
}
