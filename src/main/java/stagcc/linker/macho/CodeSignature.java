package stagcc.linker.macho;

import stagcc.linker.common.Digests;
import stagcc.object.ByteWriter;
import stagcc.object.Field;
import stagcc.object.LittleEndian;

/**
 * An ad-hoc signature: a directory of the SHA-256 hash of each page before it, with no certificate.
 * arm64 Macs run nothing without one. All its numbers are big-endian.
 */
final class CodeSignature {
  static final int ALIGNMENT = 16;

  private static final int EMBEDDED_SIGNATURE_MAGIC = 0xfade0cc0;
  private static final int CODE_DIRECTORY_MAGIC = 0xfade0c02;
  private static final int VERSION_WITH_EXECUTABLE_SEGMENT = 0x20400;
  private static final int AD_HOC = 0x2;
  private static final int LINKER_SIGNED = 0x20000;
  private static final int MAIN_BINARY = 1;
  private static final int SHA_256 = 2;
  private static final int HASH_SIZE = 32;
  private static final int DIRECTORY_OFFSET = 20;
  private static final int DIRECTORY_HEADER_SIZE = 88;

  /**
   * Spare fields, and the offsets of a scatter table, a team and a 64-bit limit, none of which we
   * have.
   */
  private static final int UNUSED_BYTES = 24;

  private final byte[] identifier;
  private final int codeLimit;

  /** The signature of a file with this name, whose first {@code codeLimit} bytes it covers. */
  CodeSignature(String output, int codeLimit) {
    identifier = new ByteWriter().string(output.substring(output.lastIndexOf('/') + 1)).toArray();
    this.codeLimit = codeLimit;
  }

  int size() {
    return (int) LittleEndian.alignUp(DIRECTORY_OFFSET + directorySize(), Long.BYTES);
  }

  /** Signs a finished image, in the room at its end. */
  void write(byte[] image, long textSize, boolean executable) {
    ByteWriter out =
        new ByteWriter()
            .bigEndian32(EMBEDDED_SIGNATURE_MAGIC)
            .bigEndian32(DIRECTORY_OFFSET + directorySize())
            .bigEndian32(1)
            .bigEndian32(0)
            .bigEndian32(DIRECTORY_OFFSET);
    out.bigEndian32(CODE_DIRECTORY_MAGIC)
        .bigEndian32(directorySize())
        .bigEndian32(VERSION_WITH_EXECUTABLE_SEGMENT)
        .bigEndian32(AD_HOC | LINKER_SIGNED);
    out.bigEndian32((long) DIRECTORY_HEADER_SIZE + identifier.length)
        .bigEndian32(DIRECTORY_HEADER_SIZE)
        .bigEndian32(0)
        .bigEndian32(pages())
        .bigEndian32(codeLimit);
    out.u8(HASH_SIZE)
        .u8(SHA_256)
        .u8(0)
        .u8(Integer.numberOfTrailingZeros(Field.PAGE))
        .zeros(UNUSED_BYTES);
    out.bigEndian64(0)
        .bigEndian64(textSize)
        .bigEndian64(executable ? MAIN_BINARY : 0)
        .bytes(identifier)
        .bytes(Digests.ofPieces("SHA-256", image, codeLimit, Field.PAGE));
    System.arraycopy(out.array(), 0, image, codeLimit, out.size());
  }

  private int pages() {
    return Math.ceilDiv(codeLimit, Field.PAGE);
  }

  private long directorySize() {
    return DIRECTORY_HEADER_SIZE + identifier.length + (long) pages() * HASH_SIZE;
  }
}
