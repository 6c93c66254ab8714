package stagcc.ir.rtl;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Slot;
import stagcc.target.Mode;

/** The address of some space in the frame, which is placed after register allocation. */
public final class FrameSlot extends Rtx {
  /** What a slot is for. Slots are placed in this order, downwards from the return address. */
  public enum Kind {
    /** The caller's arguments on the stack. */
    INCOMING,
    /** The stack protector's canary. */
    GUARD,
    ARRAY,
    LOCAL,
    SPILL
  }

  public final Kind kind;
  public final String name;
  public final long size;
  public final int alignment;

  /** From the canonical frame address: the stack pointer just before the call. */
  public long offset;

  /** The GIMPLE slot that it is for, if any. */
  public @Nullable Slot origin;

  FrameSlot(Kind kind, String name, long size, int alignment) {
    super(Code.FRAME_SLOT, Mode.I64);
    this.kind = kind;
    this.name = name;
    this.size = size;
    this.alignment = alignment;
  }
}
