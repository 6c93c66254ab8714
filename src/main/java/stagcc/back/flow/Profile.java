package stagcc.back.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Loop;
import stagcc.ir.rtl.RtlFunction;

/**
 * Finds loops (Havlak, <i>Nesting of Reducible and Irreducible Loops</i>, 1997), refines the
 * branches' probabilities, and from those works out how often each block runs (Wu and Larus,
 * <i>Static Branch Frequency and Program Profile Analysis</i>, 1994).
 */
public final class Profile {
  private static final float COLD = 0.001f;

  /** How likely an iteration is to be the last, which its exits share. */
  private static final float LEAVES_LOOP = 0.08f;

  private static final float CALLS = 0.38f;
  private static final float RETURNS_EARLY = 0.35f;
  private static final float MOST_ITERATIONS = 64;
  private static final float LEAST_FREQUENCY = 1e-6f;
  private static final float MOST_FREQUENCY = 1e9f;

  private final RtlFunction function;

  // By block: when the search entered it, counting from 1, and the last that it entered below it.
  private final int[] entered;
  private final int[] lastBelow;

  private final List<BasicBlock> preorder = new ArrayList<>();
  private final List<BasicBlock> postorder = new ArrayList<>();

  /** Inner loops first, each with all its blocks in reverse postorder. */
  private final Map<Loop, List<BasicBlock>> loops = new LinkedHashMap<>();

  /** By header: the times round its loop for each entry. */
  private final float[] iterations;

  private Profile(RtlFunction function) {
    this.function = function;
    entered = new int[function.blocks.size()];
    lastBelow = new int[entered.length];
    iterations = new float[entered.length];
    Arrays.fill(iterations, 1);
  }

  public static void estimate(RtlFunction function) {
    if (function.blocks.size() > 1) {
      new Profile(function).run();
    }
  }

  private void run() {
    search(function.entry());
    for (BasicBlock block : function.blocks) {
      if (entered[block.index] == 0) {
        function.disconnect(block);
      }
    }
    findLoops();
    refineProbabilities();
    loops.forEach(
        (loop, blocks) ->
            iterations[loop.header.index] =
                1 / Math.max(1 - propagate(blocks), 1 / MOST_ITERATIONS));
    propagate(postorder.reversed());
    for (Loop loop : loops.keySet()) {
      loop.entryFrequency = loop.header.frequency / iterations[loop.header.index];
    }
    function.blocks.removeIf(block -> entered[block.index] == 0);
    function.renumber();
  }

  private void search(BasicBlock block) {
    preorder.add(block);
    entered[block.index] = preorder.size();
    boolean onlyCold = !block.successors.isEmpty();
    for (BasicBlock successor : block.successors) {
      if (entered[successor.index] == 0) {
        search(successor);
      }
      onlyCold &= successor.isCold;
    }
    block.isCold |= onlyCold;
    lastBelow[block.index] = preorder.size();
    postorder.add(block);
  }

