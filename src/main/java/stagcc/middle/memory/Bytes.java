package stagcc.middle.memory;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.KnownBits;
import stagcc.target.Mode;

/**
 * Where each byte of an integer comes from: it is zero, or a byte of one source. The source is a
 * value, or the memory at a base address.
 *
 * @param positions for each byte from the lowest, its index in the value or its offset from the
 *     base; or {@link #ZERO}
 * @param loads those that were read from memory; empty if the source is a value
 * @param steps how many instructions put the bytes together
 */
@SuppressWarnings("ArrayRecordComponent")
record Bytes(Value source, long[] positions, List<Instruction> loads, int steps) {
  static final long ZERO = Long.MIN_VALUE;

  /** A byte that is neither, and its spelling as an index. */
  private static final long UNKNOWN = ZERO + 1;

  private static final int UNKNOWN_INDEX = Integer.MIN_VALUE;
  private static final int DEPTH = 12;
  private static final long BYTE = 0xff;

  /** With {@code throughLoads}, the bytes of a load are traced to memory. */
  static Bytes of(Value value, boolean throughLoads) {
    return trace(value, throughLoads, DEPTH);
  }

  private static Bytes trace(Value value, boolean throughLoads, int depth) {
    Bytes traced =
        depth > 0 && value instanceof Instruction at ? through(at, throughLoads, depth - 1) : null;
    if (traced != null) {
      return traced;
    }
    long possible = KnownBits.possible(value);
    long[] positions = new long[value.mode().size()];
    Arrays.setAll(positions, i -> (possible >>> i * Byte.SIZE & BYTE) == 0 ? ZERO : i);
    return new Bytes(value, positions, List.of(), 0);
  }

  private static @Nullable Bytes through(Instruction at, boolean throughLoads, int depth) {
    int size = at.mode().size();
    Constant constant =
        at.operandCount() == 2 && at.operand(1) instanceof Constant operand ? operand : null;
    int shift =
        constant != null
                && constant.value() % Byte.SIZE == 0
                && constant.unsigned() < at.mode().bits()
                && constant.value() >= 0
            ? (int) constant.value() / Byte.SIZE
            : -1;
    IntUnaryOperator from =
        switch (at.opcode()) {
          case SHIFT_LEFT -> shift < 0 ? null : i -> i - shift;
          case SHIFT_RIGHT_UNSIGNED -> shift < 0 ? null : i -> i + shift;
          case SHIFT_RIGHT -> shift < 0 ? null : i -> i + shift < size ? i + shift : UNKNOWN_INDEX;
          case ROTATE_RIGHT -> shift < 0 ? null : i -> (i + shift) % size;
          case BYTE_SWAP -> i -> size - 1 - i;
          case TRUNCATE -> i -> i;
          case ZERO_EXTEND -> i -> i < at.width().size() ? i : -1;
          case SIGN_EXTEND ->
              i -> i < at.width().size() ? i : KnownBits.isNonNegative(at) ? -1 : UNKNOWN_INDEX;
          case AND ->
              constant == null
                  ? null
                  : i ->
                      (constant.value() >>> i * Byte.SIZE & BYTE) == 0
                          ? -1
                          : (constant.value() >>> i * Byte.SIZE & BYTE) == BYTE ? i : UNKNOWN_INDEX;
          default -> null;
        };
    if (from != null) {
      return trace(at.operand(0), throughLoads, depth).moved(size, from);
    }
    if (at.opcode() == Opcode.LOAD && throughLoads && !at.has(Instruction.VOLATILE)) {
      long[] positions = new long[size];
      Arrays.setAll(
          positions,
          i ->
              i < at.width().size()
                  ? at.immediate() + i
                  : at.has(Instruction.SIGNED) ? UNKNOWN : ZERO);
      return new Bytes(at.operand(0), positions, List.of(at), 1);
    }
    if (constant != null || !isCombination(at)) {
      return null;
    }
    return !areDisjoint(at)
        ? null
        : trace(at.operand(0), throughLoads, depth)
            .joined(trace(at.operand(1), throughLoads, Math.min(depth, DEPTH / 2)));
  }

  /** A quick test, which keeps the search out of ordinary arithmetic. */
  private static boolean areDisjoint(Instruction at) {
    return at.opcode() == Opcode.OR
        || (KnownBits.possible(at.operand(0)) & KnownBits.possible(at.operand(1))) == 0;
  }

  /** Whether an instruction is one that puts bytes side by side, if they do not overlap. */
  static boolean isCombination(Instruction at) {
    return at.mode().isInteger()
        && (at.opcode() == Opcode.OR || at.opcode() == Opcode.ADD || at.opcode() == Opcode.XOR);
  }

  private Bytes moved(int size, IntUnaryOperator from) {
    long[] result = new long[size];
    for (int i = 0; i < size; i++) {
      int index = from.applyAsInt(i);
      result[i] =
          index == UNKNOWN_INDEX
              ? UNKNOWN
              : index < 0 || index >= positions.length ? ZERO : positions[index];
    }
    return new Bytes(source, result, loads, steps + 1);
  }

  private @Nullable Bytes joined(Bytes other) {
    if (source != other.source || loads.isEmpty() != other.loads.isEmpty()) {
      return null;
    }
    long[] result = positions.clone();
    for (int i = 0; i < result.length; i++) {
      if (other.positions[i] != ZERO) {
        if (result[i] != ZERO) {
          return null;
        }
        result[i] = other.positions[i];
      }
    }
    return new Bytes(
        source,
        result,
        Stream.concat(loads.stream(), other.loads.stream()).toList(),
        steps + other.steps + 1);
  }

  /** The number of bytes up to the highest that is not zero. */
  int length() {
    int length = positions.length;
    while (length > 0 && positions[length - 1] == ZERO) {
      length--;
    }
    return length;
  }

  /**
   * Whether the low {@code count} bytes come from consecutive places, going up (1) or down (-1).
   */
  boolean runs(int count, int direction) {
    for (int i = 0; i < count; i++) {
      if (positions[i] <= UNKNOWN || positions[i] != positions[0] + (long) direction * i) {
        return false;
      }
    }
    return true;
  }

  /** The low {@code size} bytes of an integer, reversed. */
  static Value swapped(Builder builder, Value value, int size) {
    Value word =
        builder.unary(
            Opcode.BYTE_SWAP,
            builder.extend(
                value,
                size > Integer.BYTES ? Mode.I64 : Mode.I32,
                size > Integer.BYTES ? Mode.I64 : Mode.I32,
                false));
    return size == Short.BYTES
        ? builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, word, Short.SIZE)
        : word;
  }
}
