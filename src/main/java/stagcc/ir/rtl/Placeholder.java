package stagcc.ir.rtl;

import stagcc.target.Mode;

/** In a pattern, the place of an operand. The mode is VOID if any will do. */
public final class Placeholder extends Rtx {
  public final int index;

  public Placeholder(Mode mode, int index) {
    super(Code.MATCH_OPERAND, mode);
    this.index = index;
  }

  /**
   * A pattern with its places filled in. A register or a constant takes the mode of its place, if
   * that has one.
   */
  public static Rtx fill(Rtx pattern, Rtx[] operands, Code operator) {
    if (pattern instanceof Placeholder place) {
      Rtx operand = operands[place.index];
      if (place.mode == Mode.VOID || place.mode == operand.mode) {
        return operand;
      }
      return operand instanceof Const constant
          ? new Const(place.mode, constant.value, constant.high)
          : operand instanceof Reg register ? register.as(place.mode) : operand;
    }
    if (!(pattern instanceof Operation operation)) {
      return pattern;
    }
    int arity = pattern.code.arity();
    return new Operation(
        pattern.code == Code.MATCH_OPERATOR ? operator : pattern.code,
        pattern.mode,
        arity > 0 ? fill(operation.operand(0), operands, operator) : null,
        arity > 1 ? fill(operation.operand(1), operands, operator) : null,
        arity > 2 ? fill(operation.operand(2), operands, operator) : null);
  }
}
