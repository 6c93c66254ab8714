package stagcc.ir.generic;

/**
 * The operator of a binary expression or of a compound assignment. Unless one says otherwise, both
 * operands have the type of the result, and vectors are worked lane by lane.
 */
public enum Operator {
  // With a complex result, one operand of these four may be real, of the type of a part.
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),

  REMAINDER("%"),
  /** A signed division that is known to leave no remainder. */
  EXACT_DIVIDE("/[ex]"),
  AND("&"),
  OR("|"),
  XOR("^"),

  // The count is any integer; for a vector, it is an integer or a vector of the same shape.
  SHIFT_LEFT("<<"),
  SHIFT_RIGHT(">>"),

  /** A pointer plus a {@code long} number of bytes. */
  POINTER_ADD("+"),
  /** The {@code long} number of bytes between two pointers. */
  POINTER_DIFFERENCE("-"),

  // The operands have the same type, or both are pointers. The result is an int, 0 or 1; for
  // vectors, a vector of signed integers of the lanes' size, each 0 or -1.
  EQUAL("=="),
  NOT_EQUAL("!="),
  LESS("<"),
  LESS_EQUAL("<="),
  GREATER(">"),
  GREATER_EQUAL(">="),

  // The operands are conditions, and the second may be skipped. The result is an int, 0 or 1.
  AND_THEN("&&"),
  OR_ELSE("||");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  public boolean isComparison() {
    return compareTo(EQUAL) >= 0 && compareTo(GREATER_EQUAL) <= 0;
  }

  public boolean isShift() {
    return this == SHIFT_LEFT || this == SHIFT_RIGHT;
  }

  public boolean isLogical() {
    return this == AND_THEN || this == OR_ELSE;
  }
}
