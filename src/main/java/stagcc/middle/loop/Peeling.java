package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.List;
import stagcc.ir.gimple.Block;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;
import stagcc.middle.edit.Duplicator;
import stagcc.middle.edit.Edges;
import stagcc.middle.scalar.CfgCleanup;
import stagcc.middle.scalar.DeadCode;
import stagcc.middle.scalar.ValueNumbering;
import stagcc.settings.Flag;

/** Unrolls completely the innermost loops that run a small, constant number of times. */
public final class Peeling {
  private static final int EARLY_ITERATIONS = 5;
  private static final int MOST_ITERATIONS = 16;
  private static final int MOST_REVEALING_ITERATIONS = 32;
  private static final int LARGEST = 60;
  private static final int LARGEST_REVEALING = 160;
  private static final int LEVELS = 3;

  /** The increment and the test, which unrolling folds away. */
  private static final int OVERHEAD = 3;

  private Peeling() {}

  /**
   * Takes only loops that will not be vectorized, so that the small arrays that they index can be
   * split.
   */
  public static void early(Context context) {
    run(context, EARLY_ITERATIONS);
  }

  public static void run(Context context) {
    run(context, MOST_ITERATIONS);
  }

  private static void run(Context context, int mostIterations) {
    // Unrolling an inner loop may make the one around it innermost.
    for (int level = 0; level < LEVELS && unrollInnermost(context, mostIterations); level++) {
      ValueNumbering.scalars(context);
      DeadCode.run(context);
      CfgCleanup.run(context);
    }
  }

  private record Plan(Loop loop, Block preheader, Block latch, int exit, long iterations) {}

  private static boolean unrollInnermost(Context context, int mostIterations) {
    List<Plan> plans = new ArrayList<>();
    for (Loop loop : LoopForm.simpleLoops(context)) {
      CountedLoop counted = loop.isInnermost() ? CountedLoop.of(context, loop) : null;
      long iterations = counted == null ? -1 : counted.constantIterations(context);
      if (counted != null
          && iterations > 0
          && iterations <= MOST_REVEALING_ITERATIONS
          && pays(context, loop, iterations, iterations <= mostIterations)
          && LoopForm.canCopy(loop)) {
        plans.add(new Plan(loop, loop.preheader(), loop.latch(), counted.exitIndex(), iterations));
      }
    }
    if (plans.isEmpty()) {
      return false;
    }
    Duplicator duplicator = new Duplicator(context);
    for (Plan plan : plans) {
      context.optimized(
          plan.latch.terminator(),
          "loop with " + plan.iterations + " iterations completely unrolled");
      Block header = plan.loop.header();
      Block entry = plan.preheader;
      for (int i = 1; i < plan.iterations; i++) {
        Duplicator.Copy copy = duplicator.copy(plan.loop.blocks());
        Edges.redirect(entry, 0, copy.of(header));
        entry = copy.of(plan.latch);
        Edges.keepOnly(entry, 1 - plan.exit);
        Edges.redirect(entry, 0, header);
      }
      Edges.keepOnly(plan.latch, plan.exit);
    }
    duplicator.repair();
    return true;
  }

  private static boolean pays(Context context, Loop loop, long iterations, boolean isShort) {
    int size = Costs.size(loop.blocks());
    if (isShort && iterations * Math.max(1, size - OVERHEAD) <= size + OVERHEAD) {
      return true;
    }
    if (context.favorsSize()
        || !context.settings().has(Flag.UNROLL_LOOPS)
        || !LoopForm.isPlain(loop)) {
      return false;
    }
    Forecast copy = Forecast.of(context, loop);
    return (isShort || copy.isIrregular())
        && iterations * copy.size()
            <= (long) context.generosity()
                * (copy.isIrregular() || copy.indexesLocal() ? LARGEST_REVEALING : LARGEST);
  }
}
