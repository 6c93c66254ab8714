package stagcc.ir.gimple;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The dominator tree of the reachable blocks, by the Semi-NCA algorithm of Georgiadis, Tarjan and
 * Werneck, "Finding Dominators in Practice" (2006). Blocks made later count as unreachable.
 */
public final class Dominators {
  private static final int UNREACHED = -1;

  private final Block[] order;
  private final int[] position;
  private final int[] parent;
  private final int[] subtreeSize;
  private final BitSet cycleHeaders = new BitSet();

  public Dominators(GimpleFunction function) {
    Search search = new Search(function);
    int count = search.count;
    int[] dominator = search.immediateDominators();
    int[] size = new int[count];
    for (int i = count - 1; i >= 0; i--) {
      size[i]++;
      if (i > 0) {
        size[dominator[i]] += size[i];
      }
    }
    order = new Block[count];
    parent = new int[count];
    subtreeSize = new int[count];
    position = new int[function.blockLimit()];
    Arrays.fill(position, UNREACHED);
    int[] nextFree = new int[count];
    for (int i = count - 1; i >= 0; i--) {
      int node = search.postorder[i];
      int at = node == 0 ? 0 : nextFree[dominator[node]];
      nextFree[dominator[node]] = at + size[node];
      nextFree[node] = at + 1;
      order[at] = search.blocks[node];
      position[order[at].id] = at;
      subtreeSize[at] = size[node];
      parent[at] = position[search.blocks[dominator[node]].id];
      for (int edge = 0; edge < order[at].successorCount(); edge++) {
        int earlier = position[order[at].successor(edge).id];
        if (earlier != UNREACHED) {
          cycleHeaders.set(earlier);
        }
      }
    }
  }

  /**
   * The tree in preorder, with siblings in reverse postorder of the graph. So a block comes after
   * its predecessors, apart from those that close a cycle. Callers must not change the array.
   */
  public Block[] order() {
    return order;
  }

  /** The index in {@link #order}; negative if unreachable. */
  public int position(Block block) {
    return block.id < position.length ? position[block.id] : UNREACHED;
  }

  public boolean isReachable(Block block) {
    return position(block) != UNREACHED;
  }

  /** The immediate dominator; the entry is its own. */
  public Block parent(Block block) {
    return order[parent[position[block.id]]];
  }

  /** Whether every path to {@code block} passes {@code dominator}, or it is that block. */
  public boolean dominates(Block dominator, Block block) {
    int top = position(dominator);
    int at = position(block);
    return top != UNREACHED && at >= top && at < top + subtreeSize[top];
  }

  /** Whether {@code value} is defined before {@code block} starts, on every path. */
  public boolean isAvailable(Value value, Block block) {
    return !(value instanceof Instruction definition)
        || (definition.block() != block && dominates(definition.block(), block));
  }

  public Block commonDominator(Block first, Block second) {
    Block top = position(first) < position(second) ? first : second;
    Block other = top == first ? second : first;
    while (!dominates(top, other)) {
      top = parent(top);
    }
    return top;
  }

  /**
   * The one edge into a block that does not come from below it in the tree; or -1 if there is no
   * such one.
   */
  public int onlyEntry(Block block) {
    int entry = block.predecessorCount() == 1 ? 0 : -1;
    for (int i = 0; i < block.predecessorCount() && isCycleHeader(block); i++) {
      if (!dominates(block, block.predecessor(i))) {
        if (entry >= 0) {
          return -1;
        }
        entry = i;
      }
    }
    return entry;
  }

  /** Whether a cycle closes at this block. */
  public boolean isCycleHeader(Block block) {
    return isReachable(block) && cycleHeaders.get(position(block));
  }

  public boolean hasCycles() {
    return !cycleHeaders.isEmpty();
  }

  /** A depth-first search. Nodes are the blocks' numbers in its preorder. */
  private static final class Search {
    final Block[] blocks;
    final int[] postorder;
    final int[] numberPlusOne;
    final int[] treeParent;
    int count;
    int finished;

    Search(GimpleFunction function) {
      int limit = function.blockLimit();
      blocks = new Block[limit];
      postorder = new int[limit];
      numberPlusOne = new int[limit];
      treeParent = new int[limit];
      visit(function.entry(), 0);
    }

    private void visit(Block block, int from) {
      int node = count++;
      blocks[node] = block;
      numberPlusOne[block.id] = node + 1;
      treeParent[node] = from;
      for (int i = block.successorCount() - 1; i >= 0; i--) {
        if (numberPlusOne[block.successor(i).id] == 0) {
          visit(block.successor(i), node);
        }
      }
      postorder[finished++] = node;
    }

    int[] immediateDominators() {
      int[] ancestor = Arrays.copyOf(treeParent, count);
      int[] semi = new int[count];
      int[] least = new int[count];
      for (int node = count - 1; node > 0; node--) {
        int best = treeParent[node];
        Block block = blocks[node];
        for (int i = 0; i < block.predecessorCount(); i++) {
          int source = numberPlusOne[block.predecessor(i).id] - 1;
          if (source > node) {
            compress(source, node, ancestor, least);
            best = Math.min(best, least[source]);
          } else if (source >= 0) {
            best = Math.min(best, source);
          }
        }
        semi[node] = best;
        least[node] = best;
      }
      return nearestAncestors(semi, ancestor, least);
    }

    /**
     * Climbs from each node's parent to its semidominator or above. Myers's skew-binary jumps
     * (1983) keep that short in a tree like a ladder. The last two arrays are only space to work
     * in.
     */
    private int[] nearestAncestors(int[] semi, int[] jump, int[] depth) {
      int[] dominator = treeParent;
      for (int node = 1; node < count; node++) {
        int top = dominator[node];
        while (top > semi[node]) {
          top = jump[top] > semi[node] ? jump[top] : dominator[top];
        }
        dominator[node] = top;
        depth[node] = depth[top] + 1;
        int far = jump[top];
        jump[node] = depth[top] - depth[far] == depth[far] - depth[jump[far]] ? jump[far] : top;
      }
      return dominator;
    }

    private static void compress(int node, int current, int[] ancestor, int[] least) {
      int above = ancestor[node];
      if (above > current) {
        compress(above, current, ancestor, least);
        least[node] = Math.min(least[node], least[above]);
        ancestor[node] = ancestor[above];
      }
    }
  }
}
