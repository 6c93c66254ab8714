package stagcc.back.md;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Placeholder;
import stagcc.ir.rtl.Rtx;
import stagcc.target.Mode;

/**
 * A node of a decision tree. Patterns are spelled along its edges in preorder, so those that begin
 * alike share their first tests, and one walk finds all that match.
 */
final class DecisionNode {
  static final int CODES = Code.values().length;

  /** The index of a constant that a pattern demands but has no operand for. */
  static final int UNNAMED = Matcher.MOST_OPERANDS - 1;

  private static final OperandEdge[] NO_OPERANDS = {};
  private static final OperatorEdge[] NO_OPERATORS = {};
  private static final Pattern[] NO_PATTERNS = {};

  /** Takes the next expression as an operand; with no predicate, as one already taken. */
  record OperandEdge(int index, Mode mode, @Nullable Predicate predicate, DecisionNode next) {}

  /** Goes on into the operands of the next expression. */
  record OperatorEdge(Mode mode, @Nullable Set<Code> choices, DecisionNode next) {}

  OperandEdge[] operands = NO_OPERANDS;

  /** By code; null if there are none. */
  OperatorEdge @Nullable [][] operators;

  /** The patterns that end here. */
  Pattern[] patterns = NO_PATTERNS;

  /** Adds a pattern that matches these expressions in turn. */
  void add(Pattern pattern, List<Rtx> expressions) {
    DecisionNode node = this;
    BitSet seen = new BitSet();
    for (Rtx expression : expressions) {
      node = node.follow(expression, pattern, seen);
    }
    node.patterns = append(node.patterns, pattern);
  }

  private DecisionNode follow(Rtx expression, Pattern pattern, BitSet seen) {
    if (expression instanceof Placeholder place) {
      boolean repeated = seen.get(place.index);
      seen.set(place.index);
      return operand(
          place.index, place.mode, repeated ? null : pattern.rule(place.index).predicate());
    }
    if (expression instanceof Const constant) {
      return operand(UNNAMED, constant.mode, Predicate.range(constant.value, constant.value));
    }
    DecisionNode node =
        operator(expression, expression.code == Code.MATCH_OPERATOR ? pattern.operators : null);
    for (int i = 0; i < expression.code.arity(); i++) {
      node = node.follow(((Operation) expression).operand(i), pattern, seen);
    }
    return node;
  }

  private DecisionNode operand(int index, Mode mode, @Nullable Predicate predicate) {
    for (OperandEdge edge : operands) {
      if (edge.index == index
          && edge.mode == mode
          && (edge.predicate == null
              ? predicate == null
              : predicate != null && predicate.isLike(edge.predicate))) {
        return edge.next;
      }
    }
    OperandEdge edge = new OperandEdge(index, mode, predicate, new DecisionNode());
    operands = append(operands, edge);
    return edge.next;
  }

  private DecisionNode operator(Rtx expression, @Nullable Set<Code> choices) {
    if (operators == null) {
      operators = new OperatorEdge[CODES][];
      Arrays.fill(operators, NO_OPERATORS);
    }
    Set<Code> codes = choices == null ? Set.of(expression.code) : choices;
    for (OperatorEdge edge : operators[codes.iterator().next().ordinal()]) {
      if (edge.mode == expression.mode && Objects.equals(edge.choices, choices)) {
        return edge.next;
      }
    }
    OperatorEdge edge = new OperatorEdge(expression.mode, choices, new DecisionNode());
    for (Code code : codes) {
      operators[code.ordinal()] = append(operators[code.ordinal()], edge);
    }
    return edge.next;
  }

  private static <T> T[] append(T[] array, T item) {
    T[] longer = Arrays.copyOf(array, array.length + 1);
    longer[array.length] = item;
    return longer;
  }
}
