package stagcc.middle.vector;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Loop;

/**
 * A variable that a loop only folds values into, with one associative operation, perhaps under
 * conditions. Each lane can then keep a total of its own.
 */
record Reduction(Instruction phi, Opcode operation) {
  /** Null unless nothing in the loop looks at the running total. */
  static @Nullable Reduction of(Loop loop, Instruction phi) {
    Set<Value> chain = new HashSet<>(Set.of(phi));
    Opcode operation = null;
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        long linked = Arrays.stream(at.operands()).filter(chain::contains).count();
        if (linked == 0 || (block == loop.header() && at.opcode() == Opcode.PHI)) {
          continue;
        }
        Opcode step =
            at.opcode() == Opcode.SUBTRACT && chain.contains(at.operand(0))
                ? Opcode.ADD
                : at.opcode();
        boolean fits =
            switch (step) {
              case PHI -> linked == at.operandCount();
              case SELECT ->
                  linked == 2 && chain.contains(at.operand(2)) && chain.contains(at.operand(3));
              case ADD, AND, OR, XOR, MIN, MAX, MIN_UNSIGNED, MAX_UNSIGNED ->
                  linked == 1
                      && (operation == null || operation == step)
                      && (phi.mode().isInteger() || isOrderless(loop, phi, at));
              default -> false;
            };
        if (!fits) {
          return null;
        }
        operation = step == Opcode.PHI || step == Opcode.SELECT ? operation : step;
        chain.add(at);
      }
    }
    for (Instruction other = loop.header().firstPhi(); other != null; other = other.nextPhi()) {
      if (chain.contains(loop.next(other)) != (other == phi)) {
        return null;
      }
    }
    return operation == null ? null : new Reduction(phi, operation);
  }

  /** A float maximum that skips NaNs and starts at or above +0 has no tie between the two zeros. */
  private static boolean isOrderless(Loop loop, Instruction phi, Instruction at) {
    return at.opcode() == Opcode.MAX
        && at.operand(1) == phi
        && phi.mode().size() <= Double.BYTES
        && loop.initial(phi) instanceof Constant start
        && Double.compare(start.real(), 0) >= 0
        && !Double.isNaN(start.real());
  }

  /**
   * Whether folding in the initial value more than once does no harm, so that every lane can start
   * with it.
   */
  boolean isIdempotent() {
    return operation != Opcode.ADD && operation != Opcode.XOR;
  }

  /** Folds the lanes of all parts into one scalar. */
  Value finish(Builder builder, Value[] parts, Value initial) {
    Value vector = parts[0];
    for (int i = 1; i < parts.length; i++) {
      vector = builder.binary(operation, vector, parts[i]);
    }
    int lanes = vector.mode().lanes();
    for (int half = lanes / 2; half > 0; half /= 2) {
      int distance = half;
      vector =
          builder.binary(
              operation,
              vector,
              builder.shuffle(
                  vector,
                  vector,
                  IntStream.range(0, lanes).map(lane -> lane ^ distance).toArray()));
    }
    Value total = builder.extract(vector, 0);
    return isIdempotent() ? total : builder.binary(operation, total, initial);
  }
}
