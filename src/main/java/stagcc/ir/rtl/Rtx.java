package stagcc.ir.rtl;

import org.jspecify.annotations.Nullable;
import stagcc.target.Mode;

/** An RTL expression. Expressions do not change, and equal ones mean the same. */
public abstract sealed class Rtx
    permits Reg, Const, SymbolRef, FrameSlot, Address, Operation, Placeholder {
  public final Code code;
  public final Mode mode;

  Rtx(Code code, Mode mode) {
    this.code = code;
    this.mode = mode;
  }

  /** Whether this is the integer {@code value}. */
  public final boolean is(long value) {
    return code == Code.CONST_INT && ((Const) this).value == value;
  }

  /** The address of a selected memory operand, or a selected address itself; otherwise null. */
  public final @Nullable Address address() {
    Rtx inner = code == Code.MEM ? ((Operation) this).first() : this;
    return inner instanceof Address address ? address : null;
  }

  @Override
  public final String toString() {
    return RtlPrinter.print(this);
  }
}
