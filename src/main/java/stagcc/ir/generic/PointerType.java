package stagcc.ir.generic;

/** A pointer, made by {@link Type#pointer}. */
public final class PointerType extends Type {
  public static final int SIZE = 8;

  /** What sets the two special pointers to void apart. */
  enum Role {
    ORDINARY,
    ONLY_NULL,
    STATIC_CHAIN
  }

  private final Type target;
  private final Role role;

  PointerType(Type target, Role role) {
    this.target = target;
    this.role = role;
  }

  public Type target() {
    return target;
  }

  /** Whether this is {@code nullptr_t}, which is represented as a pointer to void. */
  public boolean isOnlyNull() {
    return role == Role.ONLY_NULL;
  }

  /**
   * Whether this is the type of a nested function's first parameter, which has its own register.
   */
  public boolean isStaticChain() {
    return role == Role.STATIC_CHAIN;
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
