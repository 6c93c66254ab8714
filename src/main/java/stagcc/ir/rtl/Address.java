package stagcc.ir.rtl;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.target.Mode;

/** An addressing mode: {@code symbol + base + (index << shift) + offset}. */
public final class Address extends Rtx {
  public final @Nullable SymbolRef symbol;

  /** A register or a frame slot. */
  public final @Nullable Rtx base;

  /** If its mode is I32, it is extended as {@link #signedIndex} says. */
  public final @Nullable Reg index;

  public final boolean signedIndex;
  public final int shift;
  public final long offset;

  public Address(
      Mode mode,
      @Nullable SymbolRef symbol,
      @Nullable Rtx base,
      @Nullable Reg index,
      boolean signedIndex,
      int shift,
      long offset) {
    super(Code.ADDRESS, mode);
    this.symbol = symbol;
    this.base = base;
    this.index = index;
    this.signedIndex = signedIndex;
    this.shift = shift;
    this.offset = offset;
  }

  /** An offset from a register, a slot or a symbol. */
  public static Address at(Rtx base, long offset) {
    return base instanceof SymbolRef symbol
        ? new Address(Mode.I64, symbol, null, null, false, 0, offset)
        : new Address(Mode.I64, null, base, null, false, 0, offset);
  }

  public Address with(@Nullable Rtx newBase, @Nullable Reg newIndex) {
    return new Address(mode, symbol, newBase, newIndex, signedIndex, shift, offset);
  }

  public Address plus(long more) {
    return new Address(mode, symbol, base, index, signedIndex, shift, offset + more);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Address that
        && offset == that.offset
        && shift == that.shift
        && signedIndex == that.signedIndex
        && mode == that.mode
        && Objects.equals(base, that.base)
        && Objects.equals(index, that.index)
        && Objects.equals(symbol, that.symbol);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(offset) + 31 * (Objects.hashCode(base) + Objects.hashCode(symbol));
  }
}
