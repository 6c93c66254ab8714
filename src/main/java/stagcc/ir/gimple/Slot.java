package stagcc.ir.gimple;

import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Variable;
import stagcc.target.Mode;

/** Space in the frame; as an operand, its address. {@link GimpleFunction#newSlot} makes them. */
public final class Slot extends Value {
  private final int id;
  private final String name;
  private long size;
  private int alignment;
  private Scope scope;
  private boolean array;
  private @Nullable Variable declaration;

  Slot(int id, String name, long size, int alignment, Scope scope) {
    super(Opcode.SLOT, Mode.I64);
    this.id = id;
    this.name = name;
    this.size = size;
    this.alignment = alignment;
    this.scope = scope;
  }

  /** A variable that has no space, and only gives values their name. */
  public static Slot named(String name, Scope scope) {
    return new Slot(0, name, 0, 1, scope);
  }

  /** Less than {@link GimpleFunction#slotLimit}. */
  public int id() {
    return id;
  }

  /** The variable's name; empty for a temporary. */
  public String name() {
    return name;
  }

  public long size() {
    return size;
  }

  public int alignment() {
    return alignment;
  }

  /** Where it is alive. The optimizer merges slots of which neither scope contains the other. */
  public Scope scope() {
    return scope;
  }

  /** Whether it is or contains an array, which the stack protector asks. */
  public boolean holdsArray() {
    return array;
  }

  public void setHoldsArray(boolean array) {
    this.array = array;
  }

  /** The variable in the source, for debug information. */
  public @Nullable Variable declaration() {
    return declaration;
  }

  public void setDeclaration(@Nullable Variable declaration) {
    this.declaration = declaration;
  }

  /** The same variable in an inlined body, if it has no space in the frame. */
  public Slot copyIn(Scope newScope) {
    return copy(id, newScope);
  }

  Slot copy(int newId, Scope newScope) {
    Slot copy = new Slot(newId, name, size, alignment, newScope);
    copy.array = array;
    copy.declaration = declaration;
    return copy;
  }

  /**
   * Makes room for {@code other}, which is never alive at the same time, and takes over its uses.
   */
  public void absorb(Slot other) {
    size = Math.max(size, other.size);
    alignment = Math.max(alignment, other.alignment);
    array |= other.array;

    other.replacement = this;
  }
}
