package stagcc.back.md;

import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.Rtx;
import stagcc.target.Mode;

/**
 * Finds the cheapest pattern for an instruction, by one walk through a decision tree. Where a
 * pattern goes deeper than the instruction, the walk looks through a register to the expression
 * that defines it: this is how instructions combine. A match is credited with each instruction that
 * it absorbs, and charged for each that it leaves to be computed into a register. It serves one
 * thread.
 */
public final class Matcher {
  public static final int MOST_OPERANDS = 10;

  /** The cost of what cannot be done. */
  public static final int IMPOSSIBLE = Integer.MAX_VALUE / 2;

  /** A load that is part of another instruction is not quite free. */
  private static final int MEMORY_COST = 2;

  private static final int MOST_PENDING = 16;

  /** What the matcher needs to know of the code around an instruction. */
  public interface Context {
    /** The expression that may take a register's place, so that its instruction can go. */
    default @Nullable Rtx definition(Reg register) {
      return null;
    }

    /** The cost of an expression as an addressing mode, or {@link #IMPOSSIBLE}. */
    default int addressCost(Rtx expression) {
      return expression.code == Code.ADDRESS ? 0 : IMPOSSIBLE;
    }

    /** The cost of overwriting a register: a copy, if it is needed later. */
    default int tieCost(Reg register) {
      return 0;
    }

    /** Whether a pattern with these operands may be used here. */
    boolean permits(Pattern pattern, Rtx[] operands);
  }

  /** How hard to look. */
  public enum Effort {
    /** Operands must fit as they are, since registers have been allocated. */
    EXACT,
    QUICK,
    /** Also try the operands of commutative operators in the other order. */
    THOROUGH
  }

  private final Description description;
  private final Facts facts;
  private final Context context;
  private final Effort effort;

  /** The expressions that are still to be matched; the next is on top. */
  private final Rtx[] pending = new Rtx[MOST_PENDING];

  private final Rtx[] bound = new Rtx[MOST_OPERANDS];
  private final Rtx[] best = new Rtx[MOST_OPERANDS];
  private Code operator = Code.UNDEFINED;
  private Code bestOperator = Code.UNDEFINED;
  private @Nullable Pattern bestPattern;
  private int bestCost;

  /** The root while a register's source is matched. It cannot be left to another instruction. */
  private @Nullable DecisionNode sourceRoot;

  public Matcher(Description description, Facts facts, Context context, Effort effort) {
    this.description = description;
    this.facts = facts;
    this.context = context;
    this.effort = effort;
  }

  /** The best instruction or expansion for a body; its operands are then in {@link #operands}. */
  public @Nullable Pattern match(Rtx body) {
    if (body.code == Code.SET && ((Operation) body).first() instanceof Reg destination) {
      bound[0] = destination;
      pending[0] = ((Operation) body).second();
      DecisionNode root = description.registerSets[destination.mode.ordinal()];
      sourceRoot = root;
      return search(root, 1);
    }
    pending[0] = body;
    sourceRoot = null;
    return search(description.others, 1);
  }

  /** A peephole for the first {@code count} bodies. */
  public @Nullable Pattern matchPeephole(Rtx[] bodies, int count) {
    for (int i = 0; i < count; i++) {
      pending[count - 1 - i] = bodies[i];
    }
    sourceRoot = null;
    return search(description.peepholes[count - 1], count);
  }

  /** The operands of the last match, until the next. Those of its scratches are meaningless. */
  public Rtx[] operands() {
    return best;
  }

  public Code operator() {
    return bestOperator;
  }

  private @Nullable Pattern search(DecisionNode root, int count) {
    bestPattern = null;
    bestCost = IMPOSSIBLE;
    walk(root, count, 0, false);
    return bestPattern;
  }

  private void walk(DecisionNode node, int top, int cost, boolean hasMemory) {
    if (top == 0) {
      accept(node, cost);
      return;
    }
    Rtx next = pending[top - 1];
    Rtx definition =
        next instanceof Reg register && node != sourceRoot ? context.definition(register) : null;
    for (DecisionNode.OperandEdge edge : node.operands) {
      if (edge.mode() == next.mode || edge.mode() == Mode.VOID) {
        bind(edge, next, definition, node == sourceRoot, top - 1, cost, hasMemory);
      }
    }
    Rtx expression = definition == null ? next : definition;
    if (node.operators != null && expression instanceof Operation operation) {
      int total = definition == null ? cost : cost - Pattern.UNIT_COST;
      descend(
          node.operators[operation.code.ordinal()],
          operation,
          operation.code,
          false,
          top - 1,
          total,
          hasMemory);
      Code swapped = operation.code.swapped(operation.mode);
      if (swapped != null && isWorthSwapping(operation)) {
        descend(
            node.operators[swapped.ordinal()], operation, swapped, true, top - 1, total, hasMemory);
      }
    }
    pending[top - 1] = next;
  }

