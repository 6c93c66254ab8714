package stagcc.back.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.back.regalloc.Moves;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.RtlFunction;

/**
 * Leads jumps past the blocks that only jump, and joins the blocks that always follow one another.
 */
public final class JumpCleanup {

  /** For each block that is passed by, where it leads. */
  private final @Nullable BasicBlock[] heirs;

  private final int[] arrivals;

  private JumpCleanup(RtlFunction function) {

    heirs = new BasicBlock[function.blocks.size()];
    arrivals = new int[heirs.length];
  }

  /** The lists of predecessors are made afresh at the end: editing long ones would be slow. */
  public static void clean(RtlFunction function, Moves moves) {
    function.renumber();
    JumpCleanup cleanup = new JumpCleanup(function);
    for (BasicBlock block : function.blocks) {
      block.insns.removeIf(insn -> insn.form.code == Code.UNDEFINED);
      if (block.index > 0 && block.insns.size() == 1 && endsInJump(block)) {
        cleanup.bypass(block);
      }
    }
    for (BasicBlock block : function.blocks) {
      block.predecessors.clear();
      if (!block.insns.isEmpty()) {
        cleanup.redirect(block, moves);
      }
    }
    function.blocks.forEach(cleanup::absorbSuccessors);
    function.blocks.removeIf(block -> block.insns.isEmpty());
    for (BasicBlock block : function.blocks) {
      for (BasicBlock successor : block.successors) {
        successor.predecessors.add(block);
      }
    }
    function.renumber();
  }

  static boolean endsInJump(BasicBlock block) {
    return block.terminator().code() == Code.JUMP;
  }

  private BasicBlock destination(BasicBlock block) {
    BasicBlock heir = heirs[block.index];
    if (heir == null) {
      return block;
    }
    heir = destination(heir);
    heirs[block.index] = heir;
    return heir;
  }

  private void bypass(BasicBlock block) {
    BasicBlock target = destination(block.successors.getFirst());
    boolean isPrologue =
        !block.predecessors.isEmpty() && block.predecessors.getFirst().hasFrame != block.hasFrame;
    if (target == block
        || isPrologue
        || target.hasFrame != block.hasFrame
        || (block.label != null && target.label != null)) {
      return;
    }
    target.label = block.label != null ? block.label : target.label;
    heirs[block.index] = target;
    block.insns.clear();
  }

  private void redirect(BasicBlock block, Moves moves) {
    List<BasicBlock> successors = block.successors;
    successors.replaceAll(this::destination);
    if (block.terminator().code() == Code.BRANCH && successors.get(0) == successors.get(1)) {
      block.insns.add(moves.jump(block.insns.removeLast()));
      successors.removeLast();
      block.probabilities = null;
    }
    for (BasicBlock successor : successors) {
      arrivals[successor.index]++;
    }
  }

  private void absorbSuccessors(BasicBlock block) {
    while (!block.insns.isEmpty() && endsInJump(block)) {
      BasicBlock next = block.successors.getFirst();
      if (next == block
          || arrivals[next.index] != 1
          || next.label != null
          || next.hasFrame != block.hasFrame) {
        return;
      }
      block.insns.removeLast();
      block.insns.addAll(next.insns);
      block.successors = next.successors;
      block.probabilities = next.probabilities;
      next.insns.clear();
    }
  }
}
