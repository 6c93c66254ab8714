package stagcc.front.sema;

import java.util.function.BinaryOperator;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;

/** Folds arithmetic on complex constants, by the textbook formulas. */
final class ComplexConstants {
  private ComplexConstants() {}

  static Expr fold(Nodes nodes, Type type, Operator operator, Expr left, Expr right, int location) {
    if (!Nodes.isConstant(left) || !Nodes.isConstant(right)) {
      return new Expr.Binary(type, operator, left, right, location);
    }
    Expr a = part(nodes, left, false);
    Expr b = part(nodes, left, true);
    Expr c = part(nodes, right, false);
    Expr d = part(nodes, right, true);
    BinaryOperator<Expr> same = (x, y) -> nodes.binary(operator, x, y);
    BinaryOperator<Expr> times = (x, y) -> nodes.binary(Operator.MULTIPLY, x, y);
    BinaryOperator<Expr> plus = (x, y) -> nodes.binary(Operator.ADD, x, y);
    BinaryOperator<Expr> minus = (x, y) -> nodes.binary(Operator.SUBTRACT, x, y);
    if (operator.isComparison()) {
      return nodes.binary(
          operator == Operator.EQUAL ? Operator.AND_THEN : Operator.OR_ELSE,
          same.apply(a, c),
          same.apply(b, d));
    }
    // A real operand has no imaginary part at all, not even a zero that could change a sign (C23
    // G.5).
    boolean additive = operator == Operator.ADD || operator == Operator.SUBTRACT;
    if (!right.type().isComplex()) {
      return nodes.complex(same.apply(a, c), additive ? b : same.apply(b, c));
    }
    if (!left.type().isComplex() && operator != Operator.DIVIDE) {
      return nodes.complex(
          same.apply(a, c),
          operator == Operator.ADD
              ? d
              : additive ? nodes.unary(Expr.Unary.Kind.NEGATE, d, location) : same.apply(a, d));
    }
    if (additive) {
      return nodes.complex(same.apply(a, c), same.apply(b, d));
    }
    if (operator == Operator.MULTIPLY) {
      return nodes.complex(
          minus.apply(times.apply(a, c), times.apply(b, d)),
          plus.apply(times.apply(a, d), times.apply(b, c)));
    }
    Expr norm = plus.apply(times.apply(c, c), times.apply(d, d));
    return nodes.complex(
        same.apply(plus.apply(times.apply(a, c), times.apply(b, d)), norm),
        same.apply(minus.apply(times.apply(b, c), times.apply(a, d)), norm));
  }

  private static Expr part(Nodes nodes, Expr value, boolean imaginary) {
    return value.type().isComplex()
        ? nodes.part(value, imaginary, value.location())
        : imaginary ? nodes.constant(value.type(), 0, value.location()) : value;
  }
}
