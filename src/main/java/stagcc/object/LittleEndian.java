package stagcc.object;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads and writes integers in arrays. A bad offset throws {@link IndexOutOfBoundsException}. */
public final class LittleEndian {
  private LittleEndian() {}

  public static int u8(byte[] bytes, int at) {
    return bytes[at] & 0xff;
  }

  public static int u16(byte[] bytes, int at) {
    return u8(bytes, at) | u8(bytes, at + 1) << 8;
  }

  public static int i32(byte[] bytes, int at) {
    return u8(bytes, at) | u8(bytes, at + 1) << 8 | u8(bytes, at + 2) << 16 | bytes[at + 3] << 24;
  }

  public static long u32(byte[] bytes, int at) {
    return Integer.toUnsignedLong(i32(bytes, at));
  }

  public static long i64(byte[] bytes, int at) {
    return u32(bytes, at) | (long) i32(bytes, at + 4) << 32;
  }

  public static void put16(byte[] bytes, int at, int value) {
    bytes[at] = (byte) value;
    bytes[at + 1] = (byte) (value >> 8);
  }

  public static void put32(byte[] bytes, int at, int value) {
    bytes[at] = (byte) value;
    bytes[at + 1] = (byte) (value >> 8);
    bytes[at + 2] = (byte) (value >> 16);
    bytes[at + 3] = (byte) (value >> 24);
  }

  public static void put64(byte[] bytes, int at, long value) {
    put32(bytes, at, (int) value);
    put32(bytes, at + 4, (int) (value >> 32));
  }

  /** The zero-terminated UTF-8 string that starts at an offset. */
  public static String string(byte[] bytes, int at) {
    int end = at;
    while (bytes[end] != 0) {
      end++;
    }
    return new String(bytes, at, end - at, UTF_8);
  }

  /** Rounds up to a multiple of a power of two. */
  public static long alignUp(long value, long alignment) {
    return (value + alignment - 1) & -alignment;
  }
}
