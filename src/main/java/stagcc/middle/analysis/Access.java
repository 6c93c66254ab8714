package stagcc.middle.analysis;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/**
 * Bytes in memory.
 *
 * @param width VOID unless they are read or written as one value
 * @param origin as {@link Origins} gives it
 */
public record Access(
    Value base, long offset, long size, Mode width, AliasTag tag, @Nullable Value origin) {
  /** The size of a block of unknown length. */
  public static final long UNBOUNDED = 1L << 48;

  /** Whether a load or a store, whose address is this base, shares a byte with this. */
  public boolean meets(Instruction at) {
    return at.immediate() < offset + size && offset < at.immediate() + at.width().size();
  }

  public boolean covers(Access other) {
    return base.isSame(other.base)
        && size != UNBOUNDED
        && offset <= other.offset
        && other.offset + other.size <= offset + size;
  }

  /**
   * If these bytes are in a variable's slot, which will now be out of date at times, it is
   * optimized out.
   */
  public void hideFromDebugger() {
    if (origin instanceof Slot slot) {
      slot.setDeclaration(null);
    }
  }
}
