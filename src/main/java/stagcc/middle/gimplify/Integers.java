package stagcc.middle.gimplify;

import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** Arithmetic on pointers and on integers of up to 64 bits. */
final class Integers {
  private final Builder builder;
  private final boolean wraps;

  Integers(Builder builder, boolean wraps) {
    this.builder = builder;
    this.wraps = wraps;
  }

  static Value[] constant(Expr.IntegerConstant constant) {
    long size = constant.type().size();
    if (size > 2 * Long.BYTES) {
      return HugeIntegers.constant(constant);
    }
    return size > Long.BYTES
        ? new Value[] {Constant.i64(constant.value()), Constant.i64(constant.high())}
        : new Value[] {Constant.of(size == Long.BYTES ? Mode.I64 : Mode.I32, constant.value())};
  }

  static int precision(Type type) {
    return type.isPointer() ? Long.SIZE : type.asInteger().precision();
  }

  Value binary(Operator operator, Type type, Value left, Value right) {
    if (operator == Operator.EXACT_DIVIDE
        && right instanceof Constant divisor
        && divisor.value() > 0) {
      return divideExactly(left, divisor.value());
    } else if (operator.isShift()) {
      right = count(right);
    }
    Opcode opcode = Arithmetic.opcode(operator, type);
    boolean mayOverflow =
        opcode == Opcode.ADD || opcode == Opcode.SUBTRACT || opcode == Opcode.MULTIPLY;
    return wrap(builder.binary(opcode, left, right, mayOverflow ? overflowFlags(type) : 0), type);
  }

  Value unary(Expr.Unary.Kind kind, Type type, Value operand) {
    Instruction result =
        builder.unary(kind == Expr.Unary.Kind.NEGATE ? Opcode.NEGATE : Opcode.NOT, operand);
    result.setFlags(kind == Expr.Unary.Kind.NEGATE ? overflowFlags(type) : 0);
    return wrap(result, type);
  }

  /** A shift count as an I32. */
  Value count(Value value) {
    return value instanceof Constant constant
        ? Constant.of(Mode.I32, constant.value())
        : builder.extend(value, Mode.I32, Mode.I32, false);
  }

  Value convert(Value value, Type from, Type to) {
    Mode mode = Shape.of(to).mode();
    Value resized = builder.extend(value, value.mode(), mode, from.isSigned() || from.isPointer());
    int spare = precision(to) - precision(from);
    boolean fits = from.isSigned() == to.isSigned() ? spare >= 0 : to.isSigned() && spare > 0;
    return fits ? resized : wrap(resized, to);
  }

  /** Cuts a value to its type's precision, and extends it again. */
  Value wrap(Value value, Type type) {
    return wrap(value, precision(type), type.isSigned());
  }

  Value wrap(Value value, int precision, boolean signed) {
    if (precision == value.mode().bits()) {
      return value;
    } else if (precision == Byte.SIZE || precision == Short.SIZE) {
      return builder.extend(value, Mode.integer(precision / Byte.SIZE), value.mode(), signed);
    }
    return new BitFields(builder).extract(value, 0, precision, signed);
  }

  private int overflowFlags(Type type) {
    boolean undefined =
        type.isPointer() || (type.isSigned() && precision(type) % Integer.SIZE == 0);
    return undefined && !wraps ? Instruction.NO_OVERFLOW : 0;
  }

  /** Shifts out the divisor's twos, and multiplies by the inverse of the rest modulo 2^64. */
  private Value divideExactly(Value dividend, long divisor) {
    int twos = Long.numberOfTrailingZeros(divisor);
    long odd = divisor >> twos;
    long inverse = odd;
    while (odd * inverse != 1) {
      inverse *= 2 - odd * inverse;
    }
    Value shifted = twos == 0 ? dividend : builder.binary(Opcode.SHIFT_RIGHT, dividend, twos);
    return odd == 1 ? shifted : builder.binary(Opcode.MULTIPLY, shifted, inverse);
  }
}