  /** A CPU may have a floating-point comparison in only one direction. */
  private boolean isWorthSwapping(Operation operation) {
    return (operation.code.isComparison() && !operation.first().mode.isInteger())
        || (effort != Effort.QUICK && operation.second().code != Code.CONST_INT);
  }

  private void descend(
      DecisionNode.OperatorEdge[] edges,
      Operation operation,
      Code code,
      boolean swap,
      int top,
      int cost,
      boolean hasMemory) {
    int arity = code.arity();
    for (DecisionNode.OperatorEdge edge : edges) {
      if (edge.mode() == operation.mode || edge.mode() == Mode.VOID) {
        for (int i = 0; i < arity; i++) {
          pending[top + (swap ? i : arity - 1 - i)] = operation.operand(i);
        }
        if (edge.choices() != null) {
          operator = code;
        }
        walk(edge.next(), top + arity, cost, hasMemory);
      }
    }
  }

  private void bind(
      DecisionNode.OperandEdge edge,
      Rtx next,
      @Nullable Rtx definition,
      boolean isSource,
      int top,
      int cost,
      boolean hasMemory) {
    Predicate predicate = edge.predicate();
    if (predicate == null) {
      Rtx earlier = bound[edge.index()];
      if (next instanceof Reg one && earlier instanceof Reg other
          ? one.number == other.number
          : next.equals(earlier)) {
        walk(edge.next(), top, cost, hasMemory);
      } else if (earlier.equals(definition)) {
        walk(edge.next(), top, cost - Pattern.UNIT_COST, hasMemory);
      }
      return;
    }
    Rtx operand = next;
    int extra = 0;
    if (!hasMemory
        && definition != null
        && definition.code == Code.MEM
        && predicate.allows(Predicate.MEMORY)) {
      operand = definition;
      extra = MEMORY_COST - Pattern.UNIT_COST;
      hasMemory = true;
    } else if (next.code == Code.REG) {
      extra = predicate.allows(Predicate.REGISTER) ? 0 : IMPOSSIBLE;
    } else if (next instanceof Const constant && predicate.accepts(constant, facts)) {
      extra = 0;
    } else if (isMemoryFor(predicate, next, hasMemory)) {
      extra = MEMORY_COST;
      hasMemory = true;
    } else if (predicate.allows(Predicate.ADDRESS)) {
      extra = context.addressCost(next);
    } else if (next.code != Code.SYMBOL_REF || !predicate.allows(Predicate.SYMBOL)) {

      boolean computable =
          predicate.allows(Predicate.REGISTER) && !isSource && effort != Effort.EXACT;
      extra = computable ? Pattern.UNIT_COST * Math.max(1, size(next)) : IMPOSSIBLE;
    }
    if (extra < IMPOSSIBLE) {
      bound[edge.index()] = operand;
      walk(edge.next(), top, cost + extra, hasMemory);
    }
  }

  private boolean isMemoryFor(Predicate predicate, Rtx operand, boolean hasMemory) {
    if (effort == Effort.EXACT) {
      return operand.code == Code.MEM && predicate.allows(Predicate.MEMORY);
    }
    return !hasMemory
        && (operand.code == Code.MEM
            ? predicate.allows(Predicate.MEMORY)
            : operand.code == Code.CONST_BITS && predicate.allows(Predicate.POOL));
  }

  private static int size(Rtx expression) {
    int size = 0;
    if (expression instanceof Operation operation) {
      for (int i = 0; operation.code != Code.MEM && i < operation.code.arity(); i++) {
        size += size(operation.operand(i));
      }
      size++;
    }
    return size;
  }

  private void accept(DecisionNode node, int cost) {
    for (Pattern pattern : node.patterns) {
      int total = cost + pattern.cost;
      if (pattern.tiedInput != OperandRule.NONE
          && bound[pattern.tiedInput] instanceof Reg register) {
        total += context.tieCost(register);
      }
      if (total < bestCost && holds(pattern) && context.permits(pattern, bound)) {
        bestCost = total;
        bestPattern = pattern;
        bestOperator = pattern.operators.isEmpty() ? Code.UNDEFINED : operator;
        System.arraycopy(bound, 0, best, 0, pattern.rules.length);
      }
    }
  }

  private boolean holds(Pattern pattern) {
    for (int i = 0; i < pattern.conditions.size(); i++) {
      if (!facts.holds(pattern.conditions.get(i), bound)) {
        return false;
      }
    }
    return true;
  }
}
