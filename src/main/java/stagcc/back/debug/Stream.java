package stagcc.back.debug;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Listing;
import stagcc.object.ByteWriter;

/** Bytes, with holes for the values that only the assembler or the linker can fill in. */
final class Stream {
  private static final int INITIAL_CAPACITY = 8;

  /** An item that stands at an offset, in place of {@code size} bytes. */
  private record Hole(int offset, int size, Item item) {}

  private final ByteWriter bytes = new ByteWriter(INITIAL_CAPACITY);
  private final List<Hole> holes = new ArrayList<>(0);

  /** The size so far, which is true if no LEB128 was left to the assembler. */
  int size() {
    return bytes.size();
  }

  Stream put(int value) {
    bytes.u8(value);
    return this;
  }

  Stream fixed(int width, long value) {
    bytes.integer(width, value);
    return this;
  }

  void patch(int offset, int value) {
    bytes.patch32(offset, value);
  }

  Stream unsigned(long value) {
    bytes.uleb128(value);
    return this;
  }

  Stream signed(long value) {
    bytes.sleb128(value);
    return this;
  }

  Stream string(String text) {
    bytes.string(text);
    return this;
  }

  Stream value(int width, Expression value) {
    holes.add(new Hole(size(), width, new Item.Value(width, value)));
    return fixed(width, 0);
  }

  Stream unsigned(Expression value) {
    holes.add(new Hole(size(), 0, new Item.Leb128(false, value)));
    return this;
  }

  Stream define(Label label) {
    holes.add(new Hole(size(), 0, new Item.Define(label)));
    return this;
  }

  /** Appends another stream, after its size. */
  Stream counted(Stream other) {
    return unsigned(other.size()).append(other);
  }

  Stream append(Stream other) {
    for (int i = 0; i < other.holes.size(); i++) {
      Hole hole = other.holes.get(i);
      holes.add(new Hole(size() + hole.offset, hole.size, hole.item));
    }
    bytes.bytes(other.bytes);
    return this;
  }

  void writeTo(Listing listing) {
    int done = 0;
    for (Hole hole : holes) {
      if (hole.offset > done) {
        listing.bytes(Arrays.copyOfRange(bytes.array(), done, hole.offset));
      }
      listing.add(hole.item);
      done = hole.offset + hole.size;
    }
    if (size() > done) {
      listing.bytes(Arrays.copyOfRange(bytes.array(), done, size()));
    }
  }
}
