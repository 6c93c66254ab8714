package stagcc.ir.generic;

import org.jspecify.annotations.Nullable;

/**
 * A type with one thing added to its {@linkplain #base base}: a typedef name, qualifiers, an
 * alignment or {@code may_alias}. A variant may be the base of another.
 */
public final class Variant extends Type {
  private static final int LARGEST_ATOMIC = 16;

  private final Type base;
  private final @Nullable Typedef typedef;
  private final int alignment;
  private final boolean mayAlias;

  private Variant(
      Type base, int qualifiers, @Nullable Typedef typedef, int alignment, boolean mayAlias) {
    super(base.plain(), base.qualifiers() | qualifiers);
    this.base = base;
    this.typedef = typedef;
    this.alignment = alignment;
    this.mayAlias = mayAlias;
  }

  static Variant qualifying(Type base, int qualifiers) {
    return new Variant(base, qualifiers, null, 0, false);
  }

  static Variant naming(Type base, Typedef typedef) {
    return new Variant(base, 0, typedef, 0, false);
  }

  /** The type with an alignment that may be greater or less than its own. */
  public static Variant aligned(Type base, int alignment) {
    return new Variant(base, 0, null, alignment, false);
  }

  public static Variant aliasing(Type base) {
    return new Variant(base, 0, null, 0, true);
  }

  public Type base() {
    return base;
  }

  /** The name that this variant gives its base, if that is what it adds. */
  public @Nullable Typedef typedef() {
    return typedef;
  }

  /** The qualifiers that this variant adds to its base's. */
  public int addedQualifiers() {
    return qualifiers() & ~base.qualifiers();
  }

  @Override
  public long size() {
    return plain().size();
  }

  @Override
  public int alignment() {
    if (alignment != 0) {
      return alignment;
    }
    boolean lockFree =
        (addedQualifiers() & ATOMIC) != 0 && size() <= LARGEST_ATOMIC && Long.bitCount(size()) == 1;
    return lockFree ? Math.max((int) size(), base.alignment()) : base.alignment();
  }

  @Override
  public boolean isComplete() {
    return plain().isComplete();
  }

  @Override
  public boolean mayAlias() {
    return mayAlias || base.mayAlias();
  }
}
