package stagcc.middle.lower;

import java.math.BigInteger;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.KnownBits;
import stagcc.target.Mode;

/**
 * Divides by a constant with a multiplication, after Granlund and Montgomery, "Division by
 * Invariant Integers using Multiplication" (1994). A 32-bit division uses one 64-bit product.
 */
public final class Divisions {
  private final Builder builder;

  private Divisions(Builder builder) {
    this.builder = builder;
  }

  public static void run(Context context) {
    for (Block block : context.function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode().isDivision()
            && at.mode().isInteger()
            && at.operand(1) instanceof Constant divisor
            && !divisor.is(0)
            && (!context.favorsSize() || Long.bitCount(divisor.value()) == 1)) {
          at.replaceWith(new Divisions(context.before(at)).expand(at, divisor));
        }
      }
    }
  }

  private Value expand(Instruction at, Constant divisor) {
    Value x = at.operand(0);
    boolean signed = at.opcode() == Opcode.DIVIDE || at.opcode() == Opcode.REMAINDER;
    Value quotient = signed ? signed(x, divisor.value()) : unsigned(x, divisor);
    boolean remainder = at.opcode() == Opcode.REMAINDER || at.opcode() == Opcode.REMAINDER_UNSIGNED;
    return remainder
        ? builder.binary(Opcode.SUBTRACT, x, builder.binary(Opcode.MULTIPLY, quotient, divisor))
        : quotient;
  }

  /** A multiplier and a shift such that {@code x * multiplier >> shift} is the quotient. */
  private record Magic(BigInteger multiplier, int shift) {
    /**
     * The least shift from {@code least} up that is exact for dividends of {@code precision} bits.
     */
    static Magic of(long unsignedDivisor, int precision, int least) {
      BigInteger divisor = new BigInteger(Long.toUnsignedString(unsignedDivisor));
      for (int shift = Math.max(precision, least); ; shift++) {
        BigInteger power = BigInteger.ONE.shiftLeft(shift);
        BigInteger multiplier = power.divide(divisor).add(BigInteger.ONE);
        if (multiplier
                .multiply(divisor)
                .subtract(power)
                .compareTo(BigInteger.ONE.shiftLeft(shift - precision))
            <= 0) {
          return new Magic(multiplier, shift);
        }
      }
    }
  }

  private Value signed(Value x, long divisor) {
    int bits = x.mode().bits();
    long magnitude = Math.abs(divisor);
    Value quotient;
    if (magnitude == 1) {
      quotient = x;
    } else if (Long.bitCount(magnitude) == 1) {
      int shift = Long.numberOfTrailingZeros(magnitude);
      Value bias =
          builder.binary(
              Opcode.SHIFT_RIGHT_UNSIGNED,
              shift == 1 ? x : builder.binary(Opcode.SHIFT_RIGHT, x, bits - 1),
              bits - shift);
      quotient = builder.binary(Opcode.SHIFT_RIGHT, builder.binary(Opcode.ADD, x, bias), shift);
    } else {
      Magic magic = Magic.of(magnitude, bits - 1, bits);
      long multiplier = magic.multiplier.longValue();
      Value floor;
      if (x.mode() == Mode.I32) {
        floor =
            narrow(
                builder.binary(
                    Opcode.SHIFT_RIGHT,
                    builder.binary(
                        Opcode.MULTIPLY, builder.extend(x, Mode.I32, Mode.I64, true), multiplier),
                    magic.shift));
      } else {
        Value high = builder.binary(Opcode.MULTIPLY_HIGH, x, multiplier);
        floor =
            builder.binary(
                Opcode.SHIFT_RIGHT,
                multiplier < 0 ? builder.binary(Opcode.ADD, high, x) : high,
                magic.shift - bits);
      }
      quotient =
          builder.binary(Opcode.SUBTRACT, floor, builder.binary(Opcode.SHIFT_RIGHT, x, bits - 1));
    }
    return divisor < 0 ? builder.unary(Opcode.NEGATE, quotient) : quotient;
  }

  private Value unsigned(Value x, Constant constant) {
    Mode mode = x.mode();
    long divisor = constant.unsigned();
    if (Long.bitCount(divisor) == 1) {
      return builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, x, Long.numberOfTrailingZeros(divisor));
    }
    if (constant.value() < 0) {
      return builder.extend(builder.compare(Condition.GEU, x, constant), Mode.I32, mode, false);
    }
    int precision = Math.max(1, Long.SIZE - Long.numberOfLeadingZeros(KnownBits.possible(x)));
    if (mode == Mode.I32) {
      Magic magic = Magic.of(divisor, precision, 0);
      Value wide = builder.extend(x, Mode.I32, Mode.I64, false);
      if (precision + magic.multiplier.bitLength() <= Long.SIZE) {
        return narrow(
            builder.binary(
                Opcode.SHIFT_RIGHT_UNSIGNED,
                builder.binary(Opcode.MULTIPLY, wide, magic.multiplier.longValue()),
                magic.shift));
      }
      return narrow(
          builder.binary(
              Opcode.MULTIPLY_HIGH_UNSIGNED,
              wide,
              magic.multiplier.shiftLeft(Long.SIZE - magic.shift).longValue()));
    }
    return byHighProduct(builder, x, divisor, precision);
  }

  /**
   * The unsigned quotient of a scalar, or of each lane, that has at most {@code precision} bits.
   */
  public static Value byHighProduct(Builder builder, Value x, long divisor, int precision) {
    int bits = x.mode().lane().bits();
    Magic magic = Magic.of(divisor, precision, bits);
    Value high = builder.binary(Opcode.MULTIPLY_HIGH_UNSIGNED, x, magic.multiplier.longValue());
    if (magic.multiplier.bitLength() <= bits) {
      return builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, high, magic.shift - bits);
    }
    // The multiplier has one bit too many: add the dividend once more, halving first so that
    // nothing is lost.
    Value half =
        builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, builder.binary(Opcode.SUBTRACT, x, high), 1);
    return builder.binary(
        Opcode.SHIFT_RIGHT_UNSIGNED,
        builder.binary(Opcode.ADD, half, high),
        magic.shift - bits - 1);
  }

  private Value narrow(Value wide) {
    return builder.emit(Opcode.TRUNCATE, Mode.I32, wide);
  }
}
