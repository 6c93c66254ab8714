package stagcc.middle.scalar;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Case;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.KnownBits;
import stagcc.middle.analysis.Relation;
import stagcc.middle.edit.Edges;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/**
 * Value range propagation, in one walk down the dominator tree. Each branch narrows the ranges
 * below it. With them the pass decides comparisons, drops masks and extensions that change nothing,
 * makes divisions unsigned, and flags the arithmetic that cannot overflow, which the loop passes
 * need.
 */
public final class ValueRanges {
  private static final int MONOTONE_DEPTH = 4;
  private static final int MOST_ASSUMED = 32;
  private static final int MOST_CASES = 64;

  private final Context context;
  private final Dominators dominators;
  private final Facts facts;
  private final boolean last;
  private final Map<Block, Integer> decided = new LinkedHashMap<>();

  /** For each phi, the union of what the predecessors visited so far give it. */
  private final @Nullable Range[] incoming;

  private ValueRanges(Context context, boolean last) {
    this.context = context;
    this.last = last;
    dominators = context.dominators();
    facts = new Facts(context.function().valueLimit());
    incoming = new Range[context.function().valueLimit()];
  }

  public static void run(Context context) {
    new ValueRanges(context, false).walk();
  }

  /** After the loop passes, which prefer sign extensions: a zero extension is often free. */
  public static void last(Context context) {
    new ValueRanges(context, true).walk();
  }

