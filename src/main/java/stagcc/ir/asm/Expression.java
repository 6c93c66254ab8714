package stagcc.ir.asm;

/**
 * A number that may be known only after layout or linking. As an operand it is an immediate, or the
 * target of a branch.
 */
public sealed interface Expression extends Operand {
  Constant ZERO = new Constant(0);

  /** A number. */
  record Constant(long value) implements Expression {}

  /** A symbol plus an offset. */
  record Reference(Symbol symbol, long addend, Modifier modifier) implements Expression {}

  /** Arithmetic. */
  record Binary(Operator operator, Expression left, Expression right) implements Expression {}

  /** The binary operators. A comparison gives -1 for true, as in GNU as. */
  enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>"),
    AND("&"),
    OR("|"),
    XOR("^"),
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS("<"),
    LESS_EQUAL("<="),
    GREATER(">"),
    GREATER_EQUAL(">="),
    LOGICAL_AND("&&"),
    LOGICAL_OR("||");

    private final String spelling;

    Operator(String spelling) {
      this.spelling = spelling;
    }

    public String spelling() {
      return spelling;
    }

    /** The result; throws {@link ArithmeticException} on a division by zero. */
    public long apply(long left, long right) {
      return switch (this) {
        case ADD -> left + right;
        case SUBTRACT -> left - right;
        case MULTIPLY -> left * right;
        case DIVIDE -> left / right;
        case REMAINDER -> left % right;
        case SHIFT_LEFT -> right < 0 || right >= Long.SIZE ? 0 : left << right;
        case SHIFT_RIGHT -> right < 0 || right >= Long.SIZE ? 0 : left >>> right;
        case AND -> left & right;
        case OR -> left | right;
        case XOR -> left ^ right;
        case EQUAL -> left == right ? -1 : 0;
        case NOT_EQUAL -> left != right ? -1 : 0;
        case LESS -> left < right ? -1 : 0;
        case LESS_EQUAL -> left <= right ? -1 : 0;
        case GREATER -> left > right ? -1 : 0;
        case GREATER_EQUAL -> left >= right ? -1 : 0;
        case LOGICAL_AND -> left != 0 && right != 0 ? 1 : 0;
        case LOGICAL_OR -> left != 0 || right != 0 ? 1 : 0;
      };
    }
  }

  static Constant of(long value) {
    return new Constant(value);
  }

  static Expression difference(Symbol end, Symbol start) {
    return new Binary(Operator.SUBTRACT, end.reference(), start.reference());
  }
}
