package stagcc.middle.fold;

import static stagcc.ir.gimple.Opcode.ADD;
import static stagcc.ir.gimple.Opcode.AND;
import static stagcc.ir.gimple.Opcode.NOT;
import static stagcc.ir.gimple.Opcode.OR;
import static stagcc.ir.gimple.Opcode.ROTATE_LEFT;
import static stagcc.ir.gimple.Opcode.ROTATE_RIGHT;
import static stagcc.ir.gimple.Opcode.SHIFT_LEFT;
import static stagcc.ir.gimple.Opcode.SHIFT_RIGHT;
import static stagcc.ir.gimple.Opcode.SHIFT_RIGHT_UNSIGNED;
import static stagcc.ir.gimple.Opcode.XOR;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.KnownBits;
import stagcc.target.Mode;

/** Identities of bitwise operations, shifts and rotations. A constant count is within the width. */
final class BitwiseRules extends Rules {
  BitwiseRules(Context context, int[] uses) {
    super(context, uses);
  }

  @Override
  public @Nullable Value apply(Instruction at) {
    Value x = at.operand(0);
    Value y = at.operand(at.operandCount() - 1);
    return switch (at.opcode()) {
      case AND, OR, XOR -> y instanceof Constant c ? withConstant(at, x, c) : withValues(at, x, y);
      case NOT ->
          is(x, NOT)
              ? left(x)
              : is(x, Opcode.NEGATE)
                  ? make(ADD, left(x), -1)
                  : isByConstant(x, XOR) ? make(XOR, left(x), ~constant(x)) : null;
      case BYTE_SWAP -> is(x, Opcode.BYTE_SWAP) ? left(x) : null;
      default ->
          x.is(0) || (x.is(-1) && at.opcode() != SHIFT_LEFT && at.opcode() != SHIFT_RIGHT_UNSIGNED)
              ? x
              : y instanceof Constant count ? shift(at, x, count.value()) : simplifyCount(at);
    };
  }

  private @Nullable Value withConstant(Instruction at, Value x, Constant c) {
    Opcode opcode = at.opcode();
    if (c.is(0)) {
      return opcode == AND ? c : x;
    }
    if (c.is(-1)) {
      return opcode == AND ? x : opcode == OR ? c : make(NOT, x);
    }
    if (isByConstant(x, opcode)) {
      return make(opcode, left(x), make(opcode, right(x), c));
    }
    if (opcode == XOR) {
      if (c.is(1) && x instanceof Instruction test && is(x, Opcode.COMPARE)) {
        return builder.compare(test.condition().negated(left(x).mode()), left(x), right(x));
      }
      return is(x, NOT) ? make(XOR, left(x), ~c.value()) : null;
    }
    long possible = KnownBits.possible(x);
    if ((possible & ~c.unsigned()) == 0) {
      return opcode == AND ? x : c;
    }
    if (opcode == OR) {
      return narrowOperand(at, 0, ~c.value() & KnownBits.all(at.mode()));
    }
    if ((possible & c.unsigned()) == 0) {
      return Constant.of(at.mode(), 0);
    }
    if (isByConstant(x, OR) && (c.value() & ~constant(x)) == 0) {
      return c;
    }
    if (isByConstant(x, SHIFT_RIGHT)
        && isUsedOnce(x)
        && c.unsigned() >>> (at.mode().bits() - constant(x)) == 0) {
      return make(AND, make(SHIFT_RIGHT_UNSIGNED, left(x), right(x)), c);
    }
    if ((isWidened(x, Opcode.SIGN_EXTEND) || isWidened(x, Opcode.ZERO_EXTEND))
        && isUsedOnce(x)
        && c.value() >>> Integer.SIZE == 0) {
      return builder.extend(make(AND, left(x), c.value()), Mode.I32, Mode.I64, false);
    }
    return narrowOperand(at, 0, c.unsigned());
  }

  private @Nullable Value withValues(Instruction at, Value x, Value y) {
    Opcode opcode = at.opcode();
    if (x == y) {
      return opcode == XOR ? Constant.of(at.mode(), 0) : x;
    }
    Value result = ordered(at, x, y);
    result = result != null ? result : ordered(at, y, x);
    if (result != null || x.opcode() != y.opcode() || !isUsedOnce(x) || !isUsedOnce(y)) {
      return result;
    }
    if (is(x, NOT)) {
      return opcode == XOR
          ? make(XOR, left(x), left(y))
          : make(NOT, make(opcode == AND ? OR : AND, left(x), left(y)));
    }
    if (is(x, AND) && opcode != AND) {
      for (int side = 0; side < 2; side++) {
        Value shared = ((Instruction) x).operand(side);
        Value rest = partner(y, AND, shared);
        if (rest != null) {
          return make(AND, make(opcode, ((Instruction) x).operand(1 - side), rest), shared);
        }
      }
    }
    return is(x, Opcode.COMPARE) ? Orderings.asComparison(builder, at) : null;
  }

