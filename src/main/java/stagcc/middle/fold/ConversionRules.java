package stagcc.middle.fold;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.KnownBits;
import stagcc.target.Mode;

/**
 * Identities of extensions, truncations and bit casts. Until the last passes an extension either
 * widens an I32 to an I64, or extends a sign within an I32; clearing high bits is an {@code AND}.
 */
final class ConversionRules extends Rules {
  ConversionRules(Context context, int[] uses) {
    super(context, uses);
  }

  @Override
  public @Nullable Value apply(Instruction at) {
    Value x = at.operand(0);
    return switch (at.opcode()) {
      case SIGN_EXTEND, ZERO_EXTEND -> extension(at, x, at.opcode() == Opcode.SIGN_EXTEND);
      case TRUNCATE -> truncation(at, x);
      case BIT_CAST ->
          x.mode() == at.mode()
              ? x
              : is(x, Opcode.BIT_CAST) ? builder.bitCast(left(x), at.mode()) : null;
      default -> extraction(at, x);
    };
  }

  private @Nullable Value extension(Instruction at, Value x, boolean signed) {
    Mode width = at.width();
    long mask = Constant.mask(width.bits());
    if (width == Mode.I32) {
      if (!is(x, Opcode.TRUNCATE)) {
        return null;
      }
      return (signed
              ? KnownBits.signedWidth(left(x)) <= Integer.SIZE
              : KnownBits.possible(left(x)) >>> Integer.SIZE == 0)
          ? left(x)
          : null;
    }
    if (at.mode() == Mode.I64) {
      return builder.extend(builder.extend(x, width, Mode.I32, signed), Mode.I32, Mode.I64, signed);
    }
    if (!signed) {
      return make(Opcode.AND, x, mask);
    }
    return KnownBits.signedWidth(x) <= width.bits() ? x : narrowOperand(at, 0, mask);
  }

  private @Nullable Value truncation(Instruction at, Value x) {
    if (isWidened(x, Opcode.SIGN_EXTEND) || isWidened(x, Opcode.ZERO_EXTEND)) {
      return left(x);
    }
    Value result = narrowOperand(at, 0, KnownBits.all(Mode.I32));
    if (result != null || !isUsedOnce(x)) {
      return result;
    }
    return switch (x.opcode()) {
      case ADD, SUBTRACT, MULTIPLY, AND, OR, XOR ->
          isNarrow(left(x)) || isNarrow(right(x))
              ? make(x.opcode(), low(left(x)), low(right(x)))
              : null;
      case SHIFT_LEFT ->
          isByConstant(x, Opcode.SHIFT_LEFT) && constant(x) >= Integer.SIZE ? Constant.FALSE : null;
      case SHIFT_RIGHT_UNSIGNED ->
          isByConstant(x, x.opcode())
                  && constant(x) < Integer.SIZE
                  && isWidened(left(x), Opcode.ZERO_EXTEND)
              ? make(x.opcode(), left(left(x)), right(x))
              : null;
      default -> null;
    };
  }

  private static boolean isNarrow(Value value) {
    return value instanceof Constant
        || is(value, Opcode.SIGN_EXTEND)
        || is(value, Opcode.ZERO_EXTEND);
  }

  private Value low(Value value) {
    return builder.emit(Opcode.TRUNCATE, Mode.I32, value);
  }

  private @Nullable Value extraction(Instruction at, Value x) {
    Mode lane = x.mode().lane();
    int index = (int) at.immediate();
    if (!(x instanceof Instruction vector)) {
      return null;
    }
    if (is(x, Opcode.SHUFFLE)) {
      int source = vector.lanes()[index];
      return builder.extract(vector.operand(source / x.mode().lanes()), source % x.mode().lanes());
    }
    if (is(x, Opcode.INSERT) && vector.immediate() != index) {
      return builder.extract(left(x), index);
    }
    Value scalar = is(x, Opcode.SPLAT) ? left(x) : is(x, Opcode.INSERT) ? right(x) : null;
    return scalar == null || lane.isFloat()
        ? scalar
        : builder.extend(scalar, lane, at.mode(), false);
  }
}
