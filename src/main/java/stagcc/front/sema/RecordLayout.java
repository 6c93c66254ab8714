package stagcc.front.sema;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.Type;
import stagcc.target.Target;

/**
 * Places the members of a record as the System V ABIs do, with GNU C's packing. A bit-field takes
 * the next free bits, unless it would then span more aligned units of its type than that type has.
 */
final class RecordLayout {
  private final boolean union;
  private final boolean allPacked;

  /** What {@code #pragma pack} allows, or 0. */
  private final int greatestAlignment;

  /**
   * Microsoft's rule: a run of bit-fields whose types have one size fills whole units of that size.
   */
  private final boolean microsoft;

  /** Under that rule, the bits that the last bit-field has left in its unit. */
  private int spareBits;

  private final boolean unnamedBitFieldsAlign;
  private final List<Field> fields = new ArrayList<>();

  /** The end of the members so far: whole bytes, then up to seven bits. */
  private long usedBytes;

  private int usedBits;
  private boolean overflowed;
  private int alignment = 1;

  RecordLayout(
      boolean union, boolean allPacked, int greatestAlignment, boolean microsoft, Target target) {
    this.microsoft = microsoft;
    this.union = union;
    this.allPacked = allPacked;
    this.greatestAlignment = greatestAlignment;
    unnamedBitFieldsAlign = target == Target.AARCH64_LINUX;
  }

  void add(
      @Nullable String name,
      Type type,
      int width,
      boolean packedItself,
      int requested,
      int location) {
    boolean packed = packedItself || allPacked;
    boolean bitField = width != Field.WHOLE;
    if (microsoft && bitField) {
      addInUnit(
          name, type, width, capped(Math.max(packed ? 1 : type.alignment(), requested)), location);
      return;
    }
    boolean keepsTypeAlignment = !packed || (bitField && greatestAlignment != 0);
    int own =
        width == 0
            ? type.alignment()
            : capped(Math.max(keepsTypeAlignment ? type.alignment() : 1, requested));
    // Bits count from a byte that is aligned for anything at stake, so that they cannot overflow.
    long base = union ? 0 : usedBytes & -(long) Math.max(own, type.alignment());
    long start = union ? 0 : bits(usedBytes - base) + usedBits;
    if (width <= 0) {
      start = roundUp(start, bits(own));
    } else {
      start = requested == 0 ? start : roundUp(start, bits(capped(requested)));
      long unit = bits(type.alignment());
      if (!packed
          && greatestAlignment == 0
          && roundUp(start % unit + width, unit) > bits(type.size())) {
        start = roundUp(start, unit);
      }
    }
    if (!bitField || name != null || unnamedBitFieldsAlign) {
      alignment = Math.max(alignment, own);
    }
    long offset = base + start / Byte.SIZE;
    int bit = (int) (start % Byte.SIZE);
    fields.add(new Field(name, type, offset, bit, width, own, location));
    long end = offset + (bitField ? (bit + width) / Byte.SIZE : type.size());
    int endBits = bitField ? (bit + width) % Byte.SIZE : 0;
    overflowed |= offset < 0 || end < 0;
    if (end > usedBytes || (end == usedBytes && endBits > usedBits)) {
      usedBytes = end;
      usedBits = endBits;
    }
  }

  private void addInUnit(@Nullable String name, Type type, int width, int own, int location) {
    Field last = fields.isEmpty() || union ? null : fields.getLast();
    boolean inRun = last != null && last.width() > 0;
    if (width == 0) {
      usedBytes = inRun ? roundUp(usedBytes, own) : usedBytes;
      alignment = inRun ? Math.max(alignment, own) : alignment;
      fields.add(new Field(name, type, usedBytes, 0, 0, own, location));
      return;
    }
    if (last == null || !inRun || last.type().size() != type.size() || width > spareBits) {
      usedBytes = union ? Math.max(usedBytes, type.size()) : roundUp(usedBytes, own) + type.size();
      spareBits = (int) bits(type.size());
    }
    long start = union ? 0 : bits(usedBytes) - spareBits;
    fields.add(
        new Field(name, type, start / Byte.SIZE, (int) (start % Byte.SIZE), width, own, location));
    spareBits -= width;
    alignment = Math.max(alignment, own);
  }

  boolean hasOverflowed() {
    return overflowed;
  }

  List<Field> fields() {
    return fields;
  }

  int alignment() {
    return alignment;
  }

  long size(int recordAlignment) {
    return roundUp(usedBytes + Integer.signum(usedBits), recordAlignment);
  }

  private int capped(int wanted) {
    return greatestAlignment == 0 ? wanted : Math.min(wanted, greatestAlignment);
  }

  private static long bits(long bytes) {
    return bytes * Byte.SIZE;
  }

  private static long roundUp(long value, long unit) {
    return Math.ceilDiv(value, unit) * unit;
  }
}
