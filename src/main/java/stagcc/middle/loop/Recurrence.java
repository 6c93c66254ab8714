package stagcc.middle.loop;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Loop;

/**
 * A variable that each iteration multiplies by a constant and adds something to, as in {@code h = h
 * * 31 + c}. Several iterations can then start from zero, without waiting for it, and take it in at
 * the end.
 *
 * @param steps the instructions that depend on it
 */
record Recurrence(long factor, Set<Value> steps) {
  /** Null unless the loop, which is one block, uses the variable in no other way. */
  static @Nullable Recurrence of(Loop loop, Instruction phi, List<Instruction> results) {
    Map<Value, Long> factors = new HashMap<>(Map.of(phi, 1L));
    for (Instruction at = loop.header().firstOrdinary(); at != null; at = at.next()) {
      if (Arrays.stream(at.operands()).anyMatch(factors::containsKey)) {
        Long factor = phi.mode().isInteger() ? factor(at, factors) : null;
        if (factor == null) {
          return null;
        }
        factors.put(at, factor);
      }
    }
    for (Instruction other = loop.header().firstPhi(); other != null; other = other.nextPhi()) {
      if (factors.containsKey(loop.next(other)) != (other == phi)) {
        return null;
      }
    }
    long factor = factors.getOrDefault(loop.next(phi), 1L);
    return factor == 1
            || results.stream()
                .anyMatch(result -> result != loop.next(phi) && factors.containsKey(result))
        ? null
        : new Recurrence(factor, factors.keySet());
  }

  private static @Nullable Long factor(Instruction at, Map<Value, Long> factors) {
    long left = factors.getOrDefault(at.operand(0), 0L);
    Value right = at.operand(at.operandCount() - 1);
    return switch (at.opcode()) {
      case ADD -> left + factors.getOrDefault(right, 0L);
      case SUBTRACT -> left - factors.getOrDefault(right, 0L);
      case MULTIPLY -> right instanceof Constant constant ? left * constant.value() : null;
      case SHIFT_LEFT ->
          right instanceof Constant count ? left << (count.value() & (at.mode().bits() - 1)) : null;
      default -> null;
    };
  }

  /** What {@code rounds} iterations multiply the variable by. */
  long factorAfter(int rounds) {
    return LongStream.range(0, rounds).reduce(1, (power, _) -> power * factor);
  }
}
