package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;
import stagcc.middle.edit.Duplicator;
import stagcc.middle.edit.Edges;
import stagcc.middle.scalar.CfgCleanup;

/**
 * Takes a test that never changes out of a small loop, by making a copy of the loop for each
 * outcome.
 */
public final class Unswitching {
  private static final int LARGEST = 25;
  private static final int LARGEST_NEST = 60;

  /** The guard, the inner loop with a block before and after it, and the latch. */
  private static final int NEST_BLOCKS = 5;

  private Unswitching() {}

  private record Plan(Loop loop, Block preheader, Instruction branch) {}

  public static void run(Context context) {
    List<Plan> plans = new ArrayList<>();
    Set<Loop> changing = new HashSet<>();
    for (Loop loop : LoopForm.simpleLoops(context)) {
      int planned = plans.size();
      if (!context.favorsSize()
          && !changing.contains(loop)
          && !context.finishedLoops().contains(loop.header())
          && (loop.isInnermost()
              ? Costs.size(loop.blocks()) <= LARGEST * context.generosity()
              : isAroundSum(loop))
          && LoopForm.isPlain(loop)
          && LoopForm.canCopy(loop)) {
        loop.blocks().stream()
            .map(Block::terminator)
            .filter(
                end ->
                    (loop.isInnermost() || end.block() == loop.header())
                        && end.opcode() == Opcode.BRANCH
                        && loop.isInvariant(end.operand(0))
                        && loop.isInvariant(end.operand(1)))
            .findFirst()
            .ifPresent(branch -> plans.add(new Plan(loop, loop.preheader(), branch)));
      }
      if (loop.parent() != null && (plans.size() > planned || changing.contains(loop))) {
        changing.add(loop.parent());
      }
    }
    if (plans.isEmpty()) {
      return;
    }
    Duplicator duplicator = new Duplicator(context);
    for (Plan plan : plans) {
      context.optimized(plan.branch, "loop unswitched on this condition");
      Duplicator.Copy copy = LoopForm.fork(duplicator, plan.loop);
      Instruction test = plan.preheader.terminator();
      test.setOperands(plan.branch.operands());
      test.copyAttributes(plan.branch);
      Edges.keepOnly(copy.of(plan.branch.block()), 1);
      Edges.keepOnly(plan.branch.block(), 0);
    }
    duplicator.repair();
    CfgCleanup.run(context);
    if (plans.stream().anyMatch(plan -> !plan.loop.isInnermost())) {
      InvariantMotion.run(context);
    }
  }

  /**
   * Whether a loop is around one that adds up floats. Without the inner one's guard, it may be
   * vectorized.
   */
  private static boolean isAroundSum(Loop loop) {
    if (loop.blocks().size() > NEST_BLOCKS || Costs.size(loop.blocks()) > LARGEST_NEST) {
      return false;
    }
    List<Block> inner =
        loop.blocks().stream().filter(block -> block.successorIndex(block) >= 0).toList();
    if (inner.size() != 1) {
      return false;
    }
    for (Instruction phi = inner.getFirst().firstPhi(); phi != null; phi = phi.nextPhi()) {
      if (phi.mode().isFloat()) {
        return true;
      }
    }
    return false;
  }
}
