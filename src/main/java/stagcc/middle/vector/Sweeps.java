package stagcc.middle.vector;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Relation;
import stagcc.middle.loop.CountedLoop;
import stagcc.middle.loop.Evolution;
import stagcc.middle.loop.Evolutions;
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

  /** The lowest address, and the bytes from there on. */
  private record Extent(Value lowest, Value length) {}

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

  /** For an access outside the inner loop. */
  @Nullable Evolution ofOuter(Instruction access) {
    return outside.ofAccess(access);
  }

  @Nullable Sweep of(Instruction access) {
    Evolution within = inner.contains(access.block()) ? inside.ofAccess(access) : null;
    Evolution start = within == null ? ofOuter(access) : evolve(within.start());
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
      Extent a = extent(first, count, innerRounds);
      Extent b = extent(second, count, innerRounds);
      return Dependences.overlap(builder, a.lowest, a.length, b.lowest, b.length);
    };
  }

  private Extent extent(Sweep sweep, Value outerRounds, Value innerRounds) {
    Extent element = new Extent(sweep.start.emit(builder), Constant.i64(sweep.size));
    return stretch(stretch(element, sweep.innerStep, innerRounds), sweep.outerStep, outerRounds);
  }

  private Extent stretch(Extent extent, Linear step, Value rounds) {
    if (step.is(0)) {
      return extent;
    }
    Value travel = builder.binary(Opcode.MULTIPLY, builder.offset(rounds, -1), step.emit(builder));
    return step.isConstant() && step.constant() > 0
        ? new Extent(extent.lowest, builder.binary(Opcode.ADD, extent.length, travel))
        : new Extent(
            builder.binary(Opcode.ADD, extent.lowest, builder.binary(Opcode.MIN, travel, 0)),
            builder.binary(Opcode.ADD, extent.length, builder.unary(Opcode.ABS, travel)));
  }
}
