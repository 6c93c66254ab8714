package stagcc.front.sema;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.Initializer;
import stagcc.ir.generic.Label;
import stagcc.ir.generic.StaticData;
import stagcc.ir.generic.Symbol;

/** Encodes a constant initializer as bytes and relocations. */
final class StaticDataWriter {
  /** A longer stretch of zeros ends a chunk. */
  private static final int LONGEST_GAP = 64;

  private final List<StaticData.Chunk> chunks = new ArrayList<>(1);
  private final List<StaticData.Relocation> relocations = new ArrayList<>(0);
  private byte[] bytes = new byte[LONGEST_GAP];
  private long start;
  private int length;

  private StaticDataWriter() {}

  /** The elements are those that {@link Constants#require} leaves. */
  static StaticData write(Initializer initializer, long size) {
    StaticDataWriter writer = new StaticDataWriter();
    for (Initializer.Element element : initializer.elements()) {
      writer.write(element.offset(), element.bitField(), element.value());
    }
    writer.endChunk();
    return new StaticData(size, writer.chunks, writer.relocations);
  }

  /** As many bytes of an anonymous constant as the reference's type has. */
  static byte[] bytesOf(Expr image) {
    byte[] all = new byte[Math.toIntExact(image.type().size())];
    for (StaticData.Chunk chunk :
        requireNonNull(requireNonNull(Trees.variable(image)).data()).chunks()) {
      System.arraycopy(
          chunk.bytes(),
          0,
          all,
          (int) chunk.offset(),
          (int) Math.min(chunk.bytes().length, all.length - chunk.offset()));
    }
    return all;
  }

  private void write(long offset, @Nullable Field bitField, Expr value) {
    int size = (int) value.type().size();
    switch (value) {
      case Expr.IntegerConstant integer when bitField != null -> {
        BigInteger bits =
            integer
                .exact()
                .mod(BigInteger.ONE.shiftLeft(bitField.width()))
                .shiftLeft(bitField.bit());
        for (int i = 0; i * Byte.SIZE < bits.bitLength(); i++) {
          merge(offset + i, bits.shiftRight(i * Byte.SIZE).byteValue());
        }
      }
      case Expr.IntegerConstant integer when integer.type().isHuge() -> {
        for (int i = 0; i < size; i++) {
          merge(offset + i, integer.exact().shiftRight(i * Byte.SIZE).byteValue());
        }
      }
      case Expr.IntegerConstant integer -> number(offset, size, integer.value(), integer.high());
      case Expr.RealConstant real -> number(offset, size, real.value().low(), real.value().high());
      case Expr.Compose complex -> {
        write(offset, null, complex.parts().get(0));
        write(offset + size / 2, null, complex.parts().get(1));
      }
      case Expr.Reference _ -> {
        for (byte octet : bytesOf(value)) {
          merge(offset++, octet);
        }
      }
      default -> relocations.add(relocation(offset, size, requireNonNull(Address.of(value))));
    }
  }

  private static StaticData.Relocation relocation(long offset, int size, Address address) {
    if (address.base() instanceof Symbol symbol) {
      return new StaticData.SymbolAddress(offset, symbol, address.addend());
    }
    Label label = (Label) address.base();
    return address.minus() == null
        ? new StaticData.LabelAddress(offset, label, address.addend())
        : new StaticData.LabelDifference(offset, size, label, address.minus(), address.addend());
  }

  private void number(long offset, int size, long low, long high) {
    for (int i = 0; i < size; i++) {
      merge(offset + i, (byte) ((i < Long.BYTES ? low : high) >> (i % Long.BYTES * Byte.SIZE)));
    }
  }

  private void merge(long offset, byte octet) {
    if (octet == 0) {
      return;
    }
    if (length == 0 || offset > start + length + LONGEST_GAP) {
      endChunk();
      start = offset;
    }
    int at = (int) (offset - start);
    if (at >= bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * at);
    }
    bytes[at] |= octet;
    length = at + 1;
  }

  private void endChunk() {
    if (length > 0) {
      chunks.add(new StaticData.Chunk(start, Arrays.copyOf(bytes, length)));
      Arrays.fill(bytes, 0, length, (byte) 0);
      length = 0;
    }
  }
}
