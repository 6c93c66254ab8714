package stagcc.middle.gimplify;

import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Value;

/**
 * An object: {@code offset} bytes past an address.
 *
 * @param punned whether it was reached through a union or a {@code may_alias} type
 * @param bits where it lies in the bytes from there on, if it is a bit-field
 */
record Lvalue(
    Type type,
    Value base,
    long offset,
    AliasTag tag,
    boolean punned,
    BitFields.@Nullable Range bits) {

  /** An object that may alias any other. */
  static Lvalue at(Type type, Value address) {
    return new Lvalue(type, address, 0, AliasTag.ANY, true, null);
  }

  /** A part of this object, which shares its tag. */
  Lvalue part(Type partType, long partOffset) {
    return new Lvalue(partType, base, offset + partOffset, tag, punned, null);
  }

  int flags() {
    return type.innermost().isVolatile() ? Instruction.VOLATILE : 0;
  }
}
