package stagcc.middle.loop;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Relation;
import stagcc.middle.fold.ConstantFolder;
import stagcc.target.Mode;

/**
 * A simple loop whose latch tests a counter with a constant step against a bound that does not
 * change, so that the number of iterations can be computed on entry. Other exits may end it sooner.
 */
public final class CountedLoop {
  private static final int MOST_GUARDS = 6;

  private final Loop loop;
  private final Instruction counter;
  private final long step;

  /** The loop goes on while {@code counter + lead} stands in this relation to the bound. */
  private final Condition condition;

  private final long lead;
  private final Value bound;
  private final boolean guarded;

  private CountedLoop(Context context, Loop loop, Instruction counter, Relation test, long lead) {
    this.loop = loop;
    this.counter = counter;
    this.lead = lead;
    step = Evolutions.constantStep(loop, counter);
    condition = test.condition();
    bound = test.right();
    guarded =
        lead == step
            && holdsOnEntry(context, new Relation(condition, loop.initial(counter), bound));
  }

  public static @Nullable CountedLoop of(Context context, Loop loop) {
    Block latch = loop.latch();
    Relation test =
        loop.exitsFrom(latch) ? Relation.onEdge(latch, latch.successorIndex(loop.header())) : null;
    if (test == null || !test.left().mode().isInteger()) {
      return null;
    }
    test = loop.isInvariant(test.right()) ? test : test.swapped();
    if (!loop.isInvariant(test.right())
        || !(test.subject() instanceof Instruction phi)
        || phi.opcode() != Opcode.PHI
        || phi.block() != loop.header()) {
      return null;
    }
    CountedLoop counted =
        new CountedLoop(
            context,
            loop,
            phi,
            test,
            test.left() == phi ? 0 : ((Constant) ((Instruction) test.left()).operand(1)).value());
    return counted.isFinite(test.left() == phi || test.left() == loop.next(phi)) ? counted : null;
  }

  private boolean holdsOnEntry(Context context, Relation relation) {
    Relation question = relation.left() instanceof Constant ? relation.swapped() : relation;
    Constant answer =
        ConstantFolder.compare(question.condition(), question.left(), question.right());
    Block block = loop.preheader();
    for (int i = 0;
        answer == null && i < MOST_GUARDS && context.dominators().isReachable(block);
        i++) {
      Relation known =
          block.predecessorCount() == 1
              ? Relation.onEdge(block.predecessor(0), block.indexInPredecessor(0))
              : null;
      answer = known == null ? null : known.decide(question);
      block = context.dominators().parent(block);
    }
    return answer != null && answer.is(1);
  }

  /** Whether the counter reaches the bound without stepping over it or wrapping around. */
  private boolean isFinite(boolean testsCounterItself) {
    if (step == 0 || step != (int) step || step == Integer.MIN_VALUE || condition == Condition.EQ) {
      return false;
    }
    if (condition != Condition.NE && condition.holds(0, 1) != step > 0) {
      return false;
    }
    if (Math.abs(step) == 1 && !condition.holds(0, 0)) {
      return true;
    }
    if (condition == Condition.NE
        && loop.initial(counter) instanceof Constant first
        && bound instanceof Constant last) {
      return Long.remainderUnsigned(
              Constant.of(counter.mode(), Long.signum(step) * (last.value() - first.value() - lead))
                  .unsigned(),
              Math.abs(step))
          == 0;
    }
    if (condition != Condition.NE
        && bound instanceof Constant last
        && Math.abs(last.value()) < Integer.MAX_VALUE - Math.abs(step)
        && last.value() != Long.MIN_VALUE
        && (!condition.isUnsigned() || last.value() >= (step > 0 ? 0 : -step))) {
      return true;
    }
    // An unsigned test of a flagged I64 is a test of a pointer, which stays within its object.
    boolean flagged =
        ((Instruction) loop.next(counter)).has(Instruction.NO_OVERFLOW) && testsCounterItself;
    // A counter may step over a bound that it is only compared with for equality, if the loop ends
    // otherwise.
    boolean mustMeet = condition != Condition.NE || (hasOneExit() && LoopForm.isPlain(loop));
    return flagged
        && mustMeet
        && (!condition.isUnsigned() || (counter.mode() == Mode.I64 && step > 0));
  }

  public Loop loop() {
    return loop;
  }

  public Instruction counter() {
    return counter;
  }

  /** Whether the counter, and its next value, only ever grow as unsigned numbers. */
  boolean neverWrapsUnsigned() {
    return guarded
        && step == 1
        && (condition == Condition.LTU
            || (condition == Condition.NE && loop.initial(counter).is(0)));
  }

  /** Whether the latch is the only way out. */
  public boolean hasOneExit() {
    for (Block block : loop.blocks()) {
      if (block != loop.latch() && loop.exitsFrom(block)) {
        return false;
      }
    }
    return true;
  }

  /** The index of the latch's edge out of the loop. */
  public int exitIndex() {
    return 1 - loop.latch().successorIndex(loop.header());
  }

  /** The number of iterations if it is a constant, or else -1. It emits nothing. */
  public long constantIterations(Context context) {
    return loop.initial(counter) instanceof Constant
            && bound instanceof Constant
            && iterations(context.builder()) instanceof Constant count
            && count.value() > 0
        ? count.value()
        : -1;
  }

  /** Computes the number of iterations, which is at least 1, as an I64. */
  public Value iterations(Builder builder) {
    Mode mode = counter.mode();
    Constant size = Constant.of(mode, Math.abs(step));
    Value first =
        guarded
            ? loop.initial(counter)
            : fold(builder, Opcode.ADD, loop.initial(counter), Constant.of(mode, lead));
    Value distance =
        step > 0
            ? fold(builder, Opcode.SUBTRACT, bound, first)
            : fold(builder, Opcode.SUBTRACT, first, bound);
    Value passes;
    if (condition == Condition.NE || (size.is(1) && !condition.holds(0, 0))) {
      passes = widen(builder, fold(builder, Opcode.DIVIDE_UNSIGNED, distance, size));
    } else {
      Value span =
          condition.holds(0, 0)
              ? distance
              : fold(builder, Opcode.ADD, distance, Constant.of(mode, -1));
      passes =
          fold(
              builder,
              Opcode.ADD,
              widen(builder, fold(builder, Opcode.DIVIDE_UNSIGNED, span, size)),
              Constant.i64(1));
    }
    if (guarded) {
      return passes;
    }
    if (condition != Condition.NE) {
      Constant holds = ConstantFolder.compare(condition, first, bound);
      passes =
          holds == null
              ? builder.select(condition, first, bound, passes, Constant.i64(0))
              : holds.is(1) ? passes : Constant.i64(0);
    }
    return fold(builder, Opcode.ADD, passes, Constant.i64(1));
  }

  private static Value widen(Builder builder, Value value) {
    return value instanceof Constant constant
        ? Constant.i64(constant.unsigned())
        : builder.extend(value, value.mode(), Mode.I64, false);
  }

  private static Value fold(Builder builder, Opcode opcode, Value left, Value right) {
    Constant folded =
        left instanceof Constant a && right instanceof Constant b
            ? ConstantFolder.integer(opcode, a, b)
            : null;
    return folded != null ? folded : builder.binary(opcode, left, right);
  }
}
