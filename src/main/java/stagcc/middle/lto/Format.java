package stagcc.middle.lto;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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
 * constants are stored by ordinal, under a fingerprint of their names, so these enums may grow only
 * at their ends. A release reads what any earlier one wrote. In what a later one wrote it finds an
 * unknown fingerprint, and links that object's machine code instead.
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

  private static final List<Object[]> ENUMS =
      List.of(
          Opcode.values(),
          Mode.values(),
          Condition.values(),
          MemoryOrder.values(),
          Place.Kind.values(),
          Symbol.Attribute.values(),
          Symbol.Linkage.values(),
          Symbol.TlsModel.values(),
          Visibility.values(),
          Operand.values());

  /** How many constants each of them had in earlier releases. Add a row before one grows. */
  private static final List<List<Integer>> EARLIER_SIZES =
      List.of(List.of(92, 15, 18, 6, 6, 22, 4, 5, 4, 6));

  static final int FINGERPRINT = fingerprint(ENUMS.stream().map(all -> all.length).toList());

  private Format() {}

  /** Ours, and those of earlier releases. */
  static IntStream readableFingerprints() {
    return IntStream.concat(
        IntStream.of(FINGERPRINT), EARLIER_SIZES.stream().mapToInt(Format::fingerprint));
  }

  /** Of all but the last four bytes, which hold it. */
  static int checksum(byte[] bytes) {
    CRC32 sum = new CRC32();
    sum.update(bytes, 0, bytes.length - Integer.BYTES);
    return (int) sum.getValue();
  }

  private static int fingerprint(List<Integer> sizes) {
    Object[] names = new Object[ENUMS.size()];
    Arrays.setAll(names, i -> Arrays.copyOf(ENUMS.get(i), sizes.get(i)));
    return Arrays.deepToString(names).hashCode();
  }
}
