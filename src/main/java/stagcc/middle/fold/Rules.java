package stagcc.middle.fold;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.KnownBits;
import stagcc.target.Mode;

/** The vocabulary of the rules: questions about operands, and short ways to emit instructions. */
abstract class Rules implements Simplifier.Rule {
  /** What a rule returns to remove an instruction that has no value. */
  static final Value NOTHING = Constant.FALSE;

  final Context context;
  final Builder builder;
  private final int[] uses;

  Rules(Context context, int[] uses) {
    this.context = context;
    this.builder = context.builder();
    this.uses = uses;
  }

  static boolean is(Value value, Opcode opcode) {
    return value.opcode() == opcode;
  }

  /** Whether a value is {@code opcode} with a constant second operand. */
  static boolean isByConstant(Value value, Opcode opcode) {
    return value.opcode() == opcode && right(value) instanceof Constant;
  }

  static Value left(Value value) {
    return ((Instruction) value).operand(0);
  }

  static Value right(Value value) {
    return ((Instruction) value).operand(1);
  }

  /** The constant second operand. */
  static long constant(Value value) {
    return ((Constant) right(value)).value();
  }

  /** The operand of a commutative {@code opcode} that goes with {@code one}, or null. */
  static @Nullable Value partner(Value value, Opcode opcode, Value one) {
    return !is(value, opcode)
        ? null
        : left(value).isSame(one) ? right(value) : right(value).isSame(one) ? left(value) : null;
  }

  static boolean neverOverflows(Value value) {
    return value instanceof Instruction at && at.has(Instruction.NO_OVERFLOW);
  }

  /** Whether a value is an I32 extended to I64 by {@code opcode}. */
  static boolean isWidened(Value value, Opcode opcode) {
    return is(value, opcode) && ((Instruction) value).width() == Mode.I32;
  }

  /** An estimate, which decides only whether a rewrite pays. */
  final boolean isUsedOnce(Value value) {
    return value instanceof Instruction at && (at.id() >= uses.length || uses[at.id()] <= 1);
  }

  /** Certain, unlike {@link #isUsedOnce}. */
  final boolean isUnused(Instruction at) {
    return at.id() < uses.length && uses[at.id()] == 0;
  }

  final Instruction make(Opcode opcode, Value operand) {
    return builder.unary(opcode, operand);
  }

  final Instruction make(Opcode opcode, Value first, Value second) {
    return builder.binary(opcode, first, second);
  }

  final Instruction make(Opcode opcode, Value first, long second) {
    return builder.binary(opcode, first, second);
  }

  /** Flags {@code result} as not overflowing if {@code safe}. */
  static Instruction exact(Instruction result, boolean safe) {
    result.setFlags(safe ? Instruction.NO_OVERFLOW : 0);
    return result;
  }

  static boolean sumFits(Mode mode, long a, long b) {
    long sum = a + b;
    return mode == Mode.I32 ? sum == (int) sum : ((a ^ sum) & (b ^ sum)) >= 0;
  }

  static boolean productFits(Mode mode, long a, long b) {
    return ConstantFolder.integer(
            Opcode.MULTIPLY_OVERFLOWS, Constant.of(mode, a), Constant.of(mode, b))
        == Constant.FALSE;
  }

  static long smallest(Mode mode) {
    return -1L << (mode.bits() - 1);
  }

  /**
   * Replaces an operand of which only the {@code demanded} bits matter, if something simpler has
   * them.
   */
  final @Nullable Value narrowOperand(Instruction at, int index, long demanded) {
    Value simpler = withBits(at.operand(index), demanded, 2);
    if (simpler == at.operand(index)) {
      return null;
    }
    at.setOperand(index, simpler);
    return at;
  }

  private Value withBits(Value value, long demanded, int depth) {
    if (!(value instanceof Instruction at)) {
      return value;
    }
    return switch (at.opcode()) {
      case AND ->
          at.operand(1) instanceof Constant mask && (demanded & ~mask.unsigned()) == 0
              ? at.operand(0)
              : rebuilt(at, demanded, depth);
      case OR, XOR -> {
        for (int side = 0; side < 2; side++) {
          if ((KnownBits.possible(at.operand(side)) & demanded) == 0) {
            yield at.operand(1 - side);
          }
        }
        yield rebuilt(at, demanded, depth);
      }
      case ADD, SUBTRACT, MULTIPLY -> rebuilt(at, KnownBits.fillBelow(demanded), depth);
      case SIGN_EXTEND ->
          at.mode() == Mode.I32 && demanded >>> at.width().bits() == 0 ? at.operand(0) : at;
      default -> at;
    };
  }

  private Value rebuilt(Instruction at, long demanded, int depth) {
    if (depth == 0 || !isUsedOnce(at) || demanded == KnownBits.all(at.mode())) {
      return at;
    }
    Value left = withBits(at.operand(0), demanded, depth - 1);
    Value right = withBits(at.operand(1), demanded, depth - 1);
    if (at.opcode() == Opcode.ADD
        && right instanceof Constant added
        && (added.value() & demanded) == 0) {
      return left;
    }
    return left == at.operand(0) && right == at.operand(1) ? at : make(at.opcode(), left, right);
  }
}
