package stagcc.middle.fold;

import static stagcc.ir.gimple.Opcode.ADD;
import static stagcc.ir.gimple.Opcode.AND;
import static stagcc.ir.gimple.Opcode.MULTIPLY;
import static stagcc.ir.gimple.Opcode.NEGATE;
import static stagcc.ir.gimple.Opcode.NOT;
import static stagcc.ir.gimple.Opcode.SHIFT_LEFT;
import static stagcc.ir.gimple.Opcode.SUBTRACT;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.KnownBits;
import stagcc.target.Mode;

/**
 * Identities of integer arithmetic. A constant operand is on the right, and is never subtracted.
 */
final class ArithmeticRules extends Rules {
  ArithmeticRules(Context context, int[] uses) {
    super(context, uses);
  }

  @Override
  public @Nullable Value apply(Instruction at) {
    Value x = at.operand(0);
    Value y = at.operand(at.operandCount() - 1);
    return switch (at.opcode()) {
      case ADD -> y instanceof Constant c ? addConstant(at, x, c.value()) : add(at, x, y);
      case SUBTRACT -> subtract(at, x, y);
      case MULTIPLY -> y instanceof Constant c ? multiply(at, x, c) : null;
      case DIVIDE, REMAINDER -> signedDivision(at, x, y);
      case DIVIDE_UNSIGNED, REMAINDER_UNSIGNED -> unsignedDivision(at, x, y);
      case NEGATE ->
          is(x, NEGATE)
              ? left(x)
              : is(x, SUBTRACT) && isUsedOnce(x)
                  ? exact(
                      make(SUBTRACT, right(x), left(x)), neverOverflows(at) && neverOverflows(x))
                  : null;
      case ABS ->
          KnownBits.isNonNegative(x) || is(x, Opcode.ABS)
              ? x
              : is(x, NEGATE) ? make(Opcode.ABS, left(x)) : null;
      default -> x == y || partner(x, at.opcode(), y) != null ? x : mergeConstants(at, x, y);
    };
  }

  private @Nullable Value mergeConstants(Instruction at, Value x, Value y) {
    return y instanceof Constant && isByConstant(x, at.opcode())
        ? make(at.opcode(), left(x), make(at.opcode(), right(x), y))
        : null;
  }

  private @Nullable Value addConstant(Instruction at, Value x, long c) {
    if (c == 0) {
      return x;
    }
    if (isByConstant(x, ADD)) {
      return exact(
          make(ADD, left(x), constant(x) + c),
          neverOverflows(at) && neverOverflows(x) && sumFits(at.mode(), constant(x), c));
    }
    if (is(x, SUBTRACT) && left(x) instanceof Constant k) {
      return make(SUBTRACT, Constant.of(at.mode(), k.value() + c), right(x));
    }
    if (is(x, NOT)) {
      return make(SUBTRACT, Constant.of(at.mode(), c - 1), left(x));
    }
    return null;
  }

  private @Nullable Value add(Instruction at, Value x, Value y) {
    if (x == y) {
      return exact(make(SHIFT_LEFT, x, 1), neverOverflows(at));
    }
    Value result = addOrdered(at, x, y);
    return result != null ? result : addOrdered(at, y, x);
  }

  private @Nullable Value addOrdered(Instruction at, Value x, Value y) {
    if (is(y, NEGATE)) {
      return exact(make(SUBTRACT, x, left(y)), neverOverflows(at) && neverOverflows(y));
    }
    if (is(x, SUBTRACT) && right(x) == y) {
      return left(x);
    }
    if (isByConstant(x, MULTIPLY) && left(x) == y && isUsedOnce(x)) {
      return exact(
          make(MULTIPLY, y, constant(x) + 1),
          neverOverflows(at) && neverOverflows(x) && sumFits(at.mode(), constant(x), 1));
    }
    if (isByConstant(x, SHIFT_LEFT)
        && isByConstant(y, Opcode.SHIFT_RIGHT_UNSIGNED)
        && left(x) == left(y)
        && constant(x) + constant(y) == at.mode().bits()) {
      return make(Opcode.OR, x, y);
    }
    return null;
  }

