package stagcc.assembler.unit;

import stagcc.object.Field;

/**
 * How an instruction or datum uses a value. With the reference's modifier, this picks a relocation.
 */
public enum Use {
  DATA_8(Field.DATA_8, false),
  DATA_16(Field.DATA_16, false),
  DATA_32(Field.DATA_32, false),
  DATA_64(Field.DATA_64, false),

  // x86-64
  SIGN_EXTENDED_32(Field.SIGNED_32, false),
  BRANCH_8(Field.SIGNED_8, true),
  BRANCH_32(Field.SIGNED_32, true),
  RIP_RELATIVE(Field.SIGNED_32, true),
  /** In an instruction that a linker may rewrite if it loads from the global offset table. */
  RIP_RELAXABLE(Field.SIGNED_32, true),
  RIP_RELAXABLE_REX(Field.SIGNED_32, true),
  /** In {@code movq}, the only instruction that Mach-O lets a linker rewrite. */
  RIP_LOAD(Field.SIGNED_32, true),

  // arm64
  CALL_26(Field.BRANCH_26, true),
  JUMP_26(Field.BRANCH_26, true),
  BRANCH_19(Field.BRANCH_19, true),
  BRANCH_14(Field.BRANCH_14, true),
  LITERAL_19(Field.BRANCH_19, true),
  ADR(Field.ADR, true),
  ADRP(Field.ADRP, true),
  ADD_12(Field.UNSIGNED_12, false),
  ACCESS_1(Field.LOW_12, false),
  ACCESS_2(Field.LOW_12_BY_2, false),
  ACCESS_4(Field.LOW_12_BY_4, false),
  ACCESS_8(Field.LOW_12_BY_8, false),
  ACCESS_16(Field.LOW_12_BY_16, false),
  MOVE_16(Field.MOVE_0, false),
  TLS_DESCRIPTOR_CALL(Field.NONE, false);

  private final Field field;
  private final boolean relative;

  Use(Field field, boolean relative) {
    this.field = field;
    this.relative = relative;
  }

  public static Use data(int size) {
    return switch (size) {
      case Byte.BYTES -> DATA_8;
      case Short.BYTES -> DATA_16;
      case Integer.BYTES -> DATA_32;
      default -> DATA_64;
    };
  }

  public Field field() {
    return field;
  }

  /** Whether the field holds a distance from the program counter. */
  public boolean isRelative() {
    return relative;
  }
}
