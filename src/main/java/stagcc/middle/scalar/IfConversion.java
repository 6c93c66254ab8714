package stagcc.middle.scalar;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loops;
import stagcc.middle.analysis.Relation;
import stagcc.middle.edit.Edges;
import stagcc.middle.fold.Extremes;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/**
 * Replaces a branch around a few cheap instructions with a {@code SELECT} for each value that it
 * chooses. The early run takes only what is then no select at all: a truth value, a minimum, an
 * absolute value.
 */
public final class IfConversion {
  private static final int MOST_COST = 6;
  private static final int MOST_SELECTS = 3;

  private final Context context;
  private final boolean early;
  private final Loops loops;

  private IfConversion(Context context, boolean early) {
    this.context = context;
    this.early = early;
    loops = context.loops();
  }

  public static void early(Context context) {
    new IfConversion(context, true).convertAll();
  }

  public static void run(Context context) {
    new IfConversion(context, false).convertAll();
  }

  private void convertAll() {
    Block[] order = context.dominators().order();
    boolean changed = false;
    for (int i = order.length - 1; i >= 0; i--) {
      changed |=
          order[i].isTerminated()
              && order[i].terminator().opcode() == Opcode.BRANCH
              && convert(order[i]);
    }
    if (changed) {
      Edges.dropUnreachable(context.function());
    }
  }

  /** Whether a successor only computes and jumps on. */
  private static boolean isArm(Block block) {
    return block.predecessorCount() == 1
        && block.terminator().opcode() == Opcode.JUMP
        && !block.hasPhis();
  }

  private boolean convert(Block head) {
    Block yes = head.successor(0);
    Block no = head.successor(1);
    Block afterYes = isArm(yes) ? yes.successor(0) : yes;
    Block afterNo = isArm(no) ? no.successor(0) : no;
    Block join = afterYes == no || afterYes == afterNo ? afterYes : afterNo == yes ? yes : null;
    if (join == null) {
      return false;
    }
    int fromYes = join == yes ? head.indexInSuccessor(0) : yes.indexInSuccessor(0);
    int fromNo = join == no ? head.indexInSuccessor(1) : no.indexInSuccessor(0);
    if (!early && join != yes && join != no) {
      factor(head, yes, no, join);
    }
    int cost = (join == yes ? 0 : cost(yes)) + (join == no ? 0 : cost(no));
    Instruction branch = head.terminator();
    int selects = 0;
    boolean allSpecial = true;
    for (Instruction phi = join.firstPhi(); phi != null && cost <= MOST_COST; phi = phi.nextPhi()) {
      if (!phi.operand(fromYes).isSame(phi.operand(fromNo))) {
        boolean special =
            isSpecial(Relation.of(branch), phi.operand(fromYes), phi.operand(fromNo))
                || isSpecial(
                    Relation.of(branch).negated(), phi.operand(fromNo), phi.operand(fromYes));
        boolean constants =
            phi.operand(fromYes) instanceof Constant
                && phi.operand(fromNo) instanceof Constant
                && phi.mode().size() <= Long.BYTES;
        if (!special
            && (!(constants
                    || context.capabilities().hasCheapSelect(phi.mode(), branch.operand(0).mode()))
                || stallsLoop(branch, phi))) {
          return false;
        }
        allSpecial &= special;
        selects++;
      }
    }
    boolean predictable =
        branch.probability() != Instruction.UNKNOWN_PROBABILITY
            || branch.operand(0).mode() == Mode.F80;
    if (cost + selects > MOST_COST
        || selects > MOST_SELECTS
        || ((early || predictable) && selects > 0 && (!allSpecial || cost > 1))) {
      return false;
    }
    for (Block arm : List.of(yes, no)) {
      while (arm != join && arm.first() != arm.terminator()) {
        Objects.requireNonNull(arm.first()).moveBefore(branch);
      }
    }
    for (Instruction phi = join.firstPhi(); phi != null; phi = phi.nextPhi()) {
      if (!phi.operand(fromYes).isSame(phi.operand(fromNo))) {
        phi.setOperand(
            fromYes,
            context
                .before(branch)
                .select(
                    branch.condition(),
                    branch.operand(0),
                    branch.operand(1),
                    phi.operand(fromYes),
                    phi.operand(fromNo)));
      }
    }
    Edges.keepOnly(head, 0);
    if (no != join) {
      Edges.dropAll(no);
    }
    CfgCleanup.absorbShortSuccessors(head);
    return true;
  }

  /**
   * A test for one value seldom holds, so it is predicted well. A pointer that a loop chose by it
   * would make the next load wait for this one.
   */
  private boolean stallsLoop(Instruction branch, Instruction phi) {
    return phi.mode() == Mode.I64
        && branch.condition().isEquality()
        && branch.operand(0).opcode() == Opcode.LOAD
        && !branch.operand(1).is(0)
        && loops.of(phi.block()) != null
        && !context.favorsSize();
  }

  /**
   * Turns {@code c ? x + 0.5 : x - 0.5} into {@code x + (c ? 0.5 : -0.5)}, which needs no branch.
   */
  private void factor(Block head, Block yes, Block no, Block join) {
    Instruction a = Objects.requireNonNull(yes.first());
    Instruction b = Objects.requireNonNull(no.first());
    Instruction phi = join.firstPhi();
    Constant first = addend(a);
    Constant second = addend(b);
    if (first == null
        || second == null
        || phi == null
        || phi.nextPhi() != null
        || a.next() != yes.terminator()
        || b.next() != no.terminator()
        || a.operand(0) != b.operand(0)
        || context.settings().has(Flag.ROUNDING_MATH)) {
      return;
    }
    Instruction branch = head.terminator();
    Builder builder = context.before(branch);
    Value sum =
        builder.binary(
            Opcode.ADD,
            a.operand(0),
            builder.select(
                branch.condition(), branch.operand(0), branch.operand(1), first, second));
    context.function().bindings().removeIf(binding -> binding.value() == a || binding.value() == b);
    a.replaceWith(sum);
    b.replaceWith(sum);
  }

  private static @Nullable Constant addend(Instruction at) {
    boolean adds =
        (at.opcode() == Opcode.ADD || at.opcode() == Opcode.SUBTRACT)
            && (at.mode() == Mode.F32 || at.mode() == Mode.F64);
    return adds && at.operand(1) instanceof Constant constant && !Double.isNaN(constant.real())
        ? Constant.real(at.mode(), at.opcode() == Opcode.ADD ? constant.real() : -constant.real())
        : null;
  }

  private static boolean isSpecial(Relation test, Value x, Value y) {
    return (x.is(1) && y.is(0))
        || Extremes.of(test, x, y) != null
        || Extremes.isAbsolute(test, x, y);
  }

  private static int cost(Block arm) {
    int cost = 0;
    for (Instruction at = arm.first();
        at != null && at != arm.terminator() && cost <= MOST_COST;
        at = at.next()) {
      boolean cheap =
          Costs.canSpeculate(at)
              && !at.opcode().isDivision()
              && at.opcode() != Opcode.THREAD_ADDRESS
              && isQuiet(at);
      cost += cheap ? Costs.size(at) + (at.opcode() == Opcode.MULTIPLY ? 1 : 0) : MOST_COST + 1;
    }
    return cost;
  }

  /** Floating-point arithmetic could raise an exception flag that the program would not have. */
  private static boolean isQuiet(Instruction at) {
    return !(at.mode().lane().isFloat() || at.operand(0).mode().lane().isFloat())
        || at.opcode() == Opcode.NEGATE
        || at.opcode() == Opcode.ABS
        || at.opcode() == Opcode.BIT_CAST;
  }
}
