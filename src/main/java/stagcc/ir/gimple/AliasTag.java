package stagcc.ir.gimple;

/**
 * What type-based alias analysis knows of an access. The numbers are hashes of names, so that they
 * agree between units; a collision only loses precision.
 *
 * @param scalar the scalar type without its sign, all pointers being one type; 0 for characters,
 *     vectors, {@code may_alias} types and whatever is reached through a union
 * @param owner the innermost struct if the access names a member of one, or else 0
 * @param offset that member's offset in it; for an element of an array member, the array's
 */
public record AliasTag(int scalar, int owner, int offset) {
  /** May alias anything. */
  public static final AliasTag ANY = new AliasTag(0, 0, 0);

  /**
   * The scalar of an array of characters that is a member, and not the last. It may be raw storage
   * for anything but its owner, which would not fit.
   */
  public static final int BYTES = -1;

  public boolean mayAlias(AliasTag other) {
    if (owner != 0 && other.owner != 0) {
      return owner == other.owner
          ? offset == other.offset
          : scalar == BYTES || other.scalar == BYTES;
    }
    return scalar == 0
        || other.scalar == 0
        || scalar == other.scalar
        || scalar == BYTES
        || other.scalar == BYTES;
  }

  /** A tag that aliases whatever either of two does. */
  public AliasTag merge(AliasTag other) {
    if (equals(other)) {
      return this;
    }
    return scalar == other.scalar ? new AliasTag(scalar, 0, 0) : ANY;
  }
}
