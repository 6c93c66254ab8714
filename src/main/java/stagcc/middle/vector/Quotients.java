package stagcc.middle.vector;

import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.lower.Divisions;

/** Divides each lane of a vector by a constant above 1. */
final class Quotients {
  private Quotients() {}

  /** The lanes have at most {@code precision} bits. */
  static Value unsigned(Builder builder, Value vector, long divisor, int precision) {
    return Long.bitCount(divisor) == 1
        ? builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, vector, Long.numberOfTrailingZeros(divisor))
        : Divisions.byHighProduct(builder, vector, divisor, precision);
  }

  static Value signed(Builder builder, Value vector, long divisor) {
    int bits = vector.mode().lane().bits();
    Value sign = builder.binary(Opcode.SHIFT_RIGHT, vector, bits - 1);
    if (Long.bitCount(divisor) > 1) {
      return negatedWhere(
          builder, sign, unsigned(builder, negatedWhere(builder, sign, vector), divisor, bits));
    }
    // Negative numbers are first moved towards zero.
    int shift = Long.numberOfTrailingZeros(divisor);
    Value bias = builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, sign, bits - shift);
    return builder.binary(Opcode.SHIFT_RIGHT, builder.binary(Opcode.ADD, vector, bias), shift);
  }

  private static Value negatedWhere(Builder builder, Value mask, Value vector) {
    return builder.binary(Opcode.SUBTRACT, builder.binary(Opcode.XOR, vector, mask), mask);
  }
}
