package stagcc.middle.lto;

import java.util.Arrays;
import java.util.zip.CRC32;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.MemoryOrder;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Symbol;
import stagcc.settings.Visibility;
import stagcc.target.Mode;

/**
 * What the writer and the reader of stored GIMPLE agree on. Numbers are zig-zag LEB128. Enum
 * constants are stored by ordinal, under a fingerprint of their names: a release that changes one
 * finds that it cannot read older sections, and links those objects' machine code instead.
 */
final class Format {
  static final String MAGIC = "stagcc gimple";
  static final int VERSION = 1;
  static final int PAYLOAD_BITS = 7;
  static final int MORE = 1 << PAYLOAD_BITS;

  /** What follows for an operand. */
  enum Operand {
    INSTRUCTION,
    CONSTANT,
    UNDEFINED,
    SYMBOL,
    SLOT,
    LABEL
  }

  private Format() {}

  /** Of all but the last four bytes, which hold it. */
  static int checksum(byte[] bytes) {
    CRC32 sum = new CRC32();
    sum.update(bytes, 0, bytes.length - Integer.BYTES);
    return (int) sum.getValue();
  }

  static int fingerprint() {
    return Arrays.deepToString(
            new Object[] {
              Opcode.values(),
              Mode.values(),
              Condition.values(),
              MemoryOrder.values(),
              Place.Kind.values(),
              Symbol.Attribute.values(),
              Symbol.Linkage.values(),
              Symbol.TlsModel.values(),
              Visibility.values(),
              Operand.values()
            })
        .hashCode();
  }
}
