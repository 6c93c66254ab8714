package stagcc.middle.gimplify;

import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.VectorType;
import stagcc.target.FloatFormat;
import stagcc.target.Mode;

/**
 * How a value of some type is held in GIMPLE: as {@code count} values, which lie side by side in
 * memory, each {@code width} wide. An {@code __int128} is its low half and its high half, a wider
 * integer its words from the lowest, a complex number its two parts, a large vector its 128-bit
 * pieces and a small one its lanes. An integer narrower than 32 bits is always kept extended as its
 * sign asks, and a {@code _Float16} is its bits. A record or an array has no shape: its address
 * stands for it.
 */
record Shape(Mode width, int count, boolean signed) {
  private static final int VECTOR_BYTES = 16;
  private static final Shape WORD = new Shape(Mode.I64, 1, false);
  private static final Shape INT = new Shape(Mode.I32, 1, false);

  static boolean isAggregate(Type type) {
    return type.isRecord() || type.isArray() || type.isFunction();
  }

  static Shape of(Type type) {
    int size = (int) type.size();
    if (type.isInteger() || type.isPointer()) {
      return size == Long.BYTES
          ? WORD
          : size == Integer.BYTES
              ? INT
              : size > Long.BYTES
                  ? new Shape(Mode.I64, size / Long.BYTES, false)
                  : new Shape(Mode.integer(size), 1, type.isSigned());
    }
    return switch (type.plain()) {
      case FloatType floating -> new Shape(width(floating.format()), 1, false);
      case ComplexType complex -> of(complex.part()).times(2);
      case VectorType vector -> {
        Shape lane = of(vector.lane());
        boolean packs =
            size >= VECTOR_BYTES && vector.lane().size() <= Long.BYTES && !isHalf(vector.lane());
        yield packs
            ? new Shape(lane.width.vector(), size / VECTOR_BYTES, false)
            : lane.times(vector.lanes());
      }
      default -> throw new IllegalArgumentException(type + " has no shape");
    };
  }

  static boolean isHalf(Type type) {
    return type.plain() instanceof FloatType floating && floating.format() == FloatFormat.BINARY16;
  }

  /** The mode of each value. */
  Mode mode() {
    return width.promoted();
  }

  private Shape times(int factor) {
    return new Shape(width, count * factor, signed);
  }

  private static Mode width(FloatFormat format) {
    return switch (format) {
      case BINARY16 -> Mode.I16;
      case BINARY32 -> Mode.F32;
      case BINARY64 -> Mode.F64;
      case X87 -> Mode.F80;
      case BINARY128 -> Mode.F128;
    };
  }
}
