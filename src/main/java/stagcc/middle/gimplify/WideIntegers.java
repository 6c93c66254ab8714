package stagcc.middle.gimplify;

import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** Arithmetic on integers of more than 64 bits, each a low and a high half. */
final class WideIntegers {
  private static final Constant ZERO = Constant.i64(0);

  private final Builder builder;
  private final Calls calls;
  private final Integers integers;

  WideIntegers(Builder builder, Calls calls, Integers integers) {
    this.builder = builder;
    this.calls = calls;
    this.integers = integers;
  }

  static Value[] extend(Builder builder, Value value, boolean signed) {
    Value low = builder.extend(value, value.mode(), Mode.I64, signed);
    return new Value[] {
      low, signed ? builder.binary(Opcode.SHIFT_RIGHT, low, Long.SIZE - 1) : ZERO
    };
  }

  Value[] binary(Operator operator, Type type, Value[] a, Value[] b) {
    Opcode opcode = Arithmetic.opcode(operator, type);
    Value[] result =
        switch (opcode) {
          case ADD -> {
            Value low = apply(opcode, a[0], b[0]);
            yield pair(low, apply(opcode, apply(opcode, a[1], b[1]), isBelow(low, a[0])));
          }
          case SUBTRACT ->
              pair(
                  apply(opcode, a[0], b[0]),
                  apply(opcode, apply(opcode, a[1], b[1]), isBelow(a[0], b[0])));
          case MULTIPLY -> multiply(a, b);
          case DIVIDE -> calls.runtime("__divti3", type, type, a, b);
          case DIVIDE_UNSIGNED -> calls.runtime("__udivti3", type, type, a, b);
          case REMAINDER -> calls.runtime("__modti3", type, type, a, b);
          case REMAINDER_UNSIGNED -> calls.runtime("__umodti3", type, type, a, b);
          case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED ->
              shift(opcode, a, integers.count(b[0]));
          default -> pair(apply(opcode, a[0], b[0]), apply(opcode, a[1], b[1]));
        };
    return wrap(result, type);
  }

  Value[] unary(Expr.Unary.Kind kind, Type type, Value[] operand) {
    return kind == Expr.Unary.Kind.NEGATE
        ? binary(Operator.SUBTRACT, type, pair(ZERO, ZERO), operand)
        : wrap(
            pair(builder.unary(Opcode.NOT, operand[0]), builder.unary(Opcode.NOT, operand[1])),
            type);
  }

  Arithmetic.Test compare(Condition condition, Value[] a, Value[] b) {
    if (condition.isEquality()) {
      Value difference =
          apply(Opcode.OR, apply(Opcode.XOR, a[0], b[0]), apply(Opcode.XOR, a[1], b[1]));
      return new Arithmetic.Test(condition, difference, ZERO);
    }
    Value low = builder.compare(condition.unsigned(), a[0], b[0]);
    Value high = builder.compare(condition, a[1], b[1]);
    return Arithmetic.Test.nonzero(builder.select(Condition.EQ, a[1], b[1], low, high));
  }

  Value[] wrap(Value[] value, Type type) {
    return pair(
        value[0], integers.wrap(value[1], Integers.precision(type) - Long.SIZE, type.isSigned()));
  }

  private Value[] multiply(Value[] a, Value[] b) {
    Value low = apply(Opcode.MULTIPLY, a[0], b[0]);
    if (isSignExtension(a) && isSignExtension(b)) {
      return pair(low, apply(Opcode.MULTIPLY_HIGH, a[0], b[0]));
    }
    Value cross =
        apply(Opcode.ADD, apply(Opcode.MULTIPLY, a[0], b[1]), apply(Opcode.MULTIPLY, a[1], b[0]));
    return pair(low, apply(Opcode.ADD, apply(Opcode.MULTIPLY_HIGH_UNSIGNED, a[0], b[0]), cross));
  }

  private static boolean isSignExtension(Value[] value) {
    return value[1] instanceof Instruction high
        && high.opcode() == Opcode.SHIFT_RIGHT
        && high.operand(0) == value[0]
        && high.operand(1).is(Long.SIZE - 1);
  }

  /** Bits leave the near half for the far one. GIMPLE takes each count modulo 64. */
  private Value[] shift(Opcode opcode, Value[] value, Value count) {
    boolean left = opcode == Opcode.SHIFT_LEFT;
    Opcode forward = left ? Opcode.SHIFT_LEFT : Opcode.SHIFT_RIGHT_UNSIGNED;
    Opcode backward = left ? Opcode.SHIFT_RIGHT_UNSIGNED : Opcode.SHIFT_LEFT;
    Value near = value[left ? 0 : 1];
    Value shiftedNear = apply(opcode, near, count);
    Value carried =
        apply(backward, builder.binary(backward, near, 1), builder.unary(Opcode.NOT, count));
    Value shiftedFar = apply(Opcode.OR, apply(forward, value[left ? 1 : 0], count), carried);
    Value fill = opcode == Opcode.SHIFT_RIGHT ? builder.binary(opcode, near, Long.SIZE - 1) : ZERO;
    Value large = builder.binary(Opcode.AND, count, Long.SIZE);
    Value newNear = builder.select(Condition.NE, large, Constant.FALSE, fill, shiftedNear);
    Value newFar = builder.select(Condition.NE, large, Constant.FALSE, shiftedNear, shiftedFar);
    return left ? pair(newNear, newFar) : pair(newFar, newNear);
  }

  private Value isBelow(Value a, Value b) {
    return builder.extend(builder.compare(Condition.LTU, a, b), Mode.I32, Mode.I64, false);
  }

  private Value apply(Opcode opcode, Value a, Value b) {
    return builder.binary(opcode, a, b);
  }

  private static Value[] pair(Value low, Value high) {
    return new Value[] {low, high};
  }
}
