package stagcc.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;

/**
 * A cursor over little-endian bytes. Reading past the array throws {@link
 * IndexOutOfBoundsException}.
 */
public final class ByteReader {
  private static final int LEB_BITS = 7;
  private static final int LEB_MORE = 0x80;

  private final byte[] bytes;
  private int position;

  public ByteReader(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  public int position() {
    return position;
  }

  public void skip(int count) {
    position += count;
  }

  public int u8() {
    return LittleEndian.u8(bytes, position++);
  }

  public int u16() {
    return LittleEndian.u16(bytes, advance(Short.BYTES));
  }

  public int i32() {
    return LittleEndian.i32(bytes, advance(Integer.BYTES));
  }

  public long i64() {
    return LittleEndian.i64(bytes, advance(Long.BYTES));
  }

  /** A four-byte count or offset, which no sound file makes negative. */
  public int size32() {
    return Objects.checkIndex(i32(), Integer.MAX_VALUE);
  }

  /** An eight-byte count or offset that must fit an {@code int}. */
  public int size64() {
    return (int) Objects.checkIndex(i64(), Integer.MAX_VALUE);
  }

  /** An unsigned LEB128 number; it also skips a signed one. */
  public long uleb128() {
    long value = 0;
    for (int shift = 0; ; shift += LEB_BITS) {
      int next = u8();
      value |= (long) (next & LEB_MORE - 1) << shift;
      if (next < LEB_MORE) {
        return value;
      }
    }
  }

  public String string() {
    String text = LittleEndian.string(bytes, position);
    while (bytes[position++] != 0) {
      // The text may hold malformed UTF-8, so its length does not say where it ends.
    }
    return text;
  }

  /** A string in a field of fixed width, padded with zeros. */
  public String fixedString(int width) {
    int at = advance(width);
    int length = 0;
    while (length < width && bytes[at + length] != 0) {
      length++;
    }
    return new String(bytes, at, length, UTF_8);
  }

  private int advance(int count) {
    position += count;
    return position - count;
  }
}