  private boolean isAncestor(BasicBlock above, BasicBlock below) {
    return entered[above.index] <= entered[below.index]
        && entered[below.index] <= lastBelow[above.index];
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
      loop.depth = loop.parent == null ? 1 : loop.parent.depth + 1;
    }
    for (BasicBlock block : postorder.reversed()) {
      for (Loop loop = block.loop; loop != null; loop = loop.parent) {
        requireNonNull(loops.get(loop)).add(block);
      }
    }
  }

  /** Walks backwards from the latches to the header, stepping over the loops already found. */
  private void collect(Loop loop, List<BasicBlock> work) {
    loops.put(loop, new ArrayList<>());
    loop.header.loop = loop;
    while (!work.isEmpty()) {
      BasicBlock block = work.removeLast();
      Loop inner = block.loop;
      while (inner != null && inner.parent != null) {
        inner = inner.parent;
      }
      if (inner == loop) {
        continue;
      }
      if (inner == null) {
        block.loop = loop;
      } else {
        inner.parent = loop;
        loop.hasSideEntry |= inner.hasSideEntry;
        block = inner.header;
      }
      for (BasicBlock predecessor : block.predecessors) {
        if (isAncestor(loop.header, predecessor)) {
          work.add(predecessor);
        } else {
          loop.hasSideEntry = true;
        }
      }
    }
  }

  private void refineProbabilities() {
    int[] exits = new int[entered.length];
    for (BasicBlock block : postorder) {
      int exit = exit(block);
      if (exit >= 0 && !block.successors.get(exit).isCold) {
        exits[requireNonNull(block.loop).header.index]++;
      }
    }
    for (BasicBlock block : postorder) {
      float[] probabilities = block.probabilities;
      if (probabilities != null && !block.isHinted) {
        probabilities[0] = refine(block, probabilities[0], exits);
        probabilities[1] = 1 - probabilities[0];
      } else if (probabilities == null && block.successors.size() > 1) {
        shareAmongWarm(block);
      }
    }
  }

  /** Which of a branch's successors alone leaves its loop; or -1. */
  private static int exit(BasicBlock block) {
    Loop loop = block.loop;
    if (loop == null || block.probabilities == null) {
      return -1;
    }
    boolean stays = loop.contains(block.successors.get(0));
    return stays == loop.contains(block.successors.get(1)) ? -1 : stays ? 1 : 0;
  }

  private static float refine(BasicBlock block, float guess, int[] exits) {
    BasicBlock taken = block.successors.get(0);
    BasicBlock untaken = block.successors.get(1);
    if (taken.isCold != untaken.isCold) {
      return taken.isCold ? COLD : 1 - COLD;
    }
    int exit = exit(block);
    if (exit >= 0) {
      float leaves = LEAVES_LOOP / Math.max(1, exits[requireNonNull(block.loop).header.index]);
      return exit == 0 ? leaves : 1 - leaves;
    }
    float odds = guess / (1 - guess) * appeal(taken) / appeal(untaken);
    return odds / (1 + odds);
  }

  /** How a block's contents scale the odds that a branch chooses it. */
  private static float appeal(BasicBlock block) {
    if (block.predecessors.size() > 1) {
      return 1;
    }
    for (Insn insn : block.insns) {
      if (insn.code() == Code.CALL) {
        return CALLS / (1 - CALLS);
      }
    }
    BasicBlock last = block.successors.size() == 1 ? block.successors.getFirst() : block;
    return last.terminator().code() == Code.RETURN && block.insns.size() <= 2
        ? RETURNS_EARLY / (1 - RETURNS_EARLY)
        : 1;
  }

  private static void shareAmongWarm(BasicBlock block) {
    float[] probabilities = new float[block.successors.size()];
    float total = 0;
    for (int i = 0; i < probabilities.length; i++) {
      BasicBlock successor = block.successors.get(i);
      probabilities[i] =
          successor.isCold
              ? COLD
              : block.loop != null && !block.loop.contains(successor) ? LEAVES_LOOP : 1;
      total += probabilities[i];
    }
    for (int i = 0; i < probabilities.length; i++) {
      probabilities[i] /= total;
    }
    block.probabilities = probabilities;
  }

  /**
   * Sets the frequencies in a region for one run of its first block, and returns how often that is
   * reached again.
   */
  private float propagate(List<BasicBlock> region) {
    BasicBlock head = region.getFirst();
    for (BasicBlock block : region) {
      block.frequency = block == head ? 1 : 0;
    }
    float again = 0;
    for (BasicBlock block : region) {
      block.frequency =
          Math.clamp(block.frequency * iterations[block.index], LEAST_FREQUENCY, MOST_FREQUENCY);
      for (int i = 0; i < block.successors.size(); i++) {
        BasicBlock successor = block.successors.get(i);
        float flow = block.frequency * block.probability(i);
        if (successor == head) {
          again += flow;
        } else if (!isAncestor(successor, block)) {
          successor.frequency += flow;
        }
      }
    }
    return again;
  }
}
