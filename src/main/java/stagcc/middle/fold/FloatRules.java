package stagcc.middle.fold;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.KnownBits;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/** Identities of floating-point arithmetic that keep every number, infinity and sign of zero. */
final class FloatRules extends Rules {
  FloatRules(Context context, int[] uses) {
    super(context, uses);
  }

  @Override
  public @Nullable Value apply(Instruction at) {
    Value x = at.operand(0);
    Value y = at.operand(at.operandCount() - 1);
    if (context.settings().has(Flag.ROUNDING_MATH)) {
      return null;
    }
    double c =
        y instanceof Constant constant && y.mode().isFloat() && y.mode().size() <= Double.BYTES
            ? constant.real()
            : Double.NaN;
    return switch (at.opcode()) {
      case ADD ->
          Double.compare(c, -0.0) == 0
              ? x
              : is(y, Opcode.NEGATE)
                  ? make(Opcode.SUBTRACT, x, left(y))
                  : is(x, Opcode.NEGATE) ? make(Opcode.SUBTRACT, y, left(x)) : null;
      case SUBTRACT ->
          Double.compare(c, 0.0) == 0
              ? x
              : is(y, Opcode.NEGATE) ? make(Opcode.ADD, x, left(y)) : null;
      case MULTIPLY -> c == 1 ? x : c == 2 ? make(Opcode.ADD, x, x) : withoutNegations(at, x, y);
      case DIVIDE ->
          hasExactInverse(at.mode(), c)
              ? make(Opcode.MULTIPLY, x, Constant.real(at.mode(), 1 / c))
              : withoutNegations(at, x, y);
      case NEGATE -> is(x, Opcode.NEGATE) ? left(x) : null;
      case ABS -> is(x, Opcode.NEGATE) || is(x, Opcode.ABS) ? make(Opcode.ABS, left(x)) : null;
      case FLOAT_CONVERT -> conversion(at, x);
      case FLOAT_TO_INTEGER ->
          x instanceof Instruction call && is(call, Opcode.CALL)
              ? rounded(at.mode(), call)
              : isWidenedSingle(x)
                  ? builder.emit(at.opcode(), at.mode(), left(x))
                  : is(x, Opcode.INTEGER_TO_FLOAT)
                          && x.mode() == Mode.F64
                          && left(x).mode() == Mode.I32
                      ? builder.extend(left(x), Mode.I32, at.mode(), true)
                      : null;
      case INTEGER_TO_FLOAT ->
          isWidened(x, Opcode.SIGN_EXTEND)
                  || (isWidened(x, Opcode.ZERO_EXTEND) && KnownBits.isNonNegative(left(x)))
              ? builder.emit(at.opcode(), at.mode(), left(x))
              : null;
      default -> null;
    };
  }

  /** A conversion cuts towards zero. The other ways of rounding need no library to get there. */
  private @Nullable Value rounded(Mode integer, Instruction call) {
    Mode mode = call.mode();
    if (!isUsedOnce(call)
        || mode.size() > Double.BYTES
        || !call.takes(mode)
        || context.favorsSize()) {
      return null;
    }
    Value x = call.operand(1);
    return switch (call.builtinName()) {
      case "trunc", "truncf" -> builder.emit(Opcode.FLOAT_TO_INTEGER, integer, x);
      case "floor", "floorf" -> stepped(integer, x, Condition.LT, Opcode.SUBTRACT);
      case "ceil", "ceilf" -> stepped(integer, x, Condition.GT, Opcode.ADD);
      case "round", "roundf" -> {
        // A whole half would carry the float just below a half up to one.
        Constant half =
            Constant.real(mode, mode == Mode.F32 ? Math.nextDown(0.5f) : Math.nextDown(0.5));
        yield builder.emit(
            Opcode.FLOAT_TO_INTEGER, integer, make(Opcode.ADD, x, make(Opcode.COPY_SIGN, half, x)));
      }
      default -> null;
    };
  }

  private Value stepped(Mode integer, Value x, Condition beyond, Opcode step) {
    Value cut = builder.emit(Opcode.FLOAT_TO_INTEGER, integer, x);
    Value missed = builder.compare(beyond, x, builder.emit(Opcode.INTEGER_TO_FLOAT, x.mode(), cut));
    return make(step, cut, builder.extend(missed, Mode.I32, integer, false));
  }

  private @Nullable Value withoutNegations(Instruction at, Value x, Value y) {
    return is(x, Opcode.NEGATE) && is(y, Opcode.NEGATE)
        ? make(at.opcode(), left(x), left(y))
        : null;
  }

  private static boolean hasExactInverse(Mode mode, double divisor) {
    int exponent = Math.getExponent(divisor);
    return Math.abs(exponent) < (mode == Mode.F32 ? Float.MAX_EXPONENT : Double.MAX_EXPONENT)
        && Math.abs(divisor) == Math.scalb(1.0, exponent);
  }

  private @Nullable Value conversion(Instruction at, Value x) {
    if (is(x, Opcode.FLOAT_CONVERT) && left(x).mode().size() < x.mode().size()) {
      return left(x).mode() == at.mode()
          ? left(x)
          : builder.emit(Opcode.FLOAT_CONVERT, at.mode(), left(x));
    }
    if (at.mode() != Mode.F32 || x.mode() != Mode.F64 || !isUsedOnce(x)) {
      return null;
    }
    // One operation on floats gives the same whether it is rounded once, or first to double.
    return switch (x.opcode()) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE -> {
        Value a = asSingle(left(x));
        Value b = asSingle(right(x));
        yield a == null || b == null ? null : make(x.opcode(), a, b);
      }
      case NEGATE, ABS, SQRT -> isWidenedSingle(left(x)) ? make(x.opcode(), left(left(x))) : null;
      default -> null;
    };
  }

  static boolean isWidenedSingle(Value value) {
    return is(value, Opcode.FLOAT_CONVERT) && left(value).mode() == Mode.F32;
  }

  /** The F32 that equals an F64, if one is at hand. */
  static @Nullable Value asSingle(Value value) {
    if (value instanceof Constant c) {
      return (float) c.real() == c.real() ? Constant.real(Mode.F32, c.real()) : null;
    }
    return isWidenedSingle(value) ? left(value) : null;
  }
}
