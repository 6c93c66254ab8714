package stagcc.middle.edit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.target.Mode;

/**
 * Finds the definition of a variable that reaches a block, and makes the phis that this needs.
 *
 * <p>Phis belong on the iterated dominance frontier of the definitions (Cytron and others, 1991).
 * Here that frontier is only marked; a phi is made when a question, climbing the dominator tree,
 * reaches a marked block. So no dead phi is ever made, and no liveness is needed.
 *
 * <p>In a graph like a ladder, the frontiers can be as large as the function for every variable.
 * Past a budget, each join that a question reaches gets a phi, which goes again if it is trivial
 * (Braun and others, 2013). That takes time in proportion to the variable's life.
 *
 * <p>One updater serves many variables in turn, while the graph stays as it is: {@link #begin},
 * then every {@link #define}, then the questions.
 */
public final class SsaUpdater {
  private static final int FIRST_CAPACITY = 16;
  private static final int BASE_BUDGET = 100;
  private static final int LINKS_PER_DEFINITION = 16;
  private static final int LINKS_PER_BLOCK = 16;

  private final GimpleFunction function;
  private final Dominators dominators;
  private final int[] frontierHead;
  private int[] frontierNext = new int[FIRST_CAPACITY];
  private Block[] frontierBlock = new Block[FIRST_CAPACITY];

  // An entry of these arrays holds for the current variable if its stamp is current.
  private final int[] joinStamp;
  private final int[] endStamp;
  private final int[] startStamp;
  private final Value[] atEnd;
  private final Value[] atStart;

  /** The blocks that define the variable, and then its joins. */
  private final List<Block> marked = new ArrayList<>();

  private final boolean hasFrontiers;
  private boolean isAsked;
  private boolean knowsJoins;

  /** The steps taken up the tree since the marked blocks were last searched. */
  private int climbed;

  private int stamp;
  private Mode mode = Mode.VOID;
  private @Nullable Slot variable;

  public SsaUpdater(Context context) {
    function = context.function();
    dominators = context.dominators();
    int limit = function.blockLimit();
    frontierHead = new int[limit];
    joinStamp = new int[limit];
    endStamp = new int[limit];
    startStamp = new int[limit];
    atEnd = new Value[limit];
    atStart = new Value[limit];
    hasFrontiers = computeFrontiers();
  }

  /** By Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001). */
  private boolean computeFrontiers() {
    int count = 1;
    for (Block join : dominators.order()) {
      if (count > LINKS_PER_BLOCK * (BASE_BUDGET + frontierHead.length)) {
        return false;
      }
      Block top = dominators.parent(join);
      for (int i = 0; join.predecessorCount() > 1 && i < join.predecessorCount(); i++) {
        Block runner = join.predecessor(i);
        while (runner != top
            && dominators.isReachable(runner)
            && frontierBlock[frontierHead[runner.id()]] != join) {
          if (count == frontierNext.length) {
            frontierNext = Arrays.copyOf(frontierNext, 2 * count);
            frontierBlock = Arrays.copyOf(frontierBlock, 2 * count);
          }
          frontierBlock[count] = join;
          frontierNext[count] = frontierHead[runner.id()];
          frontierHead[runner.id()] = count++;
          runner = dominators.parent(runner);
        }
      }
    }
    return true;
  }

  /** Starts on a variable; {@code name} names its phis. */
  public void begin(Mode variableMode, @Nullable Slot name) {
    stamp++;
    mode = variableMode;
    variable = name;
    marked.clear();
    isAsked = false;
    climbed = 0;
  }

  /** Says that the variable is {@code value} at the end of a block. A later call overrides. */
  public void define(Block block, Value value) {
    if (endStamp[block.id()] != stamp) {
      endStamp[block.id()] = stamp;
      marked.add(block);
    }
    atEnd[block.id()] = value;
  }

  public Value valueAtEnd(Block block) {
    return endStamp[block.id()] == stamp ? atEnd[block.id()].current() : valueAtStart(block);
  }

  public Value valueAtStart(Block block) {
    int id = block.id();
    if (startStamp[id] != stamp) {
      if (!isAsked) {
        isAsked = true;
        knowsJoins = hasFrontiers && markJoins();
      }
      if (block == function.entry() || !dominators.isReachable(block)) {
        atStart[id] = Constant.undefined(mode);
      } else if (knowsJoins ? joinStamp[id] == stamp : block.predecessorCount() > 1) {
        makePhi(block);
      } else {
        atStart[id] = valueAtEnd(above(block));
      }
      startStamp[id] = stamp;
    }
    return atStart[id].current();
  }

  /** A dominator at whose end the variable is as at the start of a block that needs no phi. */
  private Block above(Block block) {
    if (!knowsJoins || ++climbed < FIRST_CAPACITY + marked.size()) {
      return dominators.parent(block);
    }
    climbed = 0;
    Block nearest = function.entry();
    for (Block candidate : marked) {
      if (candidate != block
          && dominators.dominates(candidate, block)
          && dominators.dominates(nearest, candidate)) {
        nearest = candidate;
      }
    }
    return nearest;
  }

  private void makePhi(Block block) {
    Instruction first = Objects.requireNonNull(block.first());
    Instruction phi =
        function.newInstruction(
            Opcode.PHI, mode, new Value[block.predecessorCount()], first.location(), first.scope());
    phi.setVariable(variable);
    block.insert(phi, first);
    atStart[block.id()] = phi;
    startStamp[block.id()] = stamp;
    for (int i = 0; i < phi.operandCount(); i++) {
      phi.setOperand(i, valueAtEnd(block.predecessor(i)));
    }
    Value only = knowsJoins ? null : Edges.onlyValue(phi);
    if (only != null) {
      phi.replaceWith(only);
    }
  }

  /** Marks the iterated frontier of the definitions, unless that is too much work. */
  private boolean markJoins() {
    int budget = BASE_BUDGET + LINKS_PER_DEFINITION * marked.size();
    for (int i = 0; i < marked.size() && budget >= 0; i++) {
      for (int link = frontierHead[marked.get(i).id()]; link != 0; link = frontierNext[link]) {
        Block join = frontierBlock[link];
        budget--;
        if (joinStamp[join.id()] != stamp) {
          joinStamp[join.id()] = stamp;
          marked.add(join);
        }
      }
    }
    return budget >= 0;
  }
}
