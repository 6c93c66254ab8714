package stagcc.back.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Loop;
import stagcc.ir.rtl.RtlFunction;

/**
 * Finds a function's loops (Havlak, <i>Nesting of Reducible and Irreducible Loops</i>, 1997), and
 * tells each block its innermost one. In a tangle of jumps they may nest as deeply as the function
 * is long, so past a limit a loop only counts as part of the one around it.
 */
final class LoopNest {
  private static final int MOST_LEVELS = 24;

  // By block: when the search entered it, counting from 1, and the last that it entered below it.
  private final int[] entered;
  private final int[] lastBelow;

  // By header: a header further out, if one is known; and how many levels of loops it has inside.
  private final @Nullable BasicBlock[] outer;
  private final int[] height;

  private final List<BasicBlock> preorder = new ArrayList<>();
  final List<BasicBlock> postorder = new ArrayList<>();

  /** Inner loops first, each with all its blocks in reverse postorder. */
  final Map<Loop, List<BasicBlock>> loops = new LinkedHashMap<>();

  /** Also disconnects the blocks that cannot be reached. */
  LoopNest(RtlFunction function) {
    entered = new int[function.blocks.size()];
    lastBelow = new int[entered.length];
    outer = new BasicBlock[entered.length];
    height = new int[entered.length];
    search(function.entry());
    for (BasicBlock block : function.blocks) {
      if (!isReached(block)) {
        function.disconnect(block);
      }
    }
    findLoops();
  }

  boolean isReached(BasicBlock block) {
    return entered[block.index] != 0;
  }

  /** In the search's tree. An edge to an ancestor closes a cycle. */
  boolean isAncestor(BasicBlock above, BasicBlock below) {
    return entered[above.index] <= entered[below.index]
        && entered[below.index] <= lastBelow[above.index];
  }

  private void search(BasicBlock block) {
    preorder.add(block);
    entered[block.index] = preorder.size();
    for (BasicBlock successor : block.successors) {
      if (!isReached(successor)) {
        search(successor);
      }
    }
    lastBelow[block.index] = preorder.size();
    postorder.add(block);
  }

  private void findLoops() {
    List<BasicBlock> work = new ArrayList<>();
    for (BasicBlock header : preorder.reversed()) {
      for (BasicBlock latch : header.predecessors) {
        if (isAncestor(header, latch)) {
          work.add(latch);
        }
      }
      if (!work.isEmpty()) {
        collect(new Loop(header), work);
      }
    }
    for (Loop loop : new ArrayList<>(loops.keySet()).reversed()) {
      Loop parent = kept(loop.parent);
      loop.parent = parent;
      loop.depth = parent == null ? 1 : parent.depth + 1;
      if (kept(loop) != loop) {
        loops.remove(loop);
      }
    }
    for (BasicBlock block : postorder.reversed()) {
      block.loop = kept(block.loop);
      for (Loop loop = block.loop; loop != null; loop = loop.parent) {
        requireNonNull(loops.get(loop)).add(block);
      }
    }
  }

  private @Nullable Loop kept(@Nullable Loop loop) {
    return loop != null && loop.parent != null && height[loop.header.index] > MOST_LEVELS
        ? loop.parent
        : loop;
  }

  /** Walks backwards from the latches to the header, stepping over the loops already found. */
  private void collect(Loop loop, List<BasicBlock> work) {
    BasicBlock header = loop.header;
    loops.put(loop, new ArrayList<>());
    header.loop = loop;
    while (!work.isEmpty()) {
      BasicBlock block = outermost(work.removeLast());
      if (block == header) {
        continue;
      }
      outer[block.index] = header;
      Loop inner = block.loop;
      if (inner == null) {
        block.loop = loop;
      } else {
        inner.parent = loop;
        loop.hasSideEntry |= inner.hasSideEntry;
        height[header.index] = Math.max(height[header.index], height[block.index] + 1);
      }
      for (BasicBlock predecessor : block.predecessors) {
        if (isAncestor(header, predecessor)) {
          work.add(predecessor);
        } else {
          loop.hasSideEntry = true;
        }
      }
    }
  }

  /** The header of the outermost loop found so far around a block, or else the block. */
  private BasicBlock outermost(BasicBlock block) {
    BasicBlock header = outer[block.index];
    if (header == null) {
      return block;
    }
    header = outermost(header);
    outer[block.index] = header;
    return header;
  }
}
