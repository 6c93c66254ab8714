package stagcc.middle.scalar;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Effects;
import stagcc.middle.edit.Edges;
import stagcc.middle.fold.ConstantFolder;
import stagcc.middle.fold.Simplifier;
import stagcc.middle.memory.KnownMemory;

/**
 * Walks the dominator tree once. It simplifies each instruction, replaces it if an equal one
 * dominates it or if memory is known to hold its value, and drops the edges that constant
 * conditions never take.
 *
 * <p>With {@code partial}, it also removes a computation or a load that is redundant on all paths
 * into a join but one, by moving it onto that one.
 */
public final class ValueNumbering implements Simplifier.Rule {
  private static final int MOST_PREDECESSORS = 4;
  private static final int MOST_PHIS_COMPARED = 16;

  private final Context context;
  private final Dominators dominators;
  private final Expressions expressions;
  private final @Nullable KnownMemory memory;
  private final boolean partial;

  private ValueNumbering(Context context, boolean withMemory, boolean partial) {
    this.context = context;
    this.partial = partial;
    if (partial) {
      splitEdgesIntoJoins(context.function());
    }
    dominators = context.dominators();
    expressions = new Expressions(dominators, context.function().valueLimit());
    memory = withMemory ? new KnownMemory(context, partial) : null;
  }

  /** Leaves loads alone. */
  public static void scalars(Context context) {
    new ValueNumbering(context, false, false).run();
  }

  public static void full(Context context) {
    new ValueNumbering(context, true, false).run();
  }

  public static void partial(Context context) {
    new ValueNumbering(context, true, true).run();
  }

  /** Makes a place on each edge where something may be inserted. */
  private static void splitEdgesIntoJoins(GimpleFunction function) {
    for (Block block : List.copyOf(function.blocks())) {
      for (int i = 0; block.terminator().opcode() == Opcode.BRANCH && i < 2; i++) {
        int sources = block.successor(i).predecessorCount();
        if (sources > 1 && sources <= MOST_PREDECESSORS) {
          function.splitEdge(block, i);
        }
      }
    }
  }

  private void run() {
    Simplifier simplifier = new Simplifier(context);
    for (Block block : dominators.order()) {
      if (isCutOff(block)) {
        Edges.dropAll(block);
        continue;
      }
      simplifier.simplify(block, this);
      CfgCleanup.dropDeadEdges(block);
    }
    if (memory != null) {
      memory.finish();
    }
    Edges.dropUnreachable(context.function());
  }

  private boolean isCutOff(Block block) {
    for (int i = 0; i < block.predecessorCount(); i++) {
      if (!dominators.dominates(block, block.predecessor(i))) {
        return false;
      }
    }
    return block != context.function().entry();
  }

  @Override
  public @Nullable Value apply(Instruction at) {
    Opcode opcode = at.opcode();
    if (opcode == Opcode.PHI) {
      return phi(at);
    }
    if (opcode.isPure() || (opcode == Opcode.CALL && isConstCall(at))) {
      Instruction equal = expressions.find(at, at.operand(0), Expressions.second(at), at.block());
      if (equal != null) {
        equal.standInFor(at);
        return equal;
      }
      Value joined = partial && opcode.isPure() ? fromPredecessors(at) : null;
      if (joined == null) {
        expressions.add(at);
      }
      return joined;
    }
    return memory == null ? null : memory.apply(at);
  }

  private boolean isConstCall(Instruction call) {
    Effects effects = Effects.of(call, context.program());
    return !effects.reads() && effects.writesNothing() && call.signature().results().size() == 1;
  }

  private @Nullable Value phi(Instruction phi) {
    Value only = null;
    boolean same = true;
    for (int i = 0; same && i < phi.operandCount(); i++) {
      Value operand = phi.operand(i);
      if (operand != phi && !(operand instanceof Constant constant && constant.isUndefined())) {
        same = only == null || only.isSame(operand);
        only = operand;
      }
    }
    if (same && only == null) {
      return Constant.undefined(phi.mode());
    }
    if (same
        && only != null
        && (dominators.isAvailable(only, phi.block()) || Edges.onlyValue(phi) == only)
        && !comesLater(only, phi)) {
      return only;
    }
    Instruction other = phi.previous();
    for (int i = 0; other != null && i < MOST_PHIS_COMPARED; i++, other = other.previous()) {
      if (isSamePhi(phi, other)) {
        return other;
      }
    }
    return null;
  }

  /** In a cycle that has just been cut off, a phi's only operand may depend on the phi. */
  private boolean comesLater(Value value, Instruction phi) {
    return value instanceof Instruction definition
        && dominators.position(definition.block()) >= dominators.position(phi.block());
  }

  private static boolean isSamePhi(Instruction phi, Instruction other) {
    boolean same = phi.mode() == other.mode();
    for (int i = 0; same && i < phi.operandCount(); i++) {
      same =
          phi.operand(i).isSame(other.operand(i))
              || (phi.operand(i) == phi && other.operand(i) == other);
    }
    return same;
  }

  private @Nullable Value fromPredecessors(Instruction at) {
    Block block = at.block();
    int count = block.predecessorCount();
    if (count < 2
        || count > MOST_PREDECESSORS
        || !isWorthKeeping(at)
        || !Costs.canSpeculate(at)
        || dominators.isCycleHeader(block)) {
      return null;
    }
    Value[] values = new Value[count];
    int missing = -1;
    for (int i = 0; i < count; i++) {
      Value first = translate(at.operand(0), block, i);
      Value second = translate(Expressions.second(at), block, i);
      if (first == null || second == null) {
        return null;
      }
      Value found =
          first instanceof Constant a && second instanceof Constant b
              ? ConstantFolder.fold(at, a, b, false)
              : expressions.find(at, first, second, block.predecessor(i));
      if (found != null) {
        values[i] = found;
      } else if (missing >= 0 || block.predecessor(i).successorCount() > 1) {
        return null;
      } else {
        missing = i;
      }
    }
    for (Value value : values) {
      if (value instanceof Instruction found) {
        found.standInFor(at);
      }
    }
    if (missing >= 0) {
      Value[] operands = at.operands();
      for (int i = 0; i < operands.length; i++) {
        operands[i] = Objects.requireNonNull(translate(operands[i], block, missing));
      }
      Instruction copy =
          context
              .before(block.predecessor(missing).terminator())
              .emit(at.opcode(), at.mode(), operands);
      copy.copyAttributes(at);
      expressions.add(copy);
      values[missing] = copy;
    }
    return context.before(at).phi(block, at.mode(), values);
  }

  /** What an address or a comparison absorbs for free is not worth a register across the join. */
  private static boolean isWorthKeeping(Instruction at) {
    return switch (at.opcode()) {
      case ADD, SHIFT_LEFT, AND -> !at.mode().isInteger();
      case COMPARE, SELECT, TRUNCATE, SIGN_EXTEND, ZERO_EXTEND, EXPECT, CONSTANT_P, OBJECT_SIZE ->
          false;
      default -> true;
    };
  }

  /** What a value is at the end of a predecessor; null if it is computed in the block itself. */
  private static @Nullable Value translate(Value value, Block block, int predecessor) {
    return !(value instanceof Instruction at && at.block() == block)
        ? value
        : at.opcode() == Opcode.PHI ? at.operand(predecessor) : null;
  }
}
