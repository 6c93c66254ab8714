package stagcc.middle.analysis;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.target.Mode;

/**
 * The integers {@code first} to {@code first + span} on the circle of a mode's values. Whatever a
 * comparison with a constant allows, signed or unsigned, is such an arc, and so is its complement.
 *
 * @param span unsigned, and less than the whole circle
 */
public record Arc(Mode mode, long first, long span) {
  /** The values that stand in a relation to a constant; null if those are all or none. */
  public static @Nullable Arc of(Condition condition, Constant bound) {
    Mode mode = bound.mode();
    long lowest = condition.isUnsigned() ? 0 : 1L << (mode.bits() - 1);
    long all = KnownBits.all(mode);
    long rank = (bound.value() - lowest) & all;
    return switch (condition.signed()) {
      case EQ -> new Arc(mode, bound.value(), 0);
      case NE -> new Arc(mode, bound.value(), 0).complement();
      case LT -> rank == 0 ? null : new Arc(mode, lowest, rank - 1);
      case LE -> rank == all ? null : new Arc(mode, lowest, rank);
      case GT -> rank == all ? null : new Arc(mode, lowest, rank).complement();
      case GE -> rank == 0 ? null : new Arc(mode, lowest, rank - 1).complement();
      default -> null;
    };
  }

  public Arc complement() {
    return new Arc(mode, first + span + 1, KnownBits.all(mode) - span - 1);
  }

  public Arc shifted(long amount) {
    return new Arc(mode, first + amount, span);
  }

  public boolean contains(Arc other) {
    long start = distanceTo(other.first);
    return Long.compareUnsigned(start, span) <= 0
        && Long.compareUnsigned(other.span, span - start) <= 0;
  }

  /** The union, if it is an arc. */
  public @Nullable Arc union(Arc other) {
    Arc joined = extendedBy(other);
    return joined != null ? joined : other.extendedBy(this);
  }

  /** The bit that alone turns each member into one of {@code other}, as for letters' case; or 0. */
  public long bitApartFrom(Arc other) {
    long bit = (first ^ other.first) & KnownBits.all(mode);
    return span == other.span
            && Long.bitCount(bit) == 1
            && Long.compareUnsigned(span, bit) < 0
            && Long.compareUnsigned((first & (bit - 1)) + span, bit) < 0
        ? bit
        : 0;
  }

  private @Nullable Arc extendedBy(Arc other) {
    if (contains(other)) {
      return this;
    }
    long start = distanceTo(other.first);
    boolean touches = Long.compareUnsigned(start, span + 1) <= 0;
    return touches && Long.compareUnsigned(other.span, KnownBits.all(mode) - start) < 0
        ? new Arc(mode, first, start + other.span)
        : null;
  }

  private long distanceTo(long value) {
    return (value - first) & KnownBits.all(mode);
  }
}
