package stagcc.middle.memory;

import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** What a load gives when it reads the bytes of a known value. */
final class Reinterpretation {
  private Reinterpretation() {}

  /**
   * The result in {@code mode} of loading {@code loaded} from where {@code value} was stored as
   * {@code stored}, which is at least as large. Unless they are the same size, neither is wider
   * than 8 bytes.
   */
  static Value asLoaded(
      Builder builder, Value value, Mode stored, Mode loaded, Mode mode, boolean signed) {
    if (stored == loaded && !stored.isInteger()) {
      return value;
    }
    if (stored.size() > Long.BYTES) {
      return builder.bitCast(value, mode);
    }
    Value bits = asInteger(builder, value);
    if (loaded.isInteger()) {
      return builder.extend(bits, loaded, mode, signed);
    }
    Mode integer = Mode.integer(loaded.size());
    return builder.bitCast(builder.extend(bits, integer, integer, false), mode);
  }

  /** The bits of a scalar of up to 8 bytes. */
  static Value asInteger(Builder builder, Value value) {
    return builder.bitCast(value, Mode.integer(value.mode().size()));
  }
}
