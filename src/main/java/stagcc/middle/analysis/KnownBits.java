package stagcc.middle.analysis;

import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.middle.fold.ConstantFolder;
import stagcc.target.Mode;

/** What a few steps back through its definition show about the bits of a scalar integer. */
public final class KnownBits {
  private static final int DEPTH = 6;
  private static final int MOST_PHI_OPERANDS = 4;

  private KnownBits() {}

  /** The bits of a mode. */
  public static long all(Mode mode) {
    return Constant.mask(mode.bits());
  }

  /** The bits that may be set; none lie above the value's mode. */
  public static long possible(Value value) {
    return possible(value, DEPTH);
  }

  public static boolean isNonNegative(Value value) {
    return possible(value) >>> (value.mode().bits() - 1) == 0;
  }

  /** All bits up to the highest that is set. */
  public static long fillBelow(long bits) {
    return bits == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(bits);
  }

  private static long possible(Value value, int depth) {
    if (value instanceof Constant constant) {
      return constant.unsigned();
    }
    if (value instanceof Slot slot) {
      return -(long) slot.alignment();
    }
    long all = all(value.mode());
    if (!(value instanceof Instruction at)) {
      return all;
    }
    if (at.opcode() == Opcode.LOAD) {
      return at.has(Instruction.SIGNED) ? all : Constant.mask(at.width().bits());
    }
    return depth == 0 ? all : compute(at, depth - 1) & all;
  }

  private static long compute(Instruction at, int depth) {
    int bits = at.mode().bits();
    return switch (at.opcode()) {
      case COMPARE, MULTIPLY_OVERFLOWS, MULTIPLY_OVERFLOWS_UNSIGNED, CONSTANT_P -> 1;
      case AND -> possible(at.operand(0), depth) & possible(at.operand(1), depth);
      case OR, XOR, MIN, MAX, MIN_UNSIGNED, MAX_UNSIGNED -> union(at, 0, depth);
      case SELECT -> union(at, 2, depth);
      case PHI -> at.operandCount() <= MOST_PHI_OPERANDS ? union(at, 0, depth / 2) : -1;
      case TRUNCATE, EXPECT -> possible(at.operand(0), depth);
      case ZERO_EXTEND -> possible(at.operand(0), depth) & Constant.mask(at.width().bits());
      case SIGN_EXTEND ->
          ConstantFolder.signExtend(possible(at.operand(0), depth), at.width().bits());
      case SHIFT_LEFT ->
          at.operand(1) instanceof Constant count
              ? possible(at.operand(0), depth) << (count.value() & (bits - 1))
              : -1;
      case SHIFT_RIGHT_UNSIGNED, SHIFT_RIGHT -> {
        long source = possible(at.operand(0), depth);
        if (!(at.operand(1) instanceof Constant count)) {
          yield fillBelow(source);
        }
        yield at.opcode() == Opcode.SHIFT_RIGHT
            ? ConstantFolder.signExtend(source, bits) >> (count.value() & (bits - 1))
            : source >>> (count.value() & (bits - 1));
      }
      case ADD -> {
        long right = possible(at.operand(1), depth / 2 + depth % 2);
        long left = possible(at.operand(0), depth);
        long either = left | right;
        yield (left & right) == 0
            ? either
            : (either < 0 ? -1 : fillBelow(left + right)) & -Long.lowestOneBit(either);
      }
      case MULTIPLY -> {
        long left = possible(at.operand(0), depth / 2);
        long right = possible(at.operand(1), depth / 2);
        yield (Math.unsignedMultiplyHigh(left, right) == 0 ? fillBelow(left * right) : -1)
            & -(Long.lowestOneBit(left) * Long.lowestOneBit(right));
      }
      case DIVIDE_UNSIGNED ->
          fillBelow(
              Long.divideUnsigned(
                  possible(at.operand(0), depth),
                  at.operand(1) instanceof Constant divisor && !divisor.is(0)
                      ? divisor.unsigned()
                      : 1));
      case REMAINDER_UNSIGNED ->
          fillBelow(possible(at.operand(0), depth / 2))
              & fillBelow(possible(at.operand(1), depth / 2));
      case POPULATION_COUNT -> fillBelow(bits);
      case EXTRACT -> Constant.mask(at.operand(0).mode().lane().bits());
      default -> -1;
    };
  }

  private static long union(Instruction at, int from, int depth) {
    long bits = 0;
    long all = all(at.mode());
    for (int i = at.operandCount() - 1; i >= from && bits != all; i--) {
      bits |= possible(at.operand(i), depth);
    }
    return bits;
  }

  /** How many low bits hold the value, the others being copies of the highest of them. */
  public static int signedWidth(Value value) {
    return signedWidth(value, DEPTH / 2);
  }

  private static int signedWidth(Value value, int depth) {
    int bits = value.mode().bits();
    if (value instanceof Constant constant) {
      return Long.SIZE
          + 1
          - Long.numberOfLeadingZeros(constant.value() < 0 ? ~constant.value() : constant.value());
    }
    if (!(value instanceof Instruction at)) {
      return bits;
    }
    if (at.opcode() == Opcode.SIGN_EXTEND
        || (at.opcode() == Opcode.LOAD && at.has(Instruction.SIGNED))) {
      return at.width().bits();
    }
    int width =
        depth == 0
            ? bits
            : switch (at.opcode()) {
              case SHIFT_RIGHT ->
                  Math.max(
                      1,
                      signedWidth(at.operand(0), depth - 1)
                          - (at.operand(1) instanceof Constant count
                              ? (int) count.value() & (bits - 1)
                              : 0));
              case TRUNCATE, NOT -> signedWidth(at.operand(0), depth - 1);
              case OR, XOR, MIN, MAX -> widest(at, 0, depth - 1);
              case SELECT -> widest(at, 2, depth - 1);
              case PHI -> at.operandCount() <= MOST_PHI_OPERANDS ? widest(at, 0, depth - 1) : bits;
              case ADD, SUBTRACT, NEGATE -> widest(at, 0, depth - 1) + 1;
              default -> Long.SIZE + 1 - Long.numberOfLeadingZeros(possible(at, depth));
            };
    return Math.min(bits, width);
  }

  private static int widest(Instruction at, int from, int depth) {
    int width = 1;
    for (int i = from; i < at.operandCount(); i++) {
      width = Math.max(width, signedWidth(at.operand(i), depth));
    }
    return width;
  }
}
