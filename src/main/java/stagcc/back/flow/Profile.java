package stagcc.back.flow;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Loop;
import stagcc.ir.rtl.RtlFunction;

/**
 * Refines the branches' probabilities, and from those works out how often each block runs (Wu and
 * Larus, <i>Static Branch Frequency and Program Profile Analysis</i>, 1994).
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

  private final LoopNest nest;
  private final List<BasicBlock> postorder;

  /** By header: the times round its loop for each entry. */
  private final float[] iterations;

  private Profile(RtlFunction function) {
    this.function = function;
    nest = new LoopNest(function);
    postorder = nest.postorder;
    iterations = new float[function.blocks.size()];
    Arrays.fill(iterations, 1);
  }

  public static void estimate(RtlFunction function) {
    if (function.blocks.size() > 1) {
      new Profile(function).run();
    }
  }

  private void run() {
    spreadCold();
    refineProbabilities();
    nest.loops.forEach(
        (loop, blocks) ->
            iterations[loop.header.index] =
                1 / Math.max(1 - propagate(blocks), 1 / MOST_ITERATIONS));
    propagate(postorder.reversed());
    for (Loop loop : nest.loops.keySet()) {
      loop.entryFrequency = loop.header.frequency / iterations[loop.header.index];
    }
    function.blocks.removeIf(block -> !nest.isReached(block));
    function.renumber();
  }

  /** A block that leads only to cold ones is cold. */
  private void spreadCold() {
    for (BasicBlock block : postorder) {
      boolean onlyCold = !block.successors.isEmpty();
      for (BasicBlock successor : block.successors) {
        onlyCold &= successor.isCold;
      }
      block.isCold |= onlyCold;
    }
  }

  private void refineProbabilities() {
    int[] exits = new int[iterations.length];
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
        } else if (!nest.isAncestor(successor, block)) {
          successor.frequency += flow;
        }
      }
    }
    return again;
  }
}
