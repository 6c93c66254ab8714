package stagcc.back.machine;

import java.util.List;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.RtlFunction;

/** Which hard registers are alive between blocks, once registers have been allocated. */
public final class HardLiveness {
  /** The registers that are not allocated, and count as alive everywhere. */
  public final long reserved;

  private final long[] liveIn;
  private final long[] liveOut;

  public HardLiveness(RtlFunction function, Machine machine) {
    reserved = ~machine.registers(function).allocatable();
    int count = function.blocks.size();
    liveIn = new long[count];
    liveOut = new long[count];
    long[] written = new long[count];
    for (BasicBlock block : function.blocks) {
      for (int i = 0; i < block.insns.size(); i++) {
        liveIn[block.index] |= block.insns.get(i).reads() & ~written[block.index];
        written[block.index] |= block.insns.get(i).writes();
      }
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int index = count - 1; index >= 0; index--) {
        long live = reserved;
        List<BasicBlock> successors = function.blocks.get(index).successors;
        for (int i = 0; i < successors.size(); i++) {
          live |= liveIn[successors.get(i).index];
        }
        changed |= live != liveOut[index];
        liveOut[index] = live;
        liveIn[index] |= live & ~written[index];
      }
    }
  }

  public long atStart(BasicBlock block) {
    return liveIn[block.index] | reserved;
  }

  public long atEnd(BasicBlock block) {
    return liveOut[block.index];
  }

  public void addAtStart(BasicBlock block, long registers) {
    liveIn[block.index] |= registers;
  }
}
