package stagcc.middle.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.GimpleFunction;

/** The natural loops of a function, and how they nest. A cycle with two entries is no loop. */
public final class Loops {
  /** Loops nested deeper than this are left to the loop around them, which bounds all work. */
  private static final int MOST_DEPTH = 24;

  private final List<Loop> loops = new ArrayList<>();
  private final @Nullable Loop[] innermost;

  Loops(GimpleFunction function, Dominators dominators) {
    innermost = new Loop[function.blockLimit()];
    Block[] order = dominators.order();
    ArrayDeque<Block> pending = new ArrayDeque<>();
    Map<Loop, Loop> outermost = new HashMap<>();
    for (int i = dominators.hasCycles() ? order.length - 1 : 0; i > 0; i--) {
      Block header = order[i];
      for (int p = 0; p < header.predecessorCount(); p++) {
        if (dominators.dominates(header, header.predecessor(p))) {
          pending.add(header.predecessor(p));
        }
      }
      if (!pending.isEmpty()) {
        discover(new Loop(this, header), pending, dominators, outermost);
      }
    }
    if (loops.isEmpty()) {
      return;
    }
    for (Loop loop : loops.reversed()) {
      Loop parent = loop.parent;
      loop.depth = parent == null ? 1 : parent.depth + 1;
      if (parent != null && parent.depth > MOST_DEPTH) {
        loop.parent = parent.parent;
      }
    }
    loops.removeIf(loop -> loop.depth > MOST_DEPTH);
    for (Block block : order) {
      Loop loop = innermost[block.id()];
      if (loop != null && loop.depth > MOST_DEPTH) {
        loop = loop.parent;
        innermost[block.id()] = loop;
      }
      for (; loop != null; loop = loop.parent) {
        loop.blocks.add(block);
      }
    }
  }

  /** Walks backwards from the latches, stepping over inner loops at their headers. */
  private void discover(
      Loop loop, ArrayDeque<Block> pending, Dominators dominators, Map<Loop, Loop> outermost) {
    loops.add(loop);
    innermost[loop.header().id()] = loop;
    while (!pending.isEmpty()) {
      Block block = pending.removeLast();
      Loop found = innermost[block.id()];
      if (found == null) {
        innermost[block.id()] = loop;
      } else {
        Loop inner = outermost.getOrDefault(found, found);
        while (inner.parent != null) {
          inner = inner.parent;
        }
        outermost.put(found, loop);
        if (inner == loop) {
          continue;
        }
        inner.parent = loop;
        loop.innermost = false;
        block = inner.header();
      }
      for (int i = 0; i < block.predecessorCount(); i++) {
        if (dominators.isReachable(block.predecessor(i))) {
          pending.add(block.predecessor(i));
        }
      }
    }
  }

  /** Inner loops before those around them. */
  public List<Loop> all() {
    return loops;
  }

  /** The innermost loop of a block. Blocks made since the analysis are in none. */
  public @Nullable Loop of(Block block) {
    return block.id() < innermost.length ? innermost[block.id()] : null;
  }

  public int depth(Block block) {
    Loop loop = of(block);
    return loop == null ? 0 : loop.depth;
  }
}
