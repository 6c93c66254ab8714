package stagcc.ir.gimple;

import stagcc.target.Mode;

/** Up to 128 bits. An I32 is kept sign-extended; floats and vectors are their bits in memory. */
public final class Constant extends Value {
  public static final Constant FALSE = new Constant(Mode.I32, 0, 0, false);
  public static final Constant TRUE = new Constant(Mode.I32, 1, 0, false);

  private final long value;
  private final long high;
  private final boolean undefined;

  private Constant(Mode mode, long value, long high, boolean undefined) {
    super(Opcode.CONSTANT, mode);
    this.value = value;
    this.high = high;
    this.undefined = undefined;
  }

  /** A constant from its low 64 bits. */
  public static Constant of(Mode mode, long bits) {
    return of(mode, bits, 0);
  }

  public static Constant of(Mode mode, long low, long high) {
    long value =
        mode == Mode.I32 ? (int) low : mode == Mode.F32 ? Integer.toUnsignedLong((int) low) : low;
    return new Constant(mode, value, mode.size() > Long.BYTES ? high : 0, false);
  }

  public static Constant i32(int value) {
    return of(Mode.I32, value);
  }

  public static Constant i64(long value) {
    return of(Mode.I64, value);
  }

  public static Constant truth(boolean value) {
    return value ? TRUE : FALSE;
  }

  /** The nearest F32 or F64. */
  public static Constant real(Mode mode, double value) {
    return of(
        mode,
        mode == Mode.F32
            ? Float.floatToRawIntBits((float) value)
            : Double.doubleToRawLongBits(value));
  }

  /** The vector with the low bits of {@code bits} in each lane. */
  public static Constant splat(Mode mode, long bits) {
    int width = mode.lane().bits();
    long half = bits & mask(width);
    for (; width < Long.SIZE; width *= 2) {
      half |= half << width;
    }
    return of(mode, half, half);
  }

  /** What an unsigned load of {@code width} gives if each byte is the low byte of {@code fill}. */
  public static Constant filled(Mode width, long fill) {
    long bits = splat(Mode.V16I8, fill).value;
    return of(width.promoted(), bits & mask(Math.min(width.bits(), Long.SIZE)), bits);
  }

  /** The value of an uninitialized variable. It reads as zero, but any bits will do. */
  public static Constant undefined(Mode mode) {
    return new Constant(mode, 0, 0, true);
  }

  /** The number with its low {@code bits} set, for 1 to 64. */
  public static long mask(int bits) {
    return -1L >>> (Long.SIZE - bits);
  }

  /** The integer, or the low 64 bits. */
  public long value() {
    return value;
  }

  public long unsigned() {
    return mode == Mode.I32 ? Integer.toUnsignedLong((int) value) : value;
  }

  public long high() {
    return high;
  }

  /** The number that an F32 or F64 stands for. */
  public double real() {
    return mode == Mode.F32 ? Float.intBitsToFloat((int) value) : Double.longBitsToDouble(value);
  }

  /** The bits of a vector's lane, zero-extended. */
  public long lane(int index) {
    int width = mode.lane().bits();
    return ((index * width < Long.SIZE ? value : high) >>> (index * width % Long.SIZE))
        & mask(width);
  }

  /** Whether all bits are clear. */
  public boolean isZero() {
    return (value | high) == 0;
  }

  public boolean isUndefined() {
    return undefined;
  }
}
