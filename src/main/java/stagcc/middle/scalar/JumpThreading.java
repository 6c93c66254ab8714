package stagcc.middle.scalar;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Relation;
import stagcc.middle.edit.Duplicator;
import stagcc.middle.edit.Edges;
import stagcc.middle.fold.ConstantFolder;

/**
 * Where the outcome of a block's branch is known on an edge into it, gives that edge a copy of the
 * block that goes straight on. All threads are found first, on the unchanged graph, and then made.
 */
public final class JumpThreading {
  private static final int MOST_SIZE = 10;
  private static final int MOST_SIZE_FOR_SIZE = 3;
  private static final int MOST_DOMINATORS = 6;
  private static final int EVALUATION_DEPTH = 3;
  private static final int ROUNDS = 3;

  private final Context context;
  private final Dominators dominators;

  /** An edge, which keeps its index when it is redirected. */
  private record Edge(Block source, int index) {}

  private record Shortcut(Block block, int successor, List<Edge> edges) {}

  private JumpThreading(Context context) {
    this.context = context;
    dominators = context.dominators();
  }

  public static void run(Context context) {
    for (int round = 0; round < ROUNDS && new JumpThreading(context).threadAll(); round++) {
      CfgCleanup.run(context);
    }
  }

  private boolean threadAll() {
    List<Shortcut> shortcuts = new ArrayList<>();
    for (Block block : dominators.order()) {
      if (block.predecessorCount() > 1) {
        find(block, shortcuts);
      }
    }
    Duplicator duplicator = new Duplicator(context);
    for (Shortcut shortcut : shortcuts) {
      Block copy = duplicator.copy(List.of(shortcut.block)).of(shortcut.block);
      Edges.keepOnly(copy, shortcut.successor);
      for (Edge edge : shortcut.edges) {
        Edges.redirect(edge.source, edge.index, copy);
      }
    }
    if (!shortcuts.isEmpty()) {
      duplicator.repair();
    }
    return !shortcuts.isEmpty();
  }

  private void find(Block block, List<Shortcut> shortcuts) {
    Instruction end = block.terminator();
    // Copying the header of a loop would give the loop a second entry.
    if (dominators.isCycleHeader(block)) {
      return;
    }
    boolean forwards =
        end.opcode() == Opcode.JUMP
            && block.firstOrdinary() == end
            && block.hasPhis()
            && !dominators.isCycleHeader(block.successor(0));
    Block tested = forwards ? block.successor(0) : block;
    Instruction test = tested.terminator();
    if (test.opcode() != Opcode.BRANCH && test.opcode() != Opcode.SWITCH) {
      return;
    }
    Map<Integer, Shortcut> bySuccessor = null;
    for (int i = 0; i < block.predecessorCount(); i++) {
      Block source = block.predecessor(i);
      int successor = forwards ? outcomeBeyond(block, i) : outcome(block, i);
      if (successor >= 0) {
        if (bySuccessor == null && !canCopy(tested)) {
          return;
        }
        bySuccessor = bySuccessor == null ? new TreeMap<>() : bySuccessor;
        bySuccessor
            .computeIfAbsent(
                successor, key -> new Shortcut(block, forwards ? 0 : key, new ArrayList<>()))
            .edges
            .add(new Edge(source, block.indexInPredecessor(i)));
      }
    }
    if (bySuccessor != null) {
      shortcuts.addAll(bySuccessor.values());
    }
  }

  private boolean canCopy(Block block) {
    return Costs.size(block) - Costs.size(block.terminator())
            <= (context.favorsSize() ? MOST_SIZE_FOR_SIZE : MOST_SIZE)
        && Costs.canCopy(block);
  }

  /** For a block of phis alone: splitting it lets the next round thread through its successor. */
  private int outcomeBeyond(Block block, int edge) {
    Block next = block.successor(0);
    Instruction test = next.terminator();
    Value first =
        valueOn(valueOn(test.operand(0), next, block.indexInSuccessor(0), 0), block, edge, 0);
    return first instanceof Constant && Expressions.second(test) instanceof Constant bound
        ? Edges.decided(test, first, bound)
        : -1;
  }

  private int outcome(Block block, int edge) {
    Instruction end = block.terminator();
    Value first = valueOn(end.operand(0), block, edge, EVALUATION_DEPTH);
    Value second = valueOn(Expressions.second(end), block, edge, EVALUATION_DEPTH);
    int decided = Edges.decided(end, first, second);
    if (decided >= 0 || end.opcode() != Opcode.BRANCH) {
      return decided;
    }
    Relation question = new Relation(end.condition(), first, second);
    if (second.is(0)
        && end.condition().isEquality()
        && (first instanceof Slot || (first instanceof Symbol symbol && symbol.size() > 0))) {
      return end.condition() == Condition.NE ? 0 : 1;
    }
    Block source = block.predecessor(edge);
    Relation known = Relation.onEdge(source, block.indexInPredecessor(edge));
    Constant answer = known == null ? null : known.decide(question);
    Block top = dominators.parent(block);
    for (int i = 0;
        answer == null && i < MOST_DOMINATORS && (source != top || first != end.operand(0));
        i++) {
      known =
          source.predecessorCount() == 1
              ? Relation.onEdge(source.predecessor(0), source.indexInPredecessor(0))
              : null;
      answer = known == null ? null : known.decide(question);
      source = dominators.parent(source);
    }
    return answer == null ? -1 : answer.is(1) ? 0 : 1;
  }

  /**
   * What a value is when the block is entered by an edge: a constant, a phi's operand, or itself.
   */
  private static Value valueOn(Value value, Block block, int edge, int depth) {
    if (!(value instanceof Instruction at) || at.block() != block) {
      return value;
    }
    if (at.opcode() == Opcode.PHI) {
      return at.operand(edge);
    }
    if (depth > 0
        && at.opcode().isPure()
        && at.operandCount() <= 2
        && valueOn(at.operand(0), block, edge, depth - 1) instanceof Constant a
        && valueOn(Expressions.second(at), block, edge, depth - 1) instanceof Constant b) {
      return Objects.requireNonNullElse(ConstantFolder.fold(at, a, b, false), value);
    }
    return value;
  }
}
