package stagcc.back.debug;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Listing;

/** Bytes, with holes for the values that only the assembler or the linker can fill in. */
final class Stream {
  private static final int LEB_BITS = 7;
  private static final int LEB_MASK = 0x7f;
  private static final int LEB_MORE = 0x80;
  private static final int INITIAL_CAPACITY = 16;

  /** An item that stands at an offset, in place of {@code size} bytes. */
  private record Hole(int offset, int size, Item item) {}

  private byte[] bytes = new byte[INITIAL_CAPACITY];
  private int size;
  private final List<Hole> holes = new ArrayList<>(0);

  /** The size so far, which is true if no LEB128 was left to the assembler. */
  int size() {
    return size;
  }

  Stream put(int value) {
    if (size == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size);
    }
    bytes[size++] = (byte) value;
    return this;
  }

  Stream fixed(int width, long value) {
    for (int i = 0; i < width; i++) {
      put((int) (value >> i * Byte.SIZE));
    }
    return this;
  }

  void patch(int offset, int value) {
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(offset, value);
  }

  Stream unsigned(long value) {
    for (; value >>> LEB_BITS != 0; value >>>= LEB_BITS) {
      put((int) value | LEB_MORE);
    }
    return put((int) value);
  }

  Stream signed(long value) {
    for (; value >> (LEB_BITS - 1) != 0 && value >> (LEB_BITS - 1) != -1; value >>= LEB_BITS) {
      put((int) value | LEB_MORE);
    }
    return put((int) value & LEB_MASK);
  }

  Stream string(String text) {
    for (byte unit : text.getBytes(StandardCharsets.UTF_8)) {
      put(unit);
    }
    return put(0);
  }

  Stream value(int width, Expression value) {
    holes.add(new Hole(size, width, new Item.Value(width, value)));
    return fixed(width, 0);
  }

  Stream unsigned(Expression value) {
    holes.add(new Hole(size, 0, new Item.Leb128(false, value)));
    return this;
  }

  Stream define(Label label) {
    holes.add(new Hole(size, 0, new Item.Define(label)));
    return this;
  }

  /** Appends another stream, after its size. */
  Stream counted(Stream other) {
    unsigned(other.size);
    for (Hole hole : other.holes) {
      holes.add(new Hole(size + hole.offset, hole.size, hole.item));
    }
    for (int i = 0; i < other.size; i++) {
      put(other.bytes[i]);
    }
    return this;
  }

  void writeTo(Listing listing) {
    int done = 0;
    for (Hole hole : holes) {
      if (hole.offset > done) {
        listing.bytes(Arrays.copyOfRange(bytes, done, hole.offset));
      }
      listing.add(hole.item);
      done = hole.offset + hole.size;
    }
    if (size > done) {
      listing.bytes(Arrays.copyOfRange(bytes, done, size));
    }
  }
}
