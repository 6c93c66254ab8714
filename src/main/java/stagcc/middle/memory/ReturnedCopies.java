package stagcc.middle.memory;

import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Symbol;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Summary;
import stagcc.target.Mode;

/**
 * Copies a struct that a call has just returned in the same pieces as the callee wrote it. A CPU
 * passes a store on to a load only if the load lies within it, and stalls on a wide load of several
 * recent stores.
 */
public final class ReturnedCopies {
  private static final int LARGEST = 64;
  private static final int MOST_PIECES = 10;

  private ReturnedCopies() {}

  public static void run(Context context) {
    if (context.function().slots().isEmpty() || context.favorsSize()) {
      return;
    }
    for (Block block : context.function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() == Opcode.MEMORY_COPY
            && !at.has(Instruction.VOLATILE)
            && at.operand(2) instanceof Constant size
            && size.value() > 0
            && size.value() <= LARGEST) {
          split(context, at, (int) size.value());
        }
      }
    }
  }

  private static void split(Context context, Instruction copy, int size) {
    Instruction call = copy.previous();
    while (call != null && call.opcode().isPure()) {
      call = call.previous();
    }
    Symbol callee =
        call == null || call.operandCount() < 2 || call.operand(1) != copy.operand(1)
            ? null
            : call.callee();
    Summary summary = callee == null ? null : context.program().summary(callee);
    long cuts = summary == null ? 0 : summary.resultCuts() & Constant.mask(size);
    if (cuts == 0 || Long.bitCount(cuts) > MOST_PIECES) {
      return;
    }
    Builder builder = context.before(copy);
    for (int at = 0; at < size; ) {
      int room = Math.min(size - at, 1 + Long.numberOfTrailingZeros(cuts >>> at >>> 1));
      Mode width = Mode.integer(Math.min(Long.BYTES, Integer.highestOneBit(room)));
      builder.store(width, copy.operand(0), at, builder.load(width, copy.operand(1), at));
      at += width.size();
    }
    copy.remove();
  }
}
