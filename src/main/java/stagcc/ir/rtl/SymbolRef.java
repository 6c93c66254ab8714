package stagcc.ir.rtl;

import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Symbol;
import stagcc.target.Mode;

/** The address of a symbol or a label. */
public final class SymbolRef extends Rtx {
  /** What may be assumed of a symbol. */
  public enum Kind {
    /** It is in the image being linked. */
    LOCAL,
    /** As {@link #LOCAL}, and its contents never change. */
    CONSTANT,
    /** It may be in another image: only a call or the global offset table reaches it. */
    PREEMPTIBLE
  }

  public final Symbol symbol;
  public final Kind kind;
  public final int alignment;

  public SymbolRef(Symbol symbol, Kind kind, int alignment) {
    super(Code.SYMBOL_REF, Mode.I64);
    this.symbol = symbol;
    this.kind = kind;
    this.alignment = alignment;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SymbolRef that && symbol.equals(that.symbol);
  }

  @Override
  public int hashCode() {
    return symbol.hashCode();
  }
}