  private @Nullable Value subtract(Instruction at, Value x, Value y) {
    Mode mode = at.mode();
    if (x == y) {
      return Constant.of(mode, 0);
    }
    if (y instanceof Constant c) {
      return exact(make(ADD, x, -c.value()), neverOverflows(at) && c.value() != smallest(mode));
    }
    if (x.is(0)) {
      return exact(make(NEGATE, y), neverOverflows(at));
    }
    if (x.is(-1)) {
      return make(NOT, y);
    }
    if (is(y, NEGATE)) {
      return exact(make(ADD, x, left(y)), neverOverflows(at) && neverOverflows(y));
    }
    Value rest = partner(x, ADD, y);
    if (rest != null) {
      return rest;
    }
    rest = partner(y, ADD, x);
    if (rest != null) {
      return make(NEGATE, rest);
    }
    if (is(y, SUBTRACT) && left(y).isSame(x)) {
      return right(y);
    }
    if (is(x, SUBTRACT) && left(x) == y) {
      return make(NEGATE, right(x));
    }
    if (x instanceof Constant k && isByConstant(y, ADD)) {
      return make(SUBTRACT, Constant.of(mode, k.value() - constant(y)), left(y));
    }
    if (is(x, ADD)) {
      for (int side = 0; side < 2; side++) {
        rest = partner(y, ADD, ((Instruction) x).operand(side));
        if (rest != null) {
          return make(SUBTRACT, ((Instruction) x).operand(1 - side), rest);
        }
      }
    }
    return null;
  }

  private @Nullable Value multiply(Instruction at, Value x, Constant factor) {
    long c = factor.value();
    if (c == 0) {
      return factor;
    }
    if (c == -1) {
      return exact(make(NEGATE, x), neverOverflows(at));
    }
    boolean safe = neverOverflows(at) && neverOverflows(x);
    if (isByConstant(x, MULTIPLY)) {
      return exact(
          make(MULTIPLY, left(x), constant(x) * c), safe && productFits(at.mode(), constant(x), c));
    }
    if (Long.bitCount(factor.unsigned()) == 1) {
      return exact(make(SHIFT_LEFT, x, Long.numberOfTrailingZeros(c)), neverOverflows(at) && c > 0);
    }
    if (isByConstant(x, SHIFT_LEFT) && isUsedOnce(x)) {
      return exact(
          make(MULTIPLY, left(x), c << constant(x)),
          safe
              && constant(x) < at.mode().bits() - 1
              && productFits(at.mode(), c, 1L << constant(x)));
    }
    return null;
  }

  private @Nullable Value signedDivision(Instruction at, Value x, Value y) {
    boolean quotient = at.opcode() == Opcode.DIVIDE;
    if (y.is(1) || y.is(-1)) {
      return !quotient ? Constant.of(at.mode(), 0) : y.is(1) ? x : make(NEGATE, x);
    }
    if (KnownBits.isNonNegative(y) && KnownBits.isNonNegative(x)) {
      return make(quotient ? Opcode.DIVIDE_UNSIGNED : Opcode.REMAINDER_UNSIGNED, x, y);
    }
    if (quotient && y instanceof Constant c && c.value() > 0) {
      if (isByConstant(x, MULTIPLY) && neverOverflows(x) && constant(x) % c.value() == 0) {
        return exact(make(MULTIPLY, left(x), constant(x) / c.value()), true);
      }
      if (Long.bitCount(c.value()) == 1 && (KnownBits.possible(x) & (c.value() - 1)) == 0) {
        return make(Opcode.SHIFT_RIGHT, x, Long.numberOfTrailingZeros(c.value()));
      }
    }
    return null;
  }

  private @Nullable Value unsignedDivision(Instruction at, Value x, Value y) {
    boolean quotient = at.opcode() == Opcode.DIVIDE_UNSIGNED;
    if (y instanceof Constant c && !c.is(0)) {
      if (Long.bitCount(c.unsigned()) == 1) {
        return quotient
            ? make(Opcode.SHIFT_RIGHT_UNSIGNED, x, Long.numberOfTrailingZeros(c.value()))
            : make(AND, x, c.value() - 1);
      }
      if (Long.compareUnsigned(KnownBits.possible(x), c.unsigned()) < 0) {
        return quotient ? Constant.of(at.mode(), 0) : x;
      }
    }
    if (is(y, SHIFT_LEFT) && left(y).is(1)) {
      return quotient
          ? make(Opcode.SHIFT_RIGHT_UNSIGNED, x, right(y))
          : make(AND, x, make(ADD, y, -1));
    }
    if (at.mode() == Mode.I64
        && !y.is(0)
        && (KnownBits.possible(y) | KnownBits.possible(x)) >>> Integer.SIZE == 0) {
      Value narrow =
          make(
              at.opcode(),
              builder.extend(x, Mode.I32, Mode.I32, false),
              builder.extend(y, Mode.I32, Mode.I32, false));
      return builder.extend(narrow, Mode.I32, Mode.I64, false);
    }
    return null;
  }
}
