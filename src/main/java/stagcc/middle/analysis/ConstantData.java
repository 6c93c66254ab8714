package stagcc.middle.analysis;

import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.fold.ConstantFolder;
import stagcc.target.Mode;

/** Reads the contents of objects that never change. */
public final class ConstantData {
  private static final int LONGEST_STRING = 4096;

  private ConstantData() {}

  /** The data of a symbol, if it is sure to be what the program finds there. */
  public static @Nullable Data of(Program program, Value address) {
    return address instanceof Symbol symbol
            && symbol.has(Symbol.Attribute.READ_ONLY)
            && program.isFinal(symbol)
        ? symbol.data()
        : null;
  }

  /** The value of a load from {@code offset} in the data, or null. It may emit an addition. */
  public static @Nullable Value load(Builder builder, Data data, long offset, Instruction load) {
    int size = load.width().size();
    if (offset < 0 || offset > data.size() - size) {
      return null;
    }
    List<Data.Relocation> relocations = data.relocations();
    int index = lastStartingBefore(relocations, Data.Relocation::offset, offset + size);
    if (index >= 0 && relocations.get(index).offset() + relocations.get(index).size() > offset) {
      Data.Relocation relocation = relocations.get(index);
      boolean whole =
          relocation.offset() == offset && load.width() == Mode.I64 && relocation.base() == null;
      return whole && relocation.target() instanceof Symbol target && !target.isThreadLocal()
          ? builder.offset(target, relocation.addend())
          : null;
    }
    long low = bits(data, offset, Math.min(size, Long.BYTES));
    long high =
        size > Long.BYTES
            ? bits(data, offset + Long.BYTES, load.width() == Mode.F80 ? Short.BYTES : Long.BYTES)
            : 0;
    return Constant.of(
        load.mode(),
        load.has(Instruction.SIGNED) ? ConstantFolder.signExtend(low, load.width().bits()) : low,
        high);
  }

  /** The characters up to the first zero at a constant address, as Latin-1; or null. */
  public static @Nullable String string(Program program, Value address) {
    long offset = 0;
    Value base = address;
    if (address instanceof Instruction sum
        && sum.opcode() == Opcode.ADD
        && sum.operand(1) instanceof Constant constant) {
      base = sum.operand(0);
      offset = constant.value();
    }
    Data data = of(program, base);
    if (data == null || offset < 0 || !data.relocations().isEmpty()) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    for (; offset < data.size() && text.length() < LONGEST_STRING; offset++) {
      char letter = (char) bits(data, offset, 1);
      if (letter == 0) {
        return text.toString();
      }
      text.append(letter);
    }
    return null;
  }

  private static long bits(Data data, long offset, int size) {
    long bits = 0;
    for (int i = size - 1; i >= 0; i--) {
      int index = lastStartingBefore(data.chunks(), Data.Chunk::offset, offset + i + 1);
      bits <<= Byte.SIZE;
      if (index >= 0) {
        Data.Chunk chunk = data.chunks().get(index);
        long within = offset + i - chunk.offset();
        bits |=
            within < chunk.bytes().length ? Byte.toUnsignedLong(chunk.bytes()[(int) within]) : 0;
      }
    }
    return bits;
  }

  private static <T> int lastStartingBefore(List<T> items, ToLongFunction<T> start, long limit) {
    int low = 0;
    int high = items.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (start.applyAsLong(items.get(middle)) < limit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
