package stagcc.back.regalloc;

import java.util.List;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.RtlFunction;

/**
 * Numbers a function's instructions in the order of its blocks. Instruction n reads its inputs at
 * position 2n and writes its outputs at 2n + 1. A value changes its place only between
 * instructions, which is at even positions.
 */
final class Positions {
  final Insn[] insns;
  final BasicBlock[] blocks;
  private final int[] blockIndices;
  private final int[] starts;

  Positions(RtlFunction function) {
    blocks = function.blocks.toArray(new BasicBlock[0]);
    starts = new int[blocks.length + 1];
    int count = 0;
    for (BasicBlock block : blocks) {
      count += block.insns.size();
    }
    insns = new Insn[count];
    blockIndices = new int[count];
    int next = 0;
    for (int b = 0; b < blocks.length; b++) {
      List<Insn> list = blocks[b].insns;
      for (int i = 0; i < list.size(); i++) {
        blockIndices[next] = b;
        insns[next++] = list.get(i);
      }
      starts[b + 1] = 2 * next;
    }
  }

  int limit() {
    return 2 * insns.length;
  }

  int start(BasicBlock block) {
    return starts[block.index];
  }

  int end(BasicBlock block) {
    return starts[block.index + 1];
  }

  BasicBlock blockAt(int position) {
    return blocks[blockIndices[position / 2]];
  }

  float frequencyAt(int position) {
    return blockAt(position).frequency;
  }
}
