package stagcc.middle.scalar;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Uses;
import stagcc.middle.edit.Edges;
import stagcc.middle.fold.ConstantFolder;
import stagcc.target.Mode;

/**
 * Sparse conditional constant propagation (Wegman and Zadeck, 1991): assumes that no block runs and
 * that each value is constant, until shown otherwise. So it also finds what is constant around a
 * loop.
 */
public final class ConstantPropagation {
  /** The bottom of the lattice, whose top is null. */
  private static final Value VARYING = Constant.undefined(Mode.VOID);

  private final Uses uses;
  private final @Nullable Value[] values;
  private final boolean[] reached;
  private final BitSet[] liveEdges;
  private final ArrayDeque<Block> blocks = new ArrayDeque<>();
  private final ArrayDeque<Instruction> changed = new ArrayDeque<>();

  private ConstantPropagation(GimpleFunction function) {
    uses = new Uses(function);
    values = new Value[function.valueLimit()];
    reached = new boolean[function.blockLimit()];
    liveEdges = new BitSet[function.blockLimit()];
  }

  public static void run(Context context) {
    GimpleFunction function = context.function();
    if (context.loops().all().isEmpty()) {
      return;
    }
    ConstantPropagation pass = new ConstantPropagation(function);
    pass.solve(function.entry());
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Value value = pass.values[at.id()];
        if (value != null && value != VARYING) {
          at.replaceWith(value);
        }
      }
    }
    CfgCleanup.dropDeadCode(context);
  }

  private void solve(Block entry) {
    blocks.add(entry);
    while (!blocks.isEmpty() || !changed.isEmpty()) {
      if (!changed.isEmpty()) {
        Instruction value = changed.removeLast();
        for (int i = 0; i < uses.count(value); i++) {
          Instruction user = uses.user(value, i);
          if (reached[user.block().id()]) {
            visit(user);
          }
        }
      } else {
        Block block = blocks.removeFirst();
        reached[block.id()] = true;
        for (Instruction at = block.first(); at != null; at = at.next()) {
          visit(at);
        }
      }
    }
  }

  private @Nullable Value valueOf(Value operand) {
    return operand instanceof Instruction at
        ? values[at.id()]
        : operand instanceof Label ? VARYING : operand;
  }

  private void visit(Instruction at) {
    if (at.opcode().isTerminator()) {
      follow(at);
    } else if (values[at.id()] != VARYING) {
      lower(at, at.opcode() == Opcode.PHI ? meet(at) : evaluate(at));
    }
  }

  private void lower(Instruction at, @Nullable Value value) {
    Value before = values[at.id()];
    if (value != null && before != VARYING && (before == null || !before.isSame(value))) {
      values[at.id()] = before == null ? value : VARYING;
      changed.add(at);
    }
  }

  private @Nullable Value meet(Instruction phi) {
    BitSet live = liveEdges[phi.block().id()];
    for (int i = live.nextSetBit(0);
        i >= 0 && values[phi.id()] != VARYING;
        i = live.nextSetBit(i + 1)) {
      lower(phi, valueOf(phi.operand(i)));
    }
    return values[phi.id()];
  }

  private @Nullable Value evaluate(Instruction at) {
    if (!at.opcode().isPure()) {
      return VARYING;
    }
    Value first = valueOf(at.operand(0));
    Value second = valueOf(Expressions.second(at));
    if (first == null || second == null) {
      return null;
    }
    if (first == VARYING
        || second == VARYING
        || !(first instanceof Constant a && second instanceof Constant b)) {
      return VARYING;
    }
    if (at.opcode() == Opcode.SELECT) {
      Constant holds = ConstantFolder.compare(at.condition(), a, b);
      return holds == null ? VARYING : valueOf(at.operand(holds.is(1) ? 2 : 3));
    }
    return Objects.requireNonNullElse(ConstantFolder.fold(at, a, b, false), VARYING);
  }

  private void follow(Instruction end) {
    Block block = end.block();
    int taken = -1;
    if (end.opcode() == Opcode.BRANCH || end.opcode() == Opcode.SWITCH) {
      Value first = valueOf(end.operand(0));
      Value second = valueOf(Expressions.second(end));
      if (first == null || second == null) {
        return;
      }
      if (first != VARYING && second != VARYING) {
        taken = Edges.decided(end, first, second);
      }
    }
    for (int i = 0; i < block.successorCount(); i++) {
      if (taken < 0 || taken == i) {
        enter(block.successor(i), block.indexInSuccessor(i));
      }
    }
  }

  private void enter(Block block, int edge) {
    if (liveEdges[block.id()] == null) {
      liveEdges[block.id()] = new BitSet();
      blocks.add(block);
    }
    if (!liveEdges[block.id()].get(edge)) {
      liveEdges[block.id()].set(edge);
      for (Instruction phi = block.firstPhi(); phi != null; phi = phi.nextPhi()) {
        lower(phi, valueOf(phi.operand(edge)));
      }
    }
  }
}
