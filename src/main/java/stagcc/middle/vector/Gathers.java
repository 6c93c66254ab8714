package stagcc.middle.vector;

import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Value;

/** Puts a vector together from scalars. */
final class Gathers {
  private Gathers() {}

  /** Floats are already in the first lane of a register, so pairs of them are shuffled together. */
  static Value of(Builder builder, Value[] floats) {
    Value empty = Constant.undefined(floats[0].mode().vector());
    Value first = builder.insert(empty, 0, floats[0]);
    if (floats.length == 2) {
      return builder.insert(first, 1, floats[1]);
    }
    Value low = builder.shuffle(first, builder.insert(empty, 0, floats[1]), 0, 4, 1, 5);
    Value high =
        builder.shuffle(
            builder.insert(empty, 0, floats[2]), builder.insert(empty, 0, floats[3]), 0, 4, 1, 5);
    return builder.shuffle(low, high, 0, 1, 4, 5);
  }
}