  private void walk() {
    Block[] order = dominators.order();
    int[] marks = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      Block block = order[i];
      if (i > 0) {
        facts.undo(marks[dominators.position(dominators.parent(block))]);
      }
      int entry = dominators.onlyEntry(block);
      if (entry >= 0) {
        assumeEdge(block.predecessor(entry), block.indexInPredecessor(entry));
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        visit(at);
      }
      marks[i] = facts.mark();
      for (int edge = 0; edge < block.successorCount(); edge++) {
        feedPhis(block, edge);
      }
    }
    // Branches change only now, so that the facts on their edges held throughout.
    decided.forEach(Edges::keepOnly);
    Edges.dropUnreachable(context.function());
  }

  private void assumeEdge(Block source, int index) {
    Relation relation = Relation.onEdge(source, index);
    if (relation != null) {
      facts.assume(relation);
    }
    Instruction end = source.terminator();
    if (end.opcode() == Opcode.SWITCH && index > 0 && end.cases().length <= MOST_CASES) {
      Range range = null;
      for (Case arm : end.cases()) {
        if (arm.successor() == index) {
          range = new Range(range == null ? arm.low() : range.low(), arm.high());
        }
      }
      if (range != null) {
        facts.narrow(end.operand(0), range);
      }
    }
  }

  private void feedPhis(Block source, int edge) {
    Block target = source.successor(edge);
    if (!target.hasPhis()) {
      return;
    }
    int mark = facts.mark();
    assumeEdge(source, edge);
    for (Instruction phi = target.firstPhi(); phi != null; phi = phi.nextPhi()) {
      if (phi.mode().isInteger()) {
        Range range = facts.range(phi.operand(source.indexInSuccessor(edge)));
        Range before = incoming[phi.id()];
        incoming[phi.id()] = before == null ? range : before.union(range);
      }
    }
    facts.undo(mark);
  }

  private void visit(Instruction at) {
    if (at.opcode() == Opcode.PHI) {
      if (at.mode().isInteger()) {
        facts.define(at, phiRange(at));
      }
      return;
    }
    if ((at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE)
        && !at.has(Instruction.VOLATILE)) {
      noteDereference(at);
    }
    Value simpler = simplify(at);
    if (simpler != null) {
      at.replaceWith(simpler);
      return;
    }
    if (at.mode().isInteger()) {
      Range range = compute(at);
      if (range.low() == range.high() && at.opcode().isPure()) {
        at.replaceWith(Constant.of(at.mode(), range.low()));
      } else {
        facts.define(at, range);
      }
    }
  }

  /** Only the first field counts: an offset may stem from an integer address. */
  private void noteDereference(Instruction access) {
    Value address = access.operand(0);
    if (access.immediate() == 0
        && address.opcode() == Opcode.PARAMETER
        && context.settings().has(Flag.DELETE_NULL_POINTER_CHECKS)) {
      facts.assume(new Relation(Condition.NE, address, Constant.i64(0)));
    }
  }

  private Range phiRange(Instruction phi) {
    Block block = phi.block();
    Range all = Range.all(phi.mode());
    Range start = Objects.requireNonNullElse(incoming[phi.id()], all);
    Range range = start;
    for (int i = 0; i < phi.operandCount() && range != all; i++) {
      Block source = block.predecessor(i);
      if (dominators.position(source) >= dominators.position(block)) {
        Value next = phi.operand(i);
        Range around = next instanceof Constant ? facts.range(next) : Range.ofBits(next);
        Relation test = Relation.onEdge(source, block.indexInPredecessor(i));
        if (test != null && test.left() == next && dominators.isAvailable(test.right(), block)) {
          around = around.where(test.condition(), facts.range(test.right()));
        }
        range = range.union(around);
      }
    }
    if (!dominators.isCycleHeader(block)) {
      return range;
    }
    range =
        range.within(
            isMonotone(phi, true) ? start.low() : all.low(),
            isMonotone(phi, false) ? start.high() : all.high());
    return start.isNonNegative()
            && !range.isNonNegative()
            && staysNonNegative(phi, phi, new HashSet<>())
        ? range.within(0, all.high())
        : range;
  }

  /**
   * By induction around the loop: the values that are being looked at are assumed not to be
   * negative.
   */
  private boolean staysNonNegative(Value value, Instruction phi, Set<Value> assumed) {
    if (!(value instanceof Instruction at) || dominators.isAvailable(at, phi.block())) {
      return facts.range(value).isNonNegative();
    }
    if (!assumed.add(at)) {
      return true;
    }
    boolean inherits =
        switch (at.opcode()) {
          case ADD, MULTIPLY -> at.has(Instruction.NO_OVERFLOW);
          case PHI, SELECT, MIN, MAX, DIVIDE, REMAINDER, SHIFT_RIGHT -> true;
          default -> false;
        };
    for (int i = at.opcode() == Opcode.SELECT ? 2 : 0; inherits && i < at.operandCount(); i++) {
      boolean entering =
          at == phi
              && dominators.position(phi.block().predecessor(i)) < dominators.position(phi.block());
      if (assumed.size() > MOST_ASSUMED
          || !(entering || staysNonNegative(at.operand(i), phi, assumed))) {
        return false;
      }
    }
    return inherits || KnownBits.isNonNegative(at);
  }

  private boolean isMonotone(Instruction phi, boolean rising) {
    for (int i = 0; i < phi.operandCount(); i++) {
      if (dominators.position(phi.block().predecessor(i)) >= dominators.position(phi.block())
          && !movesOneWay(phi.operand(i), phi, rising, MONOTONE_DEPTH)) {
        return false;
      }
    }
    return true;
  }

  private static boolean movesOneWay(Value value, Instruction phi, boolean rising, int depth) {
    if (value == phi) {
      return true;
    }
    if (depth == 0 || !(value instanceof Instruction at)) {
      return false;
    }
    if (at.opcode() == Opcode.ADD && at.has(Instruction.NO_OVERFLOW)) {
      boolean right =
          at.operand(1) instanceof Constant step
              ? step.value() > 0 == rising
              : rising && KnownBits.isNonNegative(at.operand(1));
      return right && movesOneWay(at.operand(0), phi, rising, depth - 1);
    }
    return at.opcode() == Opcode.PHI
        && at.operandCount() == 2
        && movesOneWay(at.operand(0), phi, rising, depth - 1)
        && movesOneWay(at.operand(1), phi, rising, depth - 1);
  }

  private @Nullable Value simplify(Instruction at) {
    if (at.operandCount() == 0 || at.operand(0).mode().isVector()) {
      return null;
    }
    Value x = at.operand(0);
    Value y = Expressions.second(at);
    switch (at.opcode()) {
      case COMPARE -> {
        return facts.decide(Relation.of(at));
      }
      case SELECT, BRANCH -> {
        Constant holds = facts.decide(Relation.of(at));
        holds =
            holds == null && last && at.opcode() == Opcode.BRANCH ? promised(at.block()) : holds;
        if (holds != null && at.opcode() == Opcode.BRANCH) {
          decided.put(at.block(), holds.is(1) ? 0 : 1);
        }
        return holds == null || at.opcode() == Opcode.BRANCH
            ? null
            : at.operand(holds.is(1) ? 2 : 3);
      }
      default -> {}
    }
    if (!at.mode().isInteger() || !x.mode().isInteger() || !at.opcode().isPure()) {
      return null;
    }
    Range range = facts.range(x);
    boolean bothNonNegative = range.isNonNegative() && facts.range(y).isNonNegative();
    switch (at.opcode()) {
      case DIVIDE -> {
        if (bothNonNegative) {
          at.become(Opcode.DIVIDE_UNSIGNED, x, y);
        }
      }
      case REMAINDER -> {
        if (bothNonNegative) {
          at.become(Opcode.REMAINDER_UNSIGNED, x, y);
        }
      }
      case SIGN_EXTEND, ZERO_EXTEND -> {
        if (at.width() == Mode.I32 && range.isNonNegative() && (last || isCounted(x))) {
          at.become(last ? Opcode.ZERO_EXTEND : Opcode.SIGN_EXTEND, x);
        }
      }
      default -> {}
    }
    return switch (at.opcode()) {
      case ABS -> range.isNonNegative() ? x : null;
      case AND ->
          y instanceof Constant mask
                  && range.isNonNegative()
                  && (KnownBits.fillBelow(range.high()) & ~mask.value()) == 0
              ? x
              : null;
      case SIGN_EXTEND ->
          at.mode() == Mode.I32 && range.isWithin(Range.signed(at.width())) ? x : null;
      case REMAINDER_UNSIGNED ->
          bothNonNegative ? remainder(at, range.high(), facts.range(y).low()) : null;
      case MIN, MAX -> {
        Constant less = facts.decide(new Relation(Condition.LE, x, y));
        less = less != null ? less : facts.decide(new Relation(Condition.LT, x, y));
        yield less == null ? null : less.is(1) == (at.opcode() == Opcode.MIN) ? x : y;
      }
      default -> null;
    };
  }

  /** An index that goes round a ring, or a sum of two residues, needs one subtraction at most. */
  private @Nullable Value remainder(Instruction at, long greatest, long leastDivisor) {
    Value x = at.operand(0);
    if (greatest < leastDivisor) {
      return x;
    }
    if (!last || greatest / 2 >= leastDivisor) {
      return null;
    }
    Builder builder = context.before(at);
    return builder.select(
        Condition.LTU, x, at.operand(1), x, builder.binary(Opcode.SUBTRACT, x, at.operand(1)));
  }

  /**
   * * The outcome of a branch whose other side is {@code __builtin_unreachable ()}, now that it has
   * told all it can.
   */
  private static @Nullable Constant promised(Block block) {
    for (int i = 0; i < block.successorCount(); i++) {
      if (Objects.requireNonNull(block.successor(i).first()).opcode() == Opcode.UNREACHABLE) {
        return Constant.truth(i != 0);
      }
    }
    return null;
  }

  /** Whether a value may be a function of a loop's counter. */
  private static boolean isCounted(Value value) {
    return value instanceof Instruction at
        && (at.opcode() == Opcode.PHI
            ? Arrays.stream(at.operands())
                .anyMatch(next -> next.opcode() == Opcode.ADD || next.opcode() == Opcode.SUBTRACT)
            : at.has(Instruction.NO_OVERFLOW));
  }

  private Range compute(Instruction at) {
    Range all = Range.all(at.mode());
    if (!at.opcode().isPure() || !at.operand(0).mode().isInteger()) {
      return at.opcode() == Opcode.LOAD || at.opcode() == Opcode.COMPARE ? Range.ofBits(at) : all;
    }
    Range x = facts.range(at.operand(0));
    Range y = facts.range(Expressions.second(at));
    boolean constant = y.low() == y.high();
    int count = (int) y.low() & (at.mode().bits() - 1);
    return switch (at.opcode()) {
      case ADD, MULTIPLY -> arithmetic(at, x.apply(at.opcode(), y));
      case SUBTRACT -> difference(at, arithmetic(at, x.apply(at.opcode(), y)));
      case NEGATE -> arithmetic(at, new Range(0, 0).apply(Opcode.SUBTRACT, x));
      case SHIFT_LEFT ->
          constant && count < at.mode().bits() - 1
              ? arithmetic(at, x.apply(Opcode.MULTIPLY, new Range(1L << count, 1L << count)))
              : all;
      case SHIFT_RIGHT ->
          constant ? new Range(x.low() >> count, x.high() >> count) : x.union(new Range(0, 0));
      case SHIFT_RIGHT_UNSIGNED ->
          x.isNonNegative()
              ? new Range(constant ? x.low() >> count : 0, constant ? x.high() >> count : x.high())
              : Range.ofBits(at);
      case AND ->
          x.isNonNegative() || y.isNonNegative()
              ? new Range(
                  0,
                  Math.min(
                      x.isNonNegative() ? x.high() : all.high(),
                      y.isNonNegative() ? y.high() : all.high()))
              : all;
      case OR, XOR ->
          x.isNonNegative() && y.isNonNegative()
              ? new Range(0, KnownBits.fillBelow(x.high() | y.high()))
              : all;
      case DIVIDE, DIVIDE_UNSIGNED ->
          y.low() > 0 && (x.isNonNegative() || at.opcode() == Opcode.DIVIDE)
              ? new Range(
                  Math.min(x.low() / y.low(), x.low() / y.high()),
                  Math.max(x.high() / y.low(), x.high() / y.high()))
              : Range.ofBits(at);
      case REMAINDER ->
          y.low() > 0
              ? new Range(1 - y.high(), y.high() - 1)
              : x.isNonNegative() ? new Range(0, x.high()) : all;
      case REMAINDER_UNSIGNED ->
          y.isNonNegative() && y.high() > 0 ? new Range(0, y.high() - 1) : all;
      case MIN -> new Range(Math.min(x.low(), y.low()), Math.min(x.high(), y.high()));
      case MAX -> new Range(Math.max(x.low(), y.low()), Math.max(x.high(), y.high()));
      case MIN_UNSIGNED -> y.isNonNegative() ? new Range(0, y.high()) : all;
      case SELECT -> facts.range(at.operand(2)).union(facts.range(at.operand(3)));
      case SIGN_EXTEND -> at.width() == Mode.I32 ? x : Range.signed(at.width());
      case ZERO_EXTEND ->
          at.width() == Mode.I32 && x.isNonNegative()
              ? x
              : new Range(0, Constant.mask(at.width().bits()));
      case TRUNCATE, EXPECT -> x.isWithin(all) ? x : all;
      case COMPARE, POPULATION_COUNT -> Range.ofBits(at);
      default -> all;
    };
  }

  private Range difference(Instruction at, Range range) {
    boolean ordered =
        at.has(Instruction.NO_OVERFLOW)
            && !range.isNonNegative()
            && range.high() >= 0
            && facts.decide(new Relation(Condition.GE, at.operand(0), at.operand(1)))
                == Constant.TRUE;
    return ordered ? range.within(0, range.high()) : range;
  }

  private static Range arithmetic(Instruction at, Range exact) {
    Range all = Range.all(at.mode());
    if (exact.fits(at.mode())) {
      at.addFlags(at.mode() == Mode.I32 ? Instruction.NO_OVERFLOW : 0);
      return exact;
    }
    return at.has(Instruction.NO_OVERFLOW) ? all.within(exact.low(), exact.high()) : all;
  }
}
