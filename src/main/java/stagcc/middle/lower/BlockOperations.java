package stagcc.middle.lower;

import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.target.Mode;

/**
 * Turns a copy or a fill of memory into moves if it is small, and otherwise into a library call.
 */
public final class BlockOperations {
  private static final int MOST_BYTES = 192;
  private static final int MOST_BYTES_FOR_SIZE = 48;
  private static final long EACH_BYTE = 0x0101010101010101L;

  private BlockOperations() {}

  static void lower(Context context, Instruction at) {
    Builder builder = context.before(at);
    boolean copy = at.opcode() == Opcode.MEMORY_COPY;
    if (at.operand(2) instanceof Constant size
        && size.value() >= 0
        && size.value() <= (context.favorsSize() ? MOST_BYTES_FOR_SIZE : MOST_BYTES)) {
      expand(builder, at, (int) size.value());
    } else {
      Signature signature =
          Signature.of(
              context.settings().target(),
              Mode.I64,
              Mode.I64,
              copy ? Mode.I64 : Mode.I32,
              Mode.I64);
      builder.call(signature, context.program().library(copy ? "memcpy" : "memset"), at.operands());
    }
    at.remove();
  }

  /** Moves the widest pieces that fit. An odd rest is one piece that overlaps the one before. */
  private static void expand(Builder builder, Instruction at, int size) {
    int flags = at.flags() & Instruction.VOLATILE;
    boolean copy = at.opcode() == Opcode.MEMORY_COPY;
    int widest =
        Math.min(
            Integer.highestOneBit(size),
            copy || at.operand(1) instanceof Constant ? Mode.V2I64.size() : Long.BYTES);
    Value pattern =
        copy || at.operand(1) instanceof Constant
            ? at.operand(1)
            : builder.binary(
                Opcode.MULTIPLY,
                builder.extend(at.operand(1), Mode.I8, Mode.I64, false),
                EACH_BYTE);
    for (int done = 0; done < size; ) {
      int rest = size - done;
      int piece =
          rest >= widest
              ? widest
              : flags != 0 || Integer.bitCount(rest) == 1
                  ? Integer.highestOneBit(rest)
                  : 2 * Integer.highestOneBit(rest);
      int offset = Math.min(done, size - piece);
      Mode width = piece > Long.BYTES ? Mode.V2I64 : Mode.integer(piece);
      Value value =
          copy
              ? builder.load(width, pattern, offset, AliasTag.ANY, flags)
              : pattern instanceof Constant fill ? Constant.filled(width, fill.value()) : pattern;
      builder.store(width, at.operand(0), offset, value, AliasTag.ANY, flags);
      done += piece;
    }
  }
}
