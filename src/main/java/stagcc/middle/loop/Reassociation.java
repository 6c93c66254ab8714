package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Uses;
import stagcc.target.Mode;

/**
 * Regroups chains of one associative integer operation inside loops. Invariant operands come
 * together, so that they can leave the loop, and what the previous iteration has only just produced
 * comes last, so that iterations overlap. In a long block, such as the rounds of a hash, what takes
 * the most steps to compute comes last.
 */
public final class Reassociation {
  private static final int MOST_LEAVES = 32;
  private static final int LONG_BLOCK = 200;

  private final Context context;
  private final Uses uses;

  /** Null in a long block. */
  private final @Nullable Loop loop;

  /** How late each value is ready; absent if it waits for no earlier iteration. */
  private final Map<Value, Integer> delays = new HashMap<>();

  private final Map<Value, Integer> positions = new HashMap<>();

  private Reassociation(Context context, Uses uses, @Nullable Loop loop) {
    this.context = context;
    this.uses = uses;
    this.loop = loop;
  }

  public static void run(Context context) {
    if (context.favorsSize()) {
      return;
    }
    List<Loop> loops =
        context.hadLoops()
            ? LoopForm.simpleLoops(context).stream().filter(Loop::isInnermost).toList()
            : List.of();
    List<Block> longBlocks = new ArrayList<>();
    for (Block block : context.function().blocks()) {
      if (Costs.size(block) >= LONG_BLOCK
          && loops.stream().noneMatch(loop -> loop.contains(block))) {
        longBlocks.add(block);
      }
    }
    if (loops.isEmpty() && longBlocks.isEmpty()) {
      return;
    }
    Uses uses = new Uses(context.function());
    loops.forEach(loop -> loop.blocks().forEach(new Reassociation(context, uses, loop)::regroupIn));
    longBlocks.forEach(block -> new Reassociation(context, uses, null).regroupIn(block));
  }

  private void regroupIn(Block block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      positions.put(at, positions.size());
      if (at.opcode() != Opcode.PHI || loop == null || block != loop.header()) {
        noteDelay(at);
        if (isAssociative(at) && !isInner(at)) {
          regroup(at);
        }
      } else if (Evolutions.constantStep(loop, at) == 0) {
        // A value that only passes from phi to phi was ready an iteration ago.
        delays.put(
            at,
            loop.next(at) instanceof Instruction next
                    && next.opcode() == Opcode.PHI
                    && next.block() == block
                ? 1
                : 2);
      }
    }
  }

  private void noteDelay(Instruction at) {
    int delay = 0;
    for (int i = 0; i < at.operandCount(); i++) {
      delay = Math.max(delay, delays.getOrDefault(at.operand(i), 0));
    }
    if (delay > 0 || loop == null) {
      delays.put(
          at, delay + (at.opcode() == Opcode.LOAD || at.opcode() == Opcode.MULTIPLY ? 2 : 0) + 1);
    }
  }

  /** Sums of 64 bits are mostly addresses, whose shape is already chosen. */
  private boolean isAssociative(Instruction at) {
    return at.mode().isInteger()
        && switch (at.opcode()) {
          case ADD -> at.mode() == Mode.I32 || !feedsAddress(at);
          case AND, OR, XOR, MIN, MAX, MIN_UNSIGNED, MAX_UNSIGNED -> true;
          default -> false;
        };
  }

  private boolean feedsAddress(Instruction at) {
    for (int i = 0; i < uses.count(at); i++) {
      Instruction user = uses.user(at, i);
      if (user.opcode() == Opcode.LOAD
          || (user.opcode() == Opcode.STORE && user.operand(0) == at)) {
        return true;
      }
    }
    return false;
  }

  private boolean isInner(Instruction at) {
    Instruction user = uses.count(at) == 1 ? uses.user(at, 0) : null;
    return user != null
        && user.opcode() == at.opcode()
        && user.isPlaced()
        && at.isPlaced()
        && user.block() == at.block();
  }

  private void gather(Instruction node, List<Value> leaves) {
    for (int i = 0; i < 2; i++) {
      if (node.operand(i) instanceof Instruction inner
          && inner.opcode() == node.opcode()
          && isInner(inner)
          && leaves.size() <= MOST_LEAVES) {
        gather(inner, leaves);
      } else {
        leaves.add(node.operand(i));
      }
    }
  }

  private int rank(Value value) {
    return value instanceof Constant
        ? -1
        : loop != null && loop.isInvariant(value) ? -2 : delays.getOrDefault(value, 0);
  }

  private void regroup(Instruction root) {
    List<Value> leaves = new ArrayList<>();
    gather(root, leaves);
    List<Value> sorted = new ArrayList<>(leaves);
    sorted.sort(Comparator.comparingInt(this::rank));
    if (leaves.size() <= 2 || leaves.size() > MOST_LEAVES || sorted.equals(leaves)) {
      return;
    }
    Value total = sorted.getFirst();
    Instruction latest = null;

    for (int i = 0; i < sorted.size(); i++) {
      Value leaf = sorted.get(i);
      if (leaf instanceof Instruction made
          && made.block() == root.block()
          && made.opcode() != Opcode.PHI
          && (latest == null || position(made) > position(latest))) {
        latest = made;
      }
      if (i == sorted.size() - 1) {
        root.become(root.opcode(), total, leaf);
        noteDelay(root);
      } else if (i > 0) {
        // Each step goes where its operands are ready, so that they do not all wait in registers.
        Instruction step =
            context
                .before(loop == null ? root : placeAfter(latest, total, root))
                .binary(root.opcode(), total, leaf);
        positions.put(step, latest == null ? -1 : position(latest));
        noteDelay(step);
        total = step;
      }
    }
  }

  private int position(Value value) {
    return positions.getOrDefault(value, 0);
  }

  private Instruction placeAfter(@Nullable Instruction latest, Value total, Instruction root) {
    Instruction last =
        total instanceof Instruction step
                && step.block() == root.block()
                && (latest == null || position(step) >= position(latest))
            ? step
            : latest;
    return last == null ? root.block().firstOrdinary() : last.nextOrdinary();
  }
}
