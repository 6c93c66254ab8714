package stagcc.back.machine;

import java.util.ArrayList;
import java.util.List;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Listing;
import stagcc.ir.asm.Operand;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.RtlFunction;
import stagcc.settings.Flag;

/** A function's stack frame: where its slots are, and the code that makes and unmakes it. */
public abstract class Frame {
  /** The distance between probes of the stack, which no system's guard is smaller than. */
  public static final int PAGE = 4096;

  protected final Machine machine;
  protected final RtlFunction function;
  protected final Listing listing;

  /** Whether unwinders or debuggers are to be told about the frame. */
  public final boolean isDescribed;

  protected Frame(Machine machine, RtlFunction function) {
    this.machine = machine;
    this.function = function;
    this.listing = function.listing;
    this.isDescribed =
        machine.settings.has(Flag.UNWIND_TABLES) || machine.settings.has(Flag.DEBUG_INFO);
  }

  /** The bytes of stack that it takes. */
  public abstract long size();

  /** About how many instructions an epilogue takes. */
  public abstract int epilogueLength();

  /** Whether the prologue has nothing to do. */
  public abstract boolean isEmpty();

  public abstract void prologue();

  /** Undoes the prologue, before a return or else a tail call. */
  public abstract void epilogue(boolean returns);

  /**
   * Tells unwinders, whatever they were told before, how things stand with or without the frame.
   */
  public abstract void describe(boolean present);

  /** An access to a slot, from the stack pointer or the frame pointer. */
  public abstract Address resolve(FrameSlot slot, Address address);

  /**
   * Gives the slots their offsets, below the {@code reserved} bytes at the top of the frame.
   *
   * @return the bytes that are then taken
   */
  protected long placeSlots(long reserved) {
    List<FrameSlot> slots = new ArrayList<>(function.slots);
    // Small slots go nearest to the register that addresses them, where offsets are short.
    long direction = isAddressedFromAbove() ? 1 : -1;
    boolean guarded = !slots.isEmpty() && slots.getFirst().kind == FrameSlot.Kind.GUARD;
    slots.sort(
        (a, b) ->
            guarded && a.kind != b.kind
                ? a.kind.compareTo(b.kind)
                : Long.compare(direction * a.size, direction * b.size));
    long depth = reserved;
    for (FrameSlot slot : slots) {
      if (slot.kind != FrameSlot.Kind.INCOMING) {
        depth = alignUp(depth + slot.size, slot.alignment);
        slot.offset = -depth;
      }
    }
    return depth;
  }

  protected abstract boolean isAddressedFromAbove();

  protected boolean probesStack() {
    return machine.settings.has(Flag.STACK_CLASH_PROTECTION);
  }

  public void emit(String mnemonic, Operand... operands) {
    listing.emit(machine.instructions.mnemonic(mnemonic), operands);
  }

  /** A call-frame directive about a hard register. */
  protected void note(Item.FrameOperation operation, int register, long offset) {
    if (isDescribed) {
      listing.frame(operation, machine.dwarfNumber(register), offset);
    }
  }

  protected static long alignUp(long size, int alignment) {
    return (size + alignment - 1) & -alignment;
  }
}
