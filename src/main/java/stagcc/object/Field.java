package stagcc.object;

/** The bits of an instruction or datum that hold a value known only after layout. */
public enum Field {
  NONE(0, Range.ANY, 0, 0, 0),
  DATA_8(1, Range.EITHER, 8, 0, 0),
  DATA_16(2, Range.EITHER, 16, 0, 0),
  DATA_32(4, Range.EITHER, 32, 0, 0),
  DATA_64(8, Range.ANY, 64, 0, 0),
  SIGNED_8(1, Range.SIGNED, 8, 0, 0),
  SIGNED_32(4, Range.SIGNED, 32, 0, 0),
  UNSIGNED_32(4, Range.UNSIGNED, 32, 0, 0),

  // arm64: each takes `width` bits of the value from bit `scale`, and puts them at `position`.
  BRANCH_26(4, Range.SIGNED, 26, 2, 0),
  BRANCH_19(4, Range.SIGNED, 19, 2, 5),
  BRANCH_14(4, Range.SIGNED, 14, 2, 5),
  ADR(4, Range.SIGNED, 21, 0, 5),
  ADRP(4, Range.SIGNED, 21, 12, 5),
  /**
   * The offset in a page, for an access of 1 byte or an {@code add}; the next four are for wider
   * accesses.
   */
  LOW_12(4, Range.ANY, 12, 0, 10),
  LOW_12_BY_2(4, Range.ANY, 11, 1, 10),
  LOW_12_BY_4(4, Range.ANY, 10, 2, 10),
  LOW_12_BY_8(4, Range.ANY, 9, 3, 10),
  LOW_12_BY_16(4, Range.ANY, 8, 4, 10),
  UNSIGNED_12(4, Range.UNSIGNED, 12, 0, 10),
  UNSIGNED_12_BY_8(4, Range.UNSIGNED, 12, 3, 10),
  HIGH_12(4, Range.UNSIGNED, 12, 12, 10),
  MOVE_0(4, Range.ANY, 16, 0, 5),
  MOVE_1(4, Range.ANY, 16, 16, 5),
  MOVE_2(4, Range.ANY, 16, 32, 5),
  MOVE_3(4, Range.ANY, 16, 48, 5);

  /** The size of the pages that {@code adrp} counts in. */
  public static final int PAGE = 4096;

  private static final int ADR_LOW_BITS = 2;
  private static final int ADR_LOW_POSITION = 29;
  private static final int LARGEST_ACCESS_SCALE = 4;

  private enum Range {
    ANY,
    SIGNED,
    UNSIGNED,
    EITHER
  }

  private final int size;
  private final Range range;
  private final int width;
  private final int scale;
  private final int position;

  Field(int size, Range range, int width, int scale, int position) {
    this.size = size;
    this.range = range;
    this.width = width;
    this.scale = scale;
    this.position = position;
  }

  /** The page-offset field of an access to {@code 1 << scale} bytes. */
  public static Field low12(int scale) {
    return switch (scale) {
      case 0 -> LOW_12;
      case 1 -> LOW_12_BY_2;
      case 2 -> LOW_12_BY_4;
      case 3 -> LOW_12_BY_8;
      default -> LOW_12_BY_16;
    };
  }

  /** What {@code adrp} at {@code place} must add to reach the page of {@code target}. */
  public static long pageDistance(long target, long place) {
    return (target & -PAGE) - (place & -PAGE);
  }

  /** The bytes that the field lies in. */
  public int size() {
    return size;
  }

  /** Whether a value is in range, and aligned as the field's scale demands. */
  public boolean fits(long value) {
    if (scale <= LARGEST_ACCESS_SCALE && (value & (1L << scale) - 1) != 0) {
      return false;
    }
    int bits = width + scale;
    return switch (range) {
      case ANY -> true;
      case SIGNED -> value >> bits - 1 == value >> Long.SIZE - 1;
      case UNSIGNED -> value >>> bits == 0;
      case EITHER -> value >>> bits == 0 || value >> bits - 1 == -1;
    };
  }

  /**
   * As {@link #fits}, but a field that is meant to take a part of an address must take all of this
   * value.
   */
  public boolean holdsWhole(long value) {
    return fits(value)
        && (range != Range.ANY || width == Long.SIZE || value >>> width + scale == 0);
  }

  /** Stores as much of a value as fits, and keeps the bits around it. */
  public void patch(byte[] bytes, int at, long value) {
    switch (this) {
      case NONE -> {}
      case DATA_8, SIGNED_8 -> bytes[at] = (byte) value;
      case DATA_16 -> LittleEndian.put16(bytes, at, (int) value);
      case DATA_32, SIGNED_32, UNSIGNED_32 -> LittleEndian.put32(bytes, at, (int) value);
      case DATA_64 -> LittleEndian.put64(bytes, at, value);
      default -> LittleEndian.put32(bytes, at, insert(LittleEndian.i32(bytes, at), value));
    }
  }

  /** An arm64 instruction with this field set. */
  public int insert(int instruction, long value) {
    return instruction & ~place(-1) | place(value);
  }

  private int place(long value) {
    int bits = (int) (value >> scale) & (1 << width) - 1;
    if (this == ADR || this == ADRP) {
      return (bits & (1 << ADR_LOW_BITS) - 1) << ADR_LOW_POSITION
          | bits >> ADR_LOW_BITS << position;
    }
    return bits << position;
  }
}
