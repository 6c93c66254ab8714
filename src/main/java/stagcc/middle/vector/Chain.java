package stagcc.middle.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Loop;

/**
 * A value that each iteration computes from the last with operations that cannot be regrouped, such
 * as a sum of floats. It stays scalar, and takes in the lanes of its other operands one after the
 * other.
 *
 * @param root a phi of the header, or a load from an address that does not change
 * @param store what writes the new value back there, if the root is a load
 * @param steps the instructions that depend on the root, of which the last gives the new value
 */
record Chain(Instruction root, @Nullable Instruction store, List<Instruction> steps) {
  /** Null if anything else in the loop, which is one block, uses the chain's values. */
  static @Nullable Chain of(Loop loop, Instruction root, @Nullable Instruction store) {
    List<Instruction> steps = new ArrayList<>();
    for (Instruction at = root.nextOrdinary(); at != null; at = at.next()) {
      if (at != store
          && Arrays.stream(at.operands())
              .anyMatch(operand -> operand == root || steps.contains(operand))) {
        if (!at.opcode().isPure()
            || !at.mode().isFloat()
            || Arrays.stream(at.operands()).anyMatch(operand -> operand.mode() != root.mode())) {
          return null;
        }
        steps.add(at);
      }
    }
    for (Instruction phi = loop.header().firstPhi(); phi != null; phi = phi.nextPhi()) {
      if (phi != root && (loop.next(phi) == root || steps.contains(loop.next(phi)))) {
        return null;
      }
    }
    return !steps.isEmpty()
            && steps.getLast() == (store == null ? loop.next(root) : store.operand(1))
        ? new Chain(root, store, steps)
        : null;
  }

  /** Emits {@code count} iterations from {@code start}, and returns the value after them. */
  Value advance(Builder builder, Lanes lanes, int count, Value start) {
    Value total = start;
    for (int iteration = 0; iteration < count; iteration++) {
      Map<Value, Value> values = new HashMap<>(Map.of(root, total));
      for (Instruction step : steps) {
        Value[] operands = step.operands();
        for (int i = 0; i < operands.length; i++) {
          operands[i] =
              values.containsKey(operands[i])
                  ? values.get(operands[i])
                  : lanes.element(operands[i], iteration);
        }
        Instruction copy = builder.emit(step.opcode(), step.mode(), operands);
        copy.copyAttributes(step);
        values.put(step, copy);
        total = copy;
      }
    }
    return total;
  }
}
