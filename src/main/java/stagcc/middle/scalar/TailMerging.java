package stagcc.middle.scalar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Scope;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.edit.Edges;

/** Keeps one of several blocks that do the same and go on to the same place. */
public final class TailMerging {
  private static final int MOST_RIVALS = 8;
  private static final int ROUNDS = 3;

  private TailMerging() {}

  public static void run(Context context) {
    for (int round = 0;
        round < ROUNDS && context.function().blocks().size() > 2 && mergeAll(context);
        round++) {
      CfgCleanup.run(context);
    }
  }

  private static boolean mergeAll(Context context) {
    Map<Long, List<Block>> seen = new HashMap<>();
    boolean changed = false;
    Dominators dominators = context.dominators();
    for (Block block : List.copyOf(context.function().blocks())) {
      Opcode end = block.terminator().opcode();
      boolean simple =
          end == Opcode.UNREACHABLE
              || (end == Opcode.JUMP && !dominators.dominates(block, block.successor(0)))
              || (end == Opcode.RETURN && context.favorsSize());
      if (simple
          && !block.hasPhis()
          && block.predecessorCount() > 0
          && block.first() != block.terminator()
          && Costs.canCopy(block)
          && (end != Opcode.JUMP
              || !dominators.isCycleHeader(block.successor(0))
              || context.favorsSize())) {
        long key =
            (long) Likeness.hash(block) << Integer.SIZE
                | (end == Opcode.JUMP ? block.successor(0).id() : 0);
        List<Block> rivals = seen.computeIfAbsent(key, _ -> new ArrayList<>());
        Block twin =
            rivals.reversed().stream()
                .limit(MOST_RIVALS)
                .filter(rival -> areTwins(rival, block))
                .findFirst()
                .orElse(null);
        if (twin == null) {
          rivals.add(block);
        } else {
          merge(context, twin, block);
          changed = true;
        }
      }
    }
    return changed;
  }

  private static boolean areTwins(Block kept, Block other) {
    Likeness likeness = new Likeness();
    if (!likeness.pair(kept, other) || !likeness.sameOperands(kept, other)) {
      return false;
    }
    for (Instruction phi = kept.successorCount() == 0 ? null : kept.successor(0).firstPhi();
        phi != null;
        phi = phi.nextPhi()) {
      if (!likeness.same(
          phi.operand(kept.indexInSuccessor(0)), phi.operand(other.indexInSuccessor(0)))) {
        return false;
      }
    }
    return true;
  }

  /** The other block is left empty, as a jump to the one that stays. */
  private static void merge(Context context, Block kept, Block other) {
    Likeness.standIn(kept, other);
    // Neither's inner scope describes both paths, so a debugger must not show its variables.
    Instruction twin = other.first();
    for (Instruction at = kept.first(); at != null && twin != null; at = at.next()) {
      Scope common = at.scope().commonAncestor(twin.scope());
      at.setPlace(at.scope().seenFrom(common, at.location()), common);
      twin = twin.next();
    }
    context
        .function()
        .bindings()
        .removeIf(
            binding ->
                binding.value() instanceof Instruction value
                    && (!value.isPlaced() || value.block() == kept));
    Edges.dropAll(other);
    while (other.first() != other.terminator()) {
      Objects.requireNonNull(other.first()).remove();
    }
    other.terminator().become(Opcode.JUMP);
    other.addSuccessor(kept);
  }
}
