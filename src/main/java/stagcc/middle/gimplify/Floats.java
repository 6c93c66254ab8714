package stagcc.middle.gimplify;

import java.util.Locale;
import java.util.function.Supplier;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Types;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.target.FloatFormat;
import stagcc.target.Mode;
import stagcc.target.Real;

/**
 * Floating-point arithmetic and conversions. What no CPU does (binary128, {@code _Float16} and
 * 128-bit integers) calls the runtime library, by the names that all Unix compilers use.
 */
final class Floats {
  private static final long HALF_SIGN = 1 << 15;
  private static final Constant QUAD_SIGN = Constant.of(Mode.V2I64, 0, Long.MIN_VALUE);

  private final Builder builder;
  private final Calls calls;
  private final Types types;
  private final boolean dynamicRounding;

  Floats(Builder builder, Calls calls, Types types, boolean dynamicRounding) {
    this.dynamicRounding = dynamicRounding;
    this.builder = builder;
    this.calls = calls;
    this.types = types;
  }

  /** The letter that stands for a format in the names of runtime functions. */
  static String letter(Type type) {
    return switch (format(type)) {
      case BINARY16 -> "h";
      case BINARY32 -> "s";
      case BINARY64 -> "d";
      case X87 -> "x";
      case BINARY128 -> "t";
    };
  }

  Value binary(Operator operator, Type type, Value left, Value right) {
    if (Shape.isHalf(type)) {
      Type wide = types.floatType;
      return convert(
          binary(operator, wide, convert(left, type, wide), convert(right, type, wide)),
          wide,
          type);
    } else if (left.mode() == Mode.F128) {
      String name =
          switch (operator) {
            case ADD -> "__addtf3";
            case SUBTRACT -> "__subtf3";
            case MULTIPLY -> "__multf3";
            default -> "__divtf3";
          };
      return calls.runtime(name, type, type, Expressions.one(left), Expressions.one(right))[0];
    }
    return pinned(builder.binary(Arithmetic.opcode(operator, type), pinned(left), right));
  }

  /**
   * Where the program may change the rounding mode, an operation lies between two volatile
   * accesses, so that it is neither moved across a call nor shared.
   */
  private Value pinned(Value value) {
    if (!dynamicRounding) {
      return value;
    }
    Mode mode = value.mode();
    Slot slot = builder.function().newSlot("", mode.size(), mode.size(), builder.scope());
    builder.store(mode, slot, 0, value, AliasTag.ANY, Instruction.VOLATILE);
    return builder.load(mode, slot, 0, AliasTag.ANY, Instruction.VOLATILE);
  }

  Arithmetic.Test compare(Condition condition, Type type, Value left, Value right) {
    if (Shape.isHalf(type)) {
      return new Arithmetic.Test(
          condition, convert(left, type, types.floatType), convert(right, type, types.floatType));
    } else if (left.mode() == Mode.F128) {
      String name = "__" + condition.name().toLowerCase(Locale.ROOT) + "tf2";
      Value order =
          calls
              .runtime(name, types.signedInt, type, Expressions.one(left), Expressions.one(right))[
              0];
      return new Arithmetic.Test(condition, order, Constant.FALSE);
    }
    return new Arithmetic.Test(condition, left, right);
  }

  Value negate(Value value) {
    return switch (value.mode()) {
      case I32 -> builder.binary(Opcode.XOR, value, HALF_SIGN);
      case F128 -> builder.bitCast(builder.binary(Opcode.XOR, halves(value), QUAD_SIGN), Mode.F128);
      default -> builder.unary(Opcode.NEGATE, value);
    };
  }

  Value absolute(Value value) {
    if (value.mode() != Mode.F128) {
      return builder.unary(Opcode.ABS, value);
    }
    return builder.bitCast(
        builder.binary(Opcode.AND, halves(value), Constant.of(Mode.V2I64, -1, Long.MAX_VALUE)),
        Mode.F128);
  }

  Value copySign(Value magnitude, Value sign) {
    if (magnitude.mode() != Mode.F128) {
      return builder.binary(Opcode.COPY_SIGN, magnitude, sign);
    }
    Value signBit = builder.binary(Opcode.AND, halves(sign), QUAD_SIGN);
    return builder.bitCast(
        builder.binary(Opcode.OR, halves(absolute(magnitude)), signBit), Mode.F128);
  }

  Value signBit(Value value) {
    Value top =
        switch (value.mode()) {
          case F32 -> builder.bitCast(value, Mode.I32);
          case F64 -> builder.bitCast(value, Mode.I64);
          case F80 ->
              builder.bitCast(builder.emit(Opcode.FLOAT_CONVERT, Mode.F64, value), Mode.I64);
          default -> builder.extract(halves(value), 1);
        };
    return builder.compare(Condition.LT, top, Constant.of(top.mode(), 0));
  }

