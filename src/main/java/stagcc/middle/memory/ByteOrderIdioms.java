package stagcc.middle.memory;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.target.Mode;

/**
 * Finds bytes that are put together one by one, and makes them one load, or one byte swap, or both.
 */
public final class ByteOrderIdioms {
  private static final int MOST_SCANNED = 64;

  private ByteOrderIdioms() {}

  public static void run(Context context) {
    for (Block block : context.function().blocks()) {
      // Backwards, so that a whole word is seen before its parts.
      for (Instruction at = block.last(); at != null; ) {
        Instruction previous = at.previous();
        if (Bytes.isCombination(at)
            && !(at.operand(1) instanceof Constant)
            && (isPiece(at.operand(0)) || isPiece(at.operand(1)))) {
          Value value = fromMemory(context.before(at), at, Bytes.of(at, true));
          value = value != null ? value : fromValue(context.before(at), at, Bytes.of(at, false));
          if (value != null) {
            at.replaceWith(value);
          }
        }
        at = previous;
      }
    }
  }

  private static boolean isPiece(Value value) {
    return value instanceof Instruction at
        && switch (at.opcode()) {
          case SHIFT_LEFT, SHIFT_RIGHT_UNSIGNED ->
              at.operand(1) instanceof Constant count && count.value() % Byte.SIZE == 0;
          case LOAD -> at.width() == Mode.I8;
          case AND, ZERO_EXTEND, SIGN_EXTEND ->
              at.operand(0).opcode() == Opcode.LOAD || isPiece(at.operand(0));
          default -> false;
        };
  }

  private static @Nullable Value fromMemory(Builder builder, Instruction root, Bytes bytes) {
    int size = bytes.length();
    boolean reversed = size > 1 && bytes.runs(size, -1);
    if (bytes.loads().size() < 2
        || size < 2
        || Integer.bitCount(size) != 1
        || !(reversed || bytes.runs(size, 1))
        || !isUnwritten(root, bytes.loads())) {
      return null;
    }
    Value word =
        builder.load(
            Mode.integer(size), bytes.source(), bytes.positions()[reversed ? size - 1 : 0]);
    word = reversed ? Bytes.swapped(builder, word, size) : word;
    return builder.extend(word, word.mode(), root.mode(), false);
  }

  private static @Nullable Value fromValue(Builder builder, Instruction root, Bytes bytes) {
    int size = bytes.length();
    if (bytes.source() == root
        || size < Integer.BYTES
        || Integer.bitCount(size) != 1
        || !bytes.runs(size, -1)
        || bytes.positions()[size - 1] != 0) {
      return null;
    }
    Value word = Bytes.swapped(builder, bytes.source(), size);
    return builder.extend(word, word.mode(), root.mode(), false);
  }

  /** Whether the loads all come shortly before, with nothing between that writes. */
  private static boolean isUnwritten(Instruction root, List<Instruction> loads) {
    Set<Instruction> missing = new HashSet<>(loads);
    int budget = MOST_SCANNED;
    for (Instruction at = root;
        at != null && budget-- > 0 && !at.opcode().hasEffect() && !missing.isEmpty();
        at = at.previous()) {
      missing.remove(at);
    }
    return missing.isEmpty();
  }
}
