package stagcc.middle.scalar;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Arc;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Loops;
import stagcc.middle.analysis.Relation;
import stagcc.middle.analysis.Uses;
import stagcc.middle.edit.Edges;

/**
 * Joins two tests in a row that share a target: {@code c >= '0' && c <= '9'} becomes one unsigned
 * comparison, and {@code (x & 1) || (x & 4)} one mask. A long chain of tests for equality becomes a
 * switch.
 */
public final class ConditionMerging {
  private static final int FEWEST_CASES = 4;

  private final Context context;
  private final int[] uses;
  private final Dominators dominators;
  private final Loops loops;

  private ConditionMerging(Context context) {
    this.context = context;
    uses = Uses.count(context.function());
    dominators = context.dominators();
    loops = context.loops();
  }

  public static void run(Context context) {
    if (context.function().blocks().size() <= 2) {
      return;
    }

    for (Block block : context.dominators().order()) {
      if (block.terminator().opcode() == Opcode.BRANCH) {
        formSwitch(context, block);
      }
    }
    Edges.dropUnreachable(context.function());
    ConditionMerging pass = new ConditionMerging(context);
    for (Block block : pass.dominators.order()) {
      boolean merged = true;
      while (merged && block.isTerminated() && block.terminator().opcode() == Opcode.BRANCH) {
        merged = pass.merge(block, 0) || pass.merge(block, 1);
      }
    }
    Edges.dropUnreachable(context.function());
  }

  /** Whether a block only branches, perhaps after computing its left operand with a constant. */
  private boolean isBareTest(Block block) {
    Instruction end = block.terminator();
    Instruction first = Objects.requireNonNull(block.first());
    return block.predecessorCount() == 1
        && end.opcode() == Opcode.BRANCH
        && end.operand(1).mode().isInteger()
        && (first == end
            || (first.next() == end
                && first == end.operand(0)
                && (first.opcode() == Opcode.ADD || first.opcode() == Opcode.AND)
                && first.operand(1) instanceof Constant
                && (first.id() >= uses.length || uses[first.id()] == 1)));
  }

  /** Merges the test in successor {@code inner} into the block's own. */
  private boolean merge(Block head, int inner) {
    Block second = head.successor(inner);
    Block shared = head.successor(1 - inner);
    int toShared = isBareTest(second) ? second.successorIndex(shared) : -1;
    if (toShared < 0
        || !Edges.phisAgree(
            shared, head.indexInSuccessor(1 - inner), second.indexInSuccessor(toShared))) {
      return false;
    }
    Relation a = Objects.requireNonNull(Relation.onEdge(head, 1 - inner));
    Relation b = Objects.requireNonNull(Relation.onEdge(second, toShared));
    Relation either = union(context.before(second.terminator()), a, b);
    either = either != null ? either : a.or(b);
    either = either != null ? either : tighterBound(loops.of(head), a, b);
    if (either == null) {
      return false;
    }
    Instruction branch = second.terminator();
    branch.setCondition(toShared == 0 ? either.condition() : either.negated().condition());
    branch.setOperands(either.left(), either.right());
    Edges.keepOnly(head, inner);
    CfgCleanup.absorbShortSuccessors(head);
    return true;
  }

  private static @Nullable Relation union(Builder builder, Relation a, Relation b) {
    Arc first = a.subject() == b.subject() ? a.arc() : null;
    Arc second = b.arc();
    Arc both = first == null || second == null ? null : first.union(second);
    if (both != null) {
      boolean outside = Long.compareUnsigned(both.complement().span(), both.span()) < 0;
      Arc tested = outside ? both.complement() : both;
      return new Relation(
          outside ? Condition.GTU : Condition.LEU,
          builder.offset(a.subject(), -tested.first()),
          Constant.of(tested.mode(), tested.span()));
    }
    long bit = first == null || second == null ? 0 : first.bitApartFrom(second);
    if (first != null && bit != 0) {
      return new Relation(
          Condition.LEU,
          builder.offset(builder.binary(Opcode.OR, a.subject(), bit), -(first.first() | bit)),
          Constant.of(first.mode(), first.span()));
    }
    if (a.condition() == Condition.NE
        && b.condition() == Condition.NE
        && a.right().is(0)
        && b.right().is(0)
        && a.left() instanceof Instruction x
        && b.left() instanceof Instruction y
        && x.opcode() == Opcode.AND
        && y.opcode() == Opcode.AND
        && x.operand(0) == y.operand(0)
        && x.operand(1) instanceof Constant m
        && y.operand(1) instanceof Constant n) {
      return new Relation(
          Condition.NE, builder.binary(Opcode.AND, x.operand(0), m.value() | n.value()), a.right());
    }
    return null;
  }

  /** In a loop, {@code i >= m || i >= n} is {@code i >= min (m, n)}, whose minimum can move out. */
  private @Nullable Relation tighterBound(@Nullable Loop loop, Relation a, Relation b) {
    Condition condition = a.condition();
    if (loop == null
        || a.left() != b.left()
        || condition != b.condition()
        || condition.isEquality()
        || !loop.isInvariant(a.right())
        || !loop.isInvariant(b.right())) {
      return null;
    }
    Opcode extreme =
        condition.holds(1, 0)
            ? (condition.isUnsigned() ? Opcode.MIN_UNSIGNED : Opcode.MIN)
            : condition.isUnsigned() ? Opcode.MAX_UNSIGNED : Opcode.MAX;
    Block before = dominators.parent(loop.header());
    return before.isTerminated()
        ? new Relation(
            condition,
            a.left(),
            context.before(before.terminator()).binary(extreme, a.right(), b.right()))
        : null;
  }

  private static void formSwitch(Context context, Block head) {
    Value subject = head.terminator().operand(0);
    List<Block> chain = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    Block block = head;
    while (isCase(block, subject, head)
        && seen.add(((Constant) block.terminator().operand(1)).value())) {
      chain.add(block);
      block = block.successor(1 - equalEdge(block));
    }
    if (chain.size() < FEWEST_CASES) {
      return;
    }
    // Each edge gets a block of its own, so that phis need no care.
    List<Builder.Arm> arms = new ArrayList<>();
    for (Block test : chain) {
      long value = ((Constant) test.terminator().operand(1)).value();
      arms.add(new Builder.Arm(value, value, context.function().splitEdge(test, equalEdge(test))));
    }
    Block otherwise = context.function().splitEdge(chain.getLast(), 1 - equalEdge(chain.getLast()));
    chain.forEach(Edges::dropAll);
    Builder builder = context.before(head.terminator());
    head.terminator().remove();
    builder.moveTo(head);
    builder.switchOn(subject, arms, otherwise);
  }

  private static boolean isCase(Block block, Value subject, Block head) {
    Instruction end = block.terminator();
    return (block == head || (block.first() == end && block.predecessorCount() == 1))
        && end.opcode() == Opcode.BRANCH
        && end.condition().isEquality()
        && end.operand(0) == subject
        && subject.mode().isInteger()
        && end.operand(1) instanceof Constant
        && end.probability() == Instruction.UNKNOWN_PROBABILITY;
  }

  private static int equalEdge(Block test) {
    return test.terminator().condition() == Condition.EQ ? 0 : 1;
  }
}
