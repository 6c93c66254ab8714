package stagcc.back.flow;

import stagcc.back.regalloc.Moves;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.RtlFunction;

/**
 * Leads jumps past the blocks that only jump, and joins the blocks that always follow one another.
 */
public final class JumpCleanup {
  private JumpCleanup() {}

  public static void clean(RtlFunction function, Moves moves) {
    for (BasicBlock block : function.blocks) {
      block.insns.removeIf(insn -> insn.form.code == Code.UNDEFINED);
    }
    for (BasicBlock block : function.blocks) {
      if (block.index > 0 && block.insns.size() == 1 && endsInJump(block)) {
        bypass(block, moves);
      }
    }
    for (BasicBlock block : function.blocks) {
      while (!block.insns.isEmpty()
          && endsInJump(block)
          && followsOnly(block.successors.getFirst(), block)) {
        BasicBlock next = block.successors.getFirst();
        block.insns.removeLast();
        block.insns.addAll(next.insns);
        block.takeSuccessors(next);
        next.insns.clear();
      }
    }
    function.blocks.removeIf(block -> block.insns.isEmpty());
    function.renumber();
  }

  static boolean endsInJump(BasicBlock block) {
    return block.terminator().code() == Code.JUMP;
  }

  private static boolean followsOnly(BasicBlock next, BasicBlock block) {
    return next != block
        && next.predecessors.size() == 1
        && next.label == null
        && next.hasFrame == block.hasFrame;
  }

  private static void bypass(BasicBlock block, Moves moves) {
    BasicBlock target = block.successors.getFirst();
    boolean isPrologue =
        !block.predecessors.isEmpty() && block.predecessors.getFirst().hasFrame != block.hasFrame;
    if (target == block
        || isPrologue
        || target.hasFrame != block.hasFrame
        || (block.label != null && target.label != null)) {
      return;
    }
    target.label = block.label != null ? block.label : target.label;
    target.predecessors.remove(block);
    for (BasicBlock source : block.predecessors) {
      source.successors.set(source.successors.indexOf(block), target);
      target.predecessors.add(source);
      if (source.terminator().code() == Code.BRANCH
          && source.successors.get(0) == source.successors.get(1)) {
        source.insns.add(moves.jump(source.insns.removeLast()));
        source.successors.removeLast().predecessors.remove(source);
        source.probabilities = null;
      }
    }
    block.insns.clear();
  }
}
