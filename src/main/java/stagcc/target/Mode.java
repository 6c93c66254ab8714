package stagcc.target;

/**
 * The shape of a value in GIMPLE and RTL. Integers have no sign: the operation has one. Pointers
 * are {@link #I64}. {@link #I8} and {@link #I16} are widths in memory, of extensions and of vector
 * lanes; a scalar in a register is at least {@link #I32}.
 */
public enum Mode {
  VOID(0),
  I8(1),
  I16(2),
  I32(4),
  I64(8),
  F32(4),
  F64(8),
  F80(16),
  F128(16),
  V16I8(16),
  V8I16(16),
  V4I32(16),
  V2I64(16),
  V4F32(16),
  V2F64(16);

  private final int size;

  Mode(int size) {
    this.size = size;
  }

  /** The integer mode of 1, 2, 4 or 8 bytes. */
  public static Mode integer(int size) {
    return switch (size) {
      case 1 -> I8;
      case 2 -> I16;
      case 4 -> I32;
      case 8 -> I64;
      default -> throw new IllegalArgumentException("no integer mode of " + size + " bytes");
    };
  }

  public int size() {
    return size;
  }

  public int bits() {
    return size * Byte.SIZE;
  }

  /** Whether this is a scalar integer. */
  public boolean isInteger() {
    return this == I32 || this == I64 || this == I8 || this == I16;
  }

  /** Whether this is a floating-point scalar. */
  public boolean isFloat() {
    return this == F64 || this == F32 || this == F80 || this == F128;
  }

  public boolean isVector() {
    return ordinal() >= V16I8.ordinal();
  }

  /** The mode of one lane; a scalar is its own lane. */
  public Mode lane() {
    return switch (this) {
      case V16I8 -> I8;
      case V8I16 -> I16;
      case V4I32 -> I32;
      case V2I64 -> I64;
      case V4F32 -> F32;
      case V2F64 -> F64;
      default -> this;
    };
  }

  public int lanes() {
    return isVector() ? size / lane().size : 1;
  }

  /** The vector whose lanes have this mode. */
  public Mode vector() {
    return switch (this) {
      case I8 -> V16I8;
      case I16 -> V8I16;
      case I32 -> V4I32;
      case I64 -> V2I64;
      case F32 -> V4F32;
      case F64 -> V2F64;
      default -> throw new IllegalArgumentException("no vector of " + this);
    };
  }

  /** The mode of the register that holds a value of this mode. */
  public Mode promoted() {
    return this == I8 || this == I16 ? I32 : this;
  }
}
