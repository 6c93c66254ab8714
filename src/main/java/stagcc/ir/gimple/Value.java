package stagcc.ir.gimple;

import org.jspecify.annotations.Nullable;
import stagcc.target.Mode;

/** An operand: the result of an instruction, a constant, or a constant address. */
public abstract sealed class Value permits Instruction, Constant, Symbol, Slot, Label {
  Opcode opcode;
  Mode mode;

  /** What stands for this in every use, once it has been replaced. There are no lists of uses. */
  @Nullable Value replacement;

  Value(Opcode opcode, Mode mode) {
    this.opcode = opcode;
    this.mode = mode;
  }

  public final Opcode opcode() {
    return opcode;
  }

  public final Mode mode() {
    return mode;
  }

  /** This value, or the one that has replaced it. Operands are always given out so. */
  public final Value current() {
    Value value = this;
    while (value.replacement != null) {
      value = value.replacement;
    }
    return value;
  }

  /** Whether two operands are one value: constants are not shared, and undefined is not zero. */
  public final boolean isSame(Value other) {
    return this == other
        || (this instanceof Constant a
            && other instanceof Constant b
            && a.mode == b.mode
            && a.value() == b.value()
            && a.high() == b.high()
            && a.isUndefined() == b.isUndefined());
  }

  /** Whether this is the scalar integer constant {@code number}. */
  public final boolean is(long number) {
    return this instanceof Constant constant && constant.value() == number && mode.isInteger();
  }
}
