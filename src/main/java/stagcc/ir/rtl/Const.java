package stagcc.ir.rtl;

import org.jspecify.annotations.Nullable;
import stagcc.target.Mode;

/**
 * Up to 128 bits. An integer is kept sign-extended; floats and vectors are their bits in memory.
 */
public final class Const extends Rtx {
  /** Spreads vectors, whose halves are often alike, over a hash table. */
  private static final long MIX = 0x9e3779b97f4a7c15L;

  public final long value;
  public final long high;

  public Const(Mode mode, long value, long high) {
    super(mode.isInteger() || mode == Mode.VOID ? Code.CONST_INT : Code.CONST_BITS, mode);
    int unused = mode.isInteger() ? Long.SIZE - mode.bits() : 0;
    this.value = value << unused >> unused;
    this.high = high;
  }

  public static Const of(Mode mode, long value) {
    return new Const(mode, value, 0);
  }

  /** An integer's bits, zero-extended. */
  public long unsigned() {
    return value & (-1L >>> (Long.SIZE - mode.bits()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Const that
        && value == that.value
        && high == that.high
        && mode == that.mode;
  }

  @Override
  public int hashCode() {
    return Long.hashCode((value * MIX + high) * MIX);
  }
}
