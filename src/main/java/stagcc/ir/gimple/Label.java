package stagcc.ir.gimple;

import org.jspecify.annotations.Nullable;
import stagcc.target.Mode;

/** A place that a computed {@code goto} can reach; as an operand or in data, its address. */
public final class Label extends Value {
  private final Symbol function;
  private final int number;
  @Nullable Block block;
  boolean inData;

  Label(Symbol function, int number) {
    super(Opcode.LABEL, Mode.I64);
    this.function = function;
    this.number = number;
  }

  public Symbol function() {
    return function;
  }

  /** Its index in {@link GimpleFunction#labels}. */
  public int number() {
    return number;
  }

  /** Whether static data holds its address, which a copy of the function would not share. */
  public boolean isInData() {
    return inData;
  }

  /** Null if nothing can jump there: any address in the function then serves. */
  public @Nullable Block block() {
    return block;
  }
}