  Value convert(Value value, Type from, Type to) {
    int order = format(to).compareTo(format(from));
    if (order == 0) {
      return value;
    } else if (Shape.isHalf(from) && format(to) != FloatFormat.BINARY32) {
      return convert(convert(value, from, types.floatType), types.floatType, to);
    } else if (isSoft(from) || isSoft(to)) {
      String name = (order > 0 ? "__extend" : "__trunc") + letter(from) + "f" + letter(to) + "f2";
      return calls.runtime(name, to, from, Expressions.one(value))[0];
    }
    return pinned(builder.emit(Opcode.FLOAT_CONVERT, Shape.of(to).mode(), pinned(value)));
  }

  Value fromInteger(Value[] value, Type from, Type to) {
    if (Shape.isHalf(to)) { // Every integer that does not overflow a half is exact as a float.
      return convert(fromInteger(value, from, types.floatType), types.floatType, to);
    } else if (value.length > 1) {
      return calls
          .runtime(
              (from.isSigned() ? "__floatti" : "__floatunti") + letter(to) + "f", to, from, value)[
          0];
    }
    Mode mode = Shape.of(to).mode();
    Value integer = value[0];
    boolean signed = from.isSigned() || Integers.precision(from) < Long.SIZE;
    if (mode == Mode.F128 || (!from.isSigned() && Integers.precision(from) == Integer.SIZE)) {
      integer = builder.extend(integer, integer.mode(), Mode.I64, from.isSigned());
    }
    if (mode == Mode.F128) {
      return calls
          .runtime(
              signed ? "__floatditf" : "__floatunditf",
              to,
              types.signedLong,
              Expressions.one(integer))[0];
    }
    integer = pinned(integer);
    return pinned(
        signed
            ? builder.emit(Opcode.INTEGER_TO_FLOAT, mode, integer)
            : fromUnsigned(integer, mode));
  }

  /** The bits of the integer, in 32, 64 or 128 of them. */
  Value[] toInteger(Value value, Type from, Type to) {
    if (Shape.isHalf(from)) {
      return toInteger(convert(value, from, types.floatType), types.floatType, to);
    }
    boolean wide = to.size() > Long.BYTES;
    if (wide || value.mode() == Mode.F128) {
      String name = (to.isSigned() ? "__fix" : "__fixuns") + letter(from) + (wide ? "fti" : "fdi");
      return calls.runtime(
          name, wide ? types.signedInt128 : types.signedLong, from, Expressions.one(value));
    }
    int bits = Integers.precision(to) + (to.isSigned() ? 0 : 1);
    return Expressions.one(
        bits > Long.SIZE
            ? toUnsigned(value)
            : builder.emit(
                Opcode.FLOAT_TO_INTEGER, bits > Integer.SIZE ? Mode.I64 : Mode.I32, value));
  }

  /** A large number is halved, keeping its last bit for the rounding, and then doubled. */
  private Value fromUnsigned(Value integer, Mode mode) {
    return choose(
        new Arithmetic.Test(Condition.GE, integer, Constant.i64(0)),
        () -> builder.emit(Opcode.INTEGER_TO_FLOAT, mode, integer),
        () -> {
          if (mode == Mode.F80) {
            Value negative = builder.emit(Opcode.INTEGER_TO_FLOAT, mode, integer);
            return builder.binary(Opcode.ADD, negative, powerOfTwo(mode, Long.SIZE));
          }
          Value half =
              builder.binary(
                  Opcode.OR,
                  builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, integer, 1),
                  builder.binary(Opcode.AND, integer, 1));
          Value converted = builder.emit(Opcode.INTEGER_TO_FLOAT, mode, half);
          return builder.binary(Opcode.ADD, converted, converted);
        });
  }

  private Value toUnsigned(Value value) {
    Value limit = powerOfTwo(value.mode(), Long.SIZE - 1);
    return choose(
        new Arithmetic.Test(Condition.UNLT, value, limit),
        () -> builder.emit(Opcode.FLOAT_TO_INTEGER, Mode.I64, value),
        () ->
            builder.binary(
                Opcode.XOR,
                builder.emit(
                    Opcode.FLOAT_TO_INTEGER,
                    Mode.I64,
                    builder.binary(Opcode.SUBTRACT, value, limit)),
                Long.MIN_VALUE));
  }

  private Value choose(Arithmetic.Test test, Supplier<Value> usual, Supplier<Value> rare) {
    return Arithmetic.choose(
        builder, test, () -> Expressions.one(usual.get()), () -> Expressions.one(rare.get()))[0];
  }

  private static Constant powerOfTwo(Mode mode, int exponent) {
    double power = Math.scalb(1.0, exponent);
    if (mode != Mode.F80) {
      return Constant.real(mode, power);
    }
    Real extended =
        Real.fromBits(FloatFormat.BINARY64, Double.doubleToLongBits(power), 0)
            .convert(FloatFormat.X87);
    return Constant.of(mode, extended.low(), extended.high());
  }

  private Value halves(Value quad) {
    return builder.bitCast(quad, Mode.V2I64);
  }

  private static boolean isSoft(Type type) {
    return format(type) == FloatFormat.BINARY16 || format(type) == FloatFormat.BINARY128;
  }

  private static FloatFormat format(Type type) {
    return ((FloatType) type.plain()).format();
  }
}
