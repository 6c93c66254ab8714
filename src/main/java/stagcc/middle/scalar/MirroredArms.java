package stagcc.middle.scalar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Relation;
import stagcc.middle.edit.Edges;
import stagcc.target.Mode;

/**
 * Joins two arms that do the same to different members of one struct, as a step down a search tree
 * does to {@code left} or to {@code right}. No predictor can guess that branch; choosing the
 * member's address needs none.
 */
public final class MirroredArms {
  private static final int LONGEST = 6;
  private static final int FARTHEST = 16;

  private final Block kept;
  private final Block dropped;

  /** What each value of the dropped arm is in the kept one. */
  private final Map<Value, Value> twins = new HashMap<>();

  /** The kept arm's accesses to its member. */
  private final List<Instruction> accesses = new ArrayList<>();

  /** From that member to the dropped arm's. */
  private long distance;

  private MirroredArms(Block kept, Block dropped) {
    this.kept = kept;
    this.dropped = dropped;
  }

  public static void run(Context context) {
    boolean changed = false;
    for (Block head : context.function().blocks()) {
      Instruction branch = head.terminator();
      if (branch.opcode() == Opcode.BRANCH
          && !branch.condition().isEquality()
          && branch.probability() == Instruction.UNKNOWN_PROBABILITY) {
        changed |= join(context, head, 0) || join(context, head, 1);
      }
    }
    if (changed) {
      CfgCleanup.run(context);
    }
  }

  /** The other arm follows the branch directly, or after a test that only equal keys fail. */
  private static boolean join(Context context, Block head, int side) {
    Block kept = head.successor(side);
    Block other = head.successor(1 - side);
    if (!isArm(kept) || other.predecessorCount() != 1) {
      return false;
    }
    if (isArm(other)) {
      return new MirroredArms(kept, other).merge(context, head, side);
    }
    boolean retests =
        other.first() == other.terminator()
            && other.terminator().opcode() == Opcode.BRANCH
            && List.of(head.terminator().operands())
                .containsAll(List.of(other.terminator().operands()));
    for (int i = 0; retests && i < 2; i++) {
      if (isArm(other.successor(i))
          && new MirroredArms(kept, other.successor(i)).merge(context, head, side)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isArm(Block block) {
    return block.predecessorCount() == 1
        && block.terminator().opcode() == Opcode.JUMP
        && Objects.requireNonNull(block.first()).opcode() == Opcode.LOAD;
  }

  private boolean merge(Context context, Block head, int side) {
    if (kept.successor(0) != dropped.successor(0) || !doAlike() || !endAlike()) {
      return false;
    }
    Instruction branch = head.terminator();
    context.optimized(branch, "two arms that differ in one member are joined");
    Relation keeps = Objects.requireNonNull(Relation.onEdge(head, side));
    Instruction load = accesses.getFirst();
    Builder builder = context.before(load);
    Instruction mirrored = Objects.requireNonNull(dropped.first());
    context.function().bindings().removeIf(binding -> twins.containsValue(binding.value()));
    if (twins.size() == 1
        && load.tag().owner() != 0
        && load.tag().owner() == mirrored.tag().owner()
        && mirrored.tag().offset() - load.tag().offset() == distance) {
      // Both members exist, and loading both need not wait for the comparison.
      load.replaceWith(
          builder.select(
              keeps.condition(),
              keeps.left(),
              keeps.right(),
              copy(builder, load),
              copy(builder, mirrored)));
    } else {
      Value base = load.operand(0);
      Value chosen =
          builder.select(
              keeps.condition(), keeps.left(), keeps.right(), base, builder.offset(base, distance));
      accesses.forEach(access -> access.setOperand(0, chosen));
      twins.forEach((twin, value) -> ((Instruction) value).standInFor((Instruction) twin));
    }
    Block source = dropped.predecessor(0);
    if (source == head) {
      Edges.keepOnly(head, side);
    } else {
      source.setSuccessor(dropped.indexInPredecessor(0), kept);
    }
    return true;
  }

  private static Value copy(Builder builder, Instruction load) {
    return builder.load(load.width(), load.operand(0), load.immediate(), load.tag(), load.flags());
  }

  private boolean doAlike() {
    Instruction a = Objects.requireNonNull(kept.first());
    Instruction b = Objects.requireNonNull(dropped.first());
    Value base = a.operand(0);
    distance = b.immediate() - a.immediate();
    if (a.mode() != Mode.I64 || distance == 0 || Math.abs(distance) > FARTHEST) {
      return false;
    }
    for (;
        a != kept.terminator();
        a = Objects.requireNonNull(a.next()), b = Objects.requireNonNull(b.next())) {
      boolean mirrors =
          (a.opcode() == Opcode.LOAD || a.opcode() == Opcode.STORE)
              && a.operand(0) == base
              && b.opcode() == a.opcode()
              && b.immediate() - a.immediate() == distance
              && b.width() == a.width()
              && b.mode() == a.mode()
              && a.flags() == 0
              && b.flags() == 0;
      boolean alike =
          a.isLike(b)
              && (a.opcode().isPure()
                  || a.opcode() == Opcode.LOAD
                  || a.opcode() == Opcode.STORE
                  || a.opcode() == Opcode.CALL)
              && !a.has(Instruction.RETURNS_TWICE);
      if (twins.size() == LONGEST || !(mirrors || alike)) {
        return false;
      }
      for (int i = 0; i < a.operandCount(); i++) {
        if (!corresponds(a.operand(i), b.operand(i))) {
          return false;
        }
      }
      twins.put(b, a);
      if (mirrors) {
        accesses.add(a);
      }
    }
    return b == dropped.terminator();
  }

  private boolean endAlike() {
    for (Instruction phi = kept.successor(0).firstPhi(); phi != null; phi = phi.nextPhi()) {
      if (!corresponds(
          phi.operand(kept.indexInSuccessor(0)), phi.operand(dropped.indexInSuccessor(0)))) {
        return false;
      }
    }
    return true;
  }

  private boolean corresponds(Value inKept, Value inDropped) {
    return inKept.isSame(twins.getOrDefault(inDropped, inDropped));
  }
}
