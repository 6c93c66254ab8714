package stagcc.ir.generic;

/** A pointer, made by {@link Type#pointer}. */
public final class PointerType extends Type {
  public static final int SIZE = 8;

  private final Type target;
  private final boolean onlyNull;

  PointerType(Type target, boolean onlyNull) {
    this.target = target;
    this.onlyNull = onlyNull;
  }

  public Type target() {
    return target;
  }

  /** Whether this is {@code nullptr_t}, which is represented as a pointer to void. */
  public boolean isOnlyNull() {
    return onlyNull;
  }

  @Override
  public long size() {
    return SIZE;
  }

  @Override
  public int alignment() {
    return SIZE;
  }
}
