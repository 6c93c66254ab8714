package stagcc.back.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Machine;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.RtlFunction;
import stagcc.settings.Level;

/**
 * Orders blocks by joining them into chains along the hottest edges first (Pettis and Hansen,
 * <i>Profile Guided Code Positioning</i>, 1990). A loop's cycle is thereby broken at its cheapest
 * edge, which rotates it. The chains keep their old order, but the cold ones go last.
 */
public final class BlockLayout {
  /** Falling through saves a jump an instruction, but a branch only a little time. */
  private static final float JUMP_BONUS = 1.15f;

  /** Between equals, the order of the source decides. */
  private static final float ORDER_BONUS = 1.01f;

  private static final float COLD = 0.004f;
  private static final float LEAST_ALIGNED_FREQUENCY = 3;

  private static final int LONG_LOOP = 32;

  /** About what an instruction takes. */
  private static final int USUAL_BYTES = 4;

  private record Edge(BasicBlock source, BasicBlock target, float weight) {}

  private final List<BasicBlock> blocks;
  private final @Nullable BasicBlock[] next;
  private final boolean[] hasPrevious;

  /** For a block at one end of a chain, the index of the block at the other. */
  private final int[] otherEnd;

  private BlockLayout(RtlFunction function) {
    blocks = function.blocks;
    next = new BasicBlock[blocks.size()];
    hasPrevious = new boolean[next.length];
    otherEnd = new int[next.length];
    Arrays.setAll(otherEnd, index -> index);
  }

  public static void arrange(RtlFunction function, Machine machine) {
    BlockLayout layout = new BlockLayout(function);
    layout.formChains(machine.optimizesForSize());
    layout.placeChains();
    function.renumber();
    if (machine.settings.level().atLeast(Level.O2)) {
      layout.alignLoops(machine);
    }
  }

  private void formChains(boolean forSize) {
    List<Edge> edges = new ArrayList<>();
    for (BasicBlock block : blocks) {
      Code end = block.terminator().code();
      int count = end == Code.BRANCH ? 2 : end == Code.JUMP || end == Code.ASM ? 1 : 0;
      for (int i = 0; i < count; i++) {
        BasicBlock target = block.successors.get(i);
        float weight =
            (forSize ? 1 : block.frequency * block.probability(i))
                * (count == 1 ? JUMP_BONUS : 1)
                * (target.index == block.index + 1 ? ORDER_BONUS : 1);
        // Jumps are shortest if the order of the source is kept.
        if (forSize
            ? target.index == block.index + 1 || count == 1
            : !isCold(target) || isCold(block)) {
          edges.add(new Edge(block, target, weight));
        }
      }
    }
    edges.sort((a, b) -> Float.compare(b.weight, a.weight));
    edges.forEach(edge -> join(edge.source, edge.target));
  }

  private static boolean isCold(BasicBlock block) {
    return block.frequency < COLD && block.isCold;
  }

  private void join(BasicBlock source, BasicBlock target) {
    if (next[source.index] == null
        && !hasPrevious[target.index]
        && otherEnd[source.index] != target.index) {
      int head = otherEnd[source.index];
      int tail = otherEnd[target.index];
      next[source.index] = target;
      hasPrevious[target.index] = true;
      otherEnd[head] = tail;
      otherEnd[tail] = head;
    }
  }

  private void placeChains() {
    List<BasicBlock> warm = new ArrayList<>(blocks.size());
    List<BasicBlock> cold = new ArrayList<>();
    for (BasicBlock head : blocks) {
      List<BasicBlock> order = head.index > 0 && isCold(head) ? cold : warm;
      for (BasicBlock block = hasPrevious[head.index] ? null : head;
          block != null;
          block = next[block.index]) {
        order.add(block);
      }
    }
    blocks.clear();
    blocks.addAll(warm);
    blocks.addAll(cold);
  }

  /**
   * Aligns the top of each hot loop: the target of a backward jump that falls through to that jump.
   */
  private void alignLoops(Machine machine) {
    for (BasicBlock bottom : blocks) {
      for (int i = 0;
          bottom.terminator().code() != Code.INDIRECT_JUMP && i < bottom.successors.size();
          i++) {
        BasicBlock top = bottom.successors.get(i);
        float repeats = bottom.frequency * bottom.probability(i);
        if (top.index <= bottom.index
            && top.loop != null
            && repeats >= LEAST_ALIGNED_FREQUENCY
            && 2 * repeats > top.frequency) {
          // A short loop is moved only if it would straddle two lines of the cache.
          int bytes = USUAL_BYTES * length(top, bottom);
          boolean tight = bytes <= machine.loopAlignment();
          top.alignment =
              Math.max(
                  top.alignment, tight ? machine.loopAlignment() : machine.functionAlignment());
          top.mostPadding = Math.max(top.mostPadding, tight ? bytes - 1 : top.alignment / 2);
        }
      }
    }
  }

  /** In instructions, or at least {@link #LONG_LOOP}. */
  private int length(BasicBlock top, BasicBlock bottom) {
    int length = 0;
    for (int index = top.index; index <= bottom.index && length <= LONG_LOOP; index++) {
      BasicBlock block = blocks.get(index);
      for (Insn insn : block.insns) {
        length += insn.clobbers != 0 || block.loop != top.loop ? LONG_LOOP : 1;
      }
    }
    return length;
  }
}
