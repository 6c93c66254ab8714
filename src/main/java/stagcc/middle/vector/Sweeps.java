package stagcc.middle.vector;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Relation;
import stagcc.middle.loop.CountedLoop;
import stagcc.middle.loop.Evolution;
import stagcc.middle.loop.Evolutions;
import stagcc.middle.loop.Extent;
import stagcc.middle.loop.Linear;

/** The addresses that an access reaches in a nest of two loops. */
final class Sweeps {
  private final Builder builder;
  private final Loop outer;
  private final Loop inner;
  private final Evolutions outside;
  private final Evolutions inside;

  /** Null unless the inner loop's count can be computed before the outer loop. */
  private final @Nullable CountedLoop innerCount;

  /**
   * {@code start + outerStep * i + innerStep * k}, where the outer loop changes none of the three.
   */
  record Sweep(Linear start, Linear outerStep, Linear innerStep, int size) {}

  Sweeps(Context context, CountedLoop counted, Loop inner) {
    builder = context.builder();
    outer = counted.loop();
    this.inner = inner;
    CountedLoop count = CountedLoop.of(context, inner);
    outside = new Evolutions(context, outer, counted);
    inside = new Evolutions(context, inner, count);
    innerCount =
        count != null
                && outer.isInvariant(inner.initial(count.counter()))
                && Arrays.stream(inner.latch().terminator().operands()).anyMatch(outer::isInvariant)
            ? count
            : null;
  }

  /** Whether a phi of the inner loop grows evenly. */
  boolean isCounter(Instruction phi) {
    return Evolutions.constantStep(inner, phi) != 0 || inside.of(phi, true) != null;
  }

  @Nullable Sweep of(Instruction access) {
    Evolution within = inner.contains(access.block()) ? inside.ofAccess(access) : null;
    Evolution start = within == null ? outside.ofAccess(access) : evolve(within.start());
    Evolution step = evolve(within == null ? Linear.of(0) : within.step());
    return start == null || step == null || !step.isInvariant()
        ? null
        : new Sweep(start.start(), start.step(), step.start(), access.width().size());
  }

  private @Nullable Evolution evolve(Linear sum) {
    Evolution total = new Evolution(Linear.of(sum.constant()), Linear.of(0));
    for (Linear.Term term : sum.terms()) {
      Evolution part = outside.of(term.value(), term.signed());
      if (part == null) {
        return null;
      }
      total = total.plus(part, term.factor());
    }
    return total;
  }

  /**
   * What emits, given the outer count, the condition that two accesses may meet; if it can be had.
   */
  @Nullable Function<Value, Relation> overlap(Instruction one, Instruction other) {
    Sweep first = of(one);
    Sweep second = of(other);
    CountedLoop rounds = innerCount;
    if (first == null || second == null || rounds == null) {
      return null;
    }
    return count -> {
      Value innerRounds = rounds.iterations(builder);
      return extent(first, count, innerRounds)
          .overlaps(builder, extent(second, count, innerRounds));
    };
  }

  private Extent extent(Sweep sweep, Value outerRounds, Value innerRounds) {
    return Extent.of(builder, sweep.start, sweep.size)
        .stretch(builder, sweep.innerStep, innerRounds)
        .stretch(builder, sweep.outerStep, outerRounds);
  }
}
