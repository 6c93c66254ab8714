package stagcc.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;

/** A growing array of bytes, written in little-endian order. */
public final class ByteWriter {
  private static final int LEB_BITS = 7;
  private static final int LEB_MORE = 0x80;
  private static final int LEB_SIGN = 0x40;

  private byte[] bytes;
  private int size;

  public ByteWriter() {
    this(64);
  }

  public ByteWriter(int capacity) {
    bytes = new byte[capacity];
  }

  public int size() {
    return size;
  }

  /** The array behind this writer, until the next write. Its length may exceed {@link #size}. */
  public byte[] array() {
    return bytes;
  }

  public byte[] toArray() {
    return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
  }

  public ByteWriter u8(int value) {
    int at = claim(Byte.BYTES);
    bytes[at] = (byte) value;
    return this;
  }

  public ByteWriter u16(int value) {
    int at = claim(Short.BYTES);
    LittleEndian.put16(bytes, at, value);
    return this;
  }

  public ByteWriter u32(long value) {
    int at = claim(Integer.BYTES);
    LittleEndian.put32(bytes, at, (int) value);
    return this;
  }

  public ByteWriter u64(long value) {
    int at = claim(Long.BYTES);
    LittleEndian.put64(bytes, at, value);
    return this;
  }

  /** The low {@code count} bytes of a value. */
  public ByteWriter integer(int count, long value) {
    int at = claim(count);
    for (int i = 0; i < count; i++) {
      bytes[at + i] = (byte) (value >> i * Byte.SIZE);
    }
    return this;
  }

  public ByteWriter bigEndian32(long value) {
    return u32(Integer.reverseBytes((int) value));
  }

  public ByteWriter bigEndian64(long value) {
    return u64(Long.reverseBytes(value));
  }

  public ByteWriter bytes(byte[] source) {
    return bytes(source, 0, source.length);
  }

  public ByteWriter bytes(ByteWriter source) {
    return bytes(source.bytes, 0, source.size);
  }

  public ByteWriter bytes(byte[] source, int from, int length) {
    Objects.checkFromIndexSize(from, length, source.length);
    int at = claim(length);
    System.arraycopy(source, from, bytes, at, length);
    return this;
  }

  /** A string in UTF-8, and a zero after it. */
  public ByteWriter string(String text) {
    return bytes(text.getBytes(UTF_8)).u8(0);
  }

  public ByteWriter zeros(int count) {
    claim(count);
    return this;
  }

  public ByteWriter align(long alignment) {
    return zeros((int) (LittleEndian.alignUp(size, alignment) - size));
  }

  public ByteWriter uleb128(long value) {
    return value >>> LEB_BITS == 0 ? u8((int) value) : leb128(value, false, 0);
  }

  public ByteWriter sleb128(long value) {
    return leb128(value, true, 0);
  }

  /** A LEB128 number, padded if need be to take {@code leastBytes}. */
  public ByteWriter leb128(long value, boolean signed, int leastBytes) {
    for (int left = Math.max(leastBytes, leb128Size(value, signed)); left > 0; left--) {
      u8((int) value & LEB_MORE - 1 | (left > 1 ? LEB_MORE : 0));
      value = signed ? value >> LEB_BITS : value >>> LEB_BITS;
    }
    return this;
  }

  public static int leb128Size(long value, boolean signed) {
    int count = 1;
    while (signed ? value < -LEB_SIGN || value >= LEB_SIGN : value >>> LEB_BITS != 0) {
      value = signed ? value >> LEB_BITS : value >>> LEB_BITS;
      count++;
    }
    return count;
  }

  /** Overwrites four bytes that were written before. */
  public void patch32(int at, long value) {
    LittleEndian.put32(bytes, at, (int) value);
  }

  /** Fills in a four-byte length that counts what has been written after it. */
  public void patchLength(int at) {
    patch32(at, size - at - Integer.BYTES);
  }

  private int claim(int count) {
    int at = size;
    if (count > bytes.length - at) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(at, count), bytes.length * 2));
    }
    size = at + count;
    return at;
  }
}