  private @Nullable Value ordered(Instruction at, Value x, Value y) {
    Opcode opcode = at.opcode();
    if (is(y, NOT) && left(y) == x) {
      return Constant.of(at.mode(), opcode == AND ? 0 : -1);
    }
    Value rest = partner(y, opcode, x);
    if (rest != null) {
      return opcode == XOR ? rest : y;
    }
    if (opcode != XOR && partner(y, opcode == AND ? OR : AND, x) != null) {
      return x;
    }
    if (opcode == AND) {
      return null;
    }
    if (is(x, SHIFT_LEFT) && is(y, SHIFT_RIGHT_UNSIGNED) && left(x) == left(y)) {
      return rotation(at, x, y);
    }
    if (is(x, AND) && is(y, AND) && isUsedOnce(x) && isUsedOnce(y)) {
      // (m & a) | (~m & b) picks bits: it is b ^ (m & (a ^ b)).
      for (int side = 0; side < 2; side++) {
        Value inverse = ((Instruction) y).operand(side);
        Value a = is(inverse, NOT) && isUsedOnce(inverse) ? partner(x, AND, left(inverse)) : null;
        if (a != null) {
          Value b = ((Instruction) y).operand(1 - side);
          return make(XOR, make(AND, make(XOR, a, b), left(inverse)), b);
        }
      }
    }
    return null;
  }

  private @Nullable Value rotation(Instruction at, Value up, Value down) {
    int bits = at.mode().bits();
    if (right(up) instanceof Constant && right(down) instanceof Constant) {
      return constant(up) + constant(down) == bits
          ? make(ROTATE_RIGHT, left(up), right(down))
          : null;
    }
    // With a count of zero both shifts give the value, and only an or of them does too.
    if (at.opcode() != OR) {
      return null;
    }
    return negates(right(down), right(up), bits)
        ? make(ROTATE_LEFT, left(up), right(up))
        : negates(right(up), right(down), bits) ? make(ROTATE_RIGHT, left(up), right(down)) : null;
  }

  /** Whether one count is minus the other, modulo the width. */
  private static boolean negates(Value count, Value other, int bits) {
    if (is(count, Opcode.TRUNCATE) && is(other, Opcode.TRUNCATE)) {
      return negates(left(count), left(other), bits);
    }
    return (is(count, Opcode.NEGATE) && left(count) == other)
        || (is(count, Opcode.SUBTRACT)
            && right(count) == other
            && left(count) instanceof Constant k
            && k.value() % bits == 0);
  }

  private @Nullable Value simplifyCount(Instruction at) {
    return narrowOperand(at, 1, at.mode().bits() - 1);
  }

  private @Nullable Value shift(Instruction at, Value x, long count) {
    Opcode opcode = at.opcode();
    Mode mode = at.mode();
    int bits = mode.bits();
    long all = KnownBits.all(mode);
    if (count == 0) {
      return x;
    }
    if (count < 0 || count >= bits) {
      return make(opcode, x, count & (bits - 1));
    }
    if (opcode == ROTATE_LEFT) {
      return make(ROTATE_RIGHT, x, bits - count);
    }
    if (isByConstant(x, opcode)) {
      long total = constant(x) + count;
      if (total < bits || opcode == ROTATE_RIGHT) {
        return exact(make(opcode, left(x), total), neverOverflows(at) && neverOverflows(x));
      }
      return opcode == SHIFT_RIGHT ? make(opcode, left(x), bits - 1) : Constant.of(mode, 0);
    }
    if (opcode == ROTATE_RIGHT) {
      return null;
    }
    if (opcode == SHIFT_LEFT) {
      if ((isByConstant(x, SHIFT_RIGHT) || isByConstant(x, SHIFT_RIGHT_UNSIGNED))
          && constant(x) == count) {
        return make(AND, left(x), -1L << count);
      }
      if (isByConstant(x, Opcode.MULTIPLY) && isUsedOnce(x) && count < bits - 1) {
        return exact(make(Opcode.MULTIPLY, x, 1L << count), neverOverflows(at));
      }
      return neverOverflows(at) ? null : narrowOperand(at, 0, all >>> count);
    }
    if (isByConstant(x, SHIFT_LEFT) && constant(x) == count) {
      int kept = bits - (int) count;
      if (opcode == SHIFT_RIGHT_UNSIGNED) {
        return make(AND, left(x), all >>> count);
      }
      if (neverOverflows(x) || KnownBits.signedWidth(left(x)) <= kept) {
        return left(x);
      }
      if (kept >= Byte.SIZE && Integer.bitCount(kept) == 1) {
        return builder.extend(left(x), Mode.integer(kept / Byte.SIZE), mode, true);
      }
    }

    long possible = KnownBits.possible(x);
    if (possible >>> count == 0) {
      return Constant.of(mode, 0);
    }
    if (opcode == SHIFT_RIGHT && possible >>> (bits - 1) == 0) {
      return make(SHIFT_RIGHT_UNSIGNED, x, count);
    }
    if (opcode == SHIFT_RIGHT_UNSIGNED && isByConstant(x, AND) && isUsedOnce(x)) {
      return make(AND, make(opcode, left(x), count), (constant(x) & all) >>> count);
    }
    return narrowOperand(at, 0, (all << count) & all);
  }
}
