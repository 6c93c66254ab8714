package stagcc.middle.gimplify;

import java.util.Objects;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** Reads and writes runs of bits, touching no byte that belongs to another object. */
final class BitFields {
  /**
   * Bits {@code bit} to {@code bit + width - 1} of a unit of {@code bytes}, all of which may be
   * touched.
   */
  record Range(int bit, int width, int bytes) {
    static Range exact(int bit, int width) {
      return new Range(bit, width, Math.ceilDiv(bit + width, Byte.SIZE));
    }
  }

  private final Builder builder;

  BitFields(Builder builder) {
    this.builder = builder;
  }

  /**
   * A bit-field of the record at {@code record}. It is accessed as an aligned unit of its declared
   * type where that holds nothing but adjacent bit-fields (C23 3.17), and else byte for byte.
   */
  static Lvalue locate(Lvalue record, Field field, Type type, AliasTag tag) {
    long size = field.type().size();
    long start = field.offset() / size * size;
    int bit = (int) (field.offset() - start) * Byte.SIZE + field.bit();
    boolean whole =
        size <= Long.BYTES
            && bit + field.width() <= size * Byte.SIZE
            && start + size <= record.type().size();
    for (Field other : ((RecordType) record.type().plain()).fields()) {
      long end = other.offset() + (other.isBitField() ? 0 : Math.max(1, other.type().size()));
      whole &= other.width() > 0 || other.offset() >= start + size || end <= start;
    }
    return whole
        ? new Lvalue(
            type,
            record.base(),
            record.offset() + start,
            tag,
            true,
            new Range(bit, field.width(), (int) size))
        : exact(record, field.offset(), field, type, tag);
  }

  static Lvalue exact(Lvalue object, long offset, Field field, Type type, AliasTag tag) {
    return new Lvalue(
        type,
        object.base(),
        object.offset() + offset,
        tag,
        true,
        Range.exact(field.bit(), field.width()));
  }

  /** At most 64 bits, extended to {@code mode}. */
  Value read(Lvalue place, Range range, Mode mode, boolean signed) {
    Mode working = range.bytes > Integer.BYTES ? Mode.I64 : Mode.I32;
    int position = range.bytes > Long.BYTES ? 0 : range.bit;
    Value bits = null;
    for (int at = 0; at < range.bytes; at += chunk(range, at).size()) {
      Mode width = chunk(range, at);
      Value part =
          builder.load(width, place.base(), place.offset() + at, place.tag(), place.flags());
      part = shift(resize(part, working), at * Byte.SIZE - range.bit + position);
      bits = bits == null ? part : builder.binary(Opcode.OR, bits, part);
    }
    Value field = extract(Objects.requireNonNull(bits), position, range.width, signed);
    return builder.extend(field, working, mode, signed);
  }

  /** Writes the low bits of an integer. */
  void write(Lvalue place, Range range, Value value) {
    Mode working = range.bytes > Integer.BYTES ? Mode.I64 : Mode.I32;
    Value bits = resize(value, working);
    for (int at = 0; at < range.bytes; at += chunk(range, at).size()) {
      Mode width = chunk(range, at);
      int distance = range.bit - at * Byte.SIZE;
      long all = Constant.mask(width.bits());
      long field = Constant.mask(range.width);
      long mask = (distance >= 0 ? field << distance : field >>> -distance) & all;
      Value part = resize(shift(bits, distance), width.promoted());
      if (mask != all) {
        Value old =
            builder.load(width, place.base(), place.offset() + at, place.tag(), place.flags());
        part =
            builder.binary(
                Opcode.OR,
                builder.binary(Opcode.AND, old, ~mask),
                builder.binary(Opcode.AND, part, mask));
      }
      builder.store(width, place.base(), place.offset() + at, part, place.tag(), place.flags());
    }
  }

  /** The {@code width} bits from {@code position} up, extended within the value's mode. */
  Value extract(Value value, int position, int width, boolean signed) {
    int above = value.mode().bits() - position - width;
    if (signed) {
      int down = above + position;
      return down == 0 ? value : builder.binary(Opcode.SHIFT_RIGHT, shift(value, above), down);
    }
    Value low = shift(value, -position);
    return above == 0 ? low : builder.binary(Opcode.AND, low, Constant.mask(width));
  }

  private static Mode chunk(Range range, int at) {
    return Mode.integer(Math.min(Long.BYTES, Integer.highestOneBit(range.bytes - at)));
  }

  private Value resize(Value value, Mode mode) {
    return builder.extend(value, value.mode(), mode, false);
  }

  private Value shift(Value value, int left) {
    return left == 0
        ? value
        : builder.binary(
            left > 0 ? Opcode.SHIFT_LEFT : Opcode.SHIFT_RIGHT_UNSIGNED, value, Math.abs(left));
  }
}
