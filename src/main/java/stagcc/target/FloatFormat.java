package stagcc.target;

/** A binary floating-point format: IEEE 754's, or the x87's with its explicit integer bit. */
public enum FloatFormat {
  BINARY16(2, 11, 5),
  BINARY32(4, 24, 8),
  BINARY64(8, 53, 11),
  X87(16, 64, 15),
  BINARY128(16, 113, 15);

  private final int size;
  private final int precision;
  private final int exponentBits;

  FloatFormat(int size, int precision, int exponentBits) {
    this.size = size;
    this.precision = precision;
    this.exponentBits = exponentBits;
  }

  /** Bytes in memory, padding included; also the alignment. */
  public int size() {
    return size;
  }

  /** Bits of the significand, with the integer bit. */
  public int precision() {
    return precision;
  }

  public int exponentBits() {
    return exponentBits;
  }
}
