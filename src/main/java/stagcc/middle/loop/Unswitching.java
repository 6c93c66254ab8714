package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.List;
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

  private Unswitching() {}

  private record Plan(Loop loop, Block preheader, Instruction branch) {}

  public static void run(Context context) {
    List<Plan> plans = new ArrayList<>();
    for (Loop loop : LoopForm.simpleLoops(context)) {
      if (loop.isInnermost()
          && !context.favorsSize()
          && Costs.size(loop.blocks()) <= LARGEST * context.generosity()
          && LoopForm.isPlain(loop)
          && LoopForm.canCopy(loop)) {
        loop.blocks().stream()
            .map(Block::terminator)
            .filter(
                end ->
                    end.opcode() == Opcode.BRANCH
                        && loop.isInvariant(end.operand(0))
                        && loop.isInvariant(end.operand(1)))
            .findFirst()
            .ifPresent(branch -> plans.add(new Plan(loop, loop.preheader(), branch)));
      }
    }
    if (plans.isEmpty()) {
      return;
    }
    Duplicator duplicator = new Duplicator(context);
    for (Plan plan : plans) {
      context.optimized(plan.branch, "loop unswitched on this condition");
      Block header = plan.loop.header();
      Duplicator.Copy copy = duplicator.copy(plan.loop.blocks());
      plan.preheader.addSuccessor(copy.of(header));
      for (Instruction phi = header.firstPhi(); phi != null; phi = phi.nextPhi()) {
        ((Instruction) copy.of(phi)).addOperand(phi.operand(plan.preheader.indexInSuccessor(0)));
      }
      Instruction test = plan.preheader.terminator();
      test.become(Opcode.BRANCH, plan.branch.operands());
      test.copyAttributes(plan.branch);
      Edges.keepOnly(copy.of(plan.branch.block()), 1);
      Edges.keepOnly(plan.branch.block(), 0);
    }
    duplicator.repair();
    CfgCleanup.run(context);
  }
}
