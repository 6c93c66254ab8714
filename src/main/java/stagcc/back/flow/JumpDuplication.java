package stagcc.back.flow;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Frame;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.RtlFunction;

/**
 * Replaces a jump with a copy of the short block that it leads to, if that block returns or jumps
 * indirectly. Each handler of an interpreter then dispatches by itself, which saves a jump and
 * gives the CPU's predictor more to go by. The copies share the original's list of successors, and
 * are not among those blocks' predecessors.
 */
public final class JumpDuplication {
  private static final int MOST_DISPATCH = 14;
  private static final int MOST_RETURN = 3;

  /** A handler that runs less often than this, for each dispatch, keeps its jump. */
  private static final float LEAST_SHARE = 0.004f;

  /** The least targets that make a switch in a loop look like an interpreter. */
  private static final int LEAST_HANDLERS = 8;

  private JumpDuplication() {}

  public static void duplicate(RtlFunction function, Frame frame) {
    List<BasicBlock> candidates = new ArrayList<>(function.blocks);
    candidates.removeIf(JumpCleanup::endsInJump);
    Set<BasicBlock> replaced = new HashSet<>();
    for (BasicBlock block : candidates) {
      boolean reached = !block.predecessors.isEmpty();
      Code end = block.terminator().code();
      if (end == Code.RETURN
          && block.insns.size() + (block.hasFrame ? frame.epilogueLength() : 0) <= MOST_RETURN) {
        copyIntoPredecessors(function, block, null, 0);
      } else if (end == Code.INDIRECT_JUMP && block.insns.size() <= MOST_DISPATCH) {
        boolean computed = block.successors.isEmpty() || block.successors.getFirst().label != null;
        BasicBlock check = block.predecessors.size() == 1 ? block.predecessors.getFirst() : block;
        if (computed) {
          copyIntoPredecessors(function, block, null, 0);
        } else if (block.loop != null && block.successors.size() >= LEAST_HANDLERS) {
          boolean checked =
              check.terminator().code() == Code.BRANCH
                  && check.insns.size() + block.insns.size() <= MOST_DISPATCH;
          copyIntoPredecessors(
              function,
              checked ? check : block,
              checked ? block : null,
              block.frequency * LEAST_SHARE);
        }
      }
      if (reached && block.predecessors.isEmpty() && block.label == null) {
        replaced.add(block);
      }
    }
    function.blocks.removeIf(replaced::contains);
    function.renumber();
  }

  /** {@code dispatch}, if given, is the successor of a range check that is copied with it. */
  private static void copyIntoPredecessors(
      RtlFunction function, BasicBlock block, @Nullable BasicBlock dispatch, float leastFrequency) {
    for (BasicBlock source : List.copyOf(block.predecessors)) {
      if (!JumpCleanup.endsInJump(source)
          || source.hasFrame != block.hasFrame
          || source.frequency < leastFrequency
          || (leastFrequency > 0 && source.loop == null)) {
        continue;
      }
      block.predecessors.remove(source);
      source.insns.removeLast();
      append(block, source);
      block.frequency = Math.max(block.frequency - source.frequency, source.frequency);
      if (dispatch != null) {
        BasicBlock second = function.newBlock();
        second.frequency = source.frequency;
        second.loop = source.loop;
        append(dispatch, second);
        source.successors = new ArrayList<>(2);
        for (BasicBlock successor : block.successors) {
          source.addSuccessor(successor == dispatch ? second : successor);
        }
      }
    }
  }

  private static void append(BasicBlock original, BasicBlock block) {
    original.insns.forEach(insn -> block.insns.add(insn.copy()));
    block.successors = original.successors;
    block.probabilities = original.probabilities;
  }
}
