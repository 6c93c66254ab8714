package stagcc.middle.gimplify;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Types;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/**
 * Arithmetic on integers of more than 128 bits, each a run of words from the lowest. What takes one
 * step for each word is done here; the runtime library does the rest, in memory.
 */
final class HugeIntegers {
  private static final Constant ZERO = Constant.i64(0);

  private final Builder builder;
  private final Memory memory;
  private final Gimplifier.Context context;
  private final Arithmetic arithmetic;
  private final Types types;

  HugeIntegers(Builder builder, Memory memory, Arithmetic arithmetic, Gimplifier.Context context) {
    this.builder = builder;
    this.memory = memory;
    this.context = context;
    this.arithmetic = arithmetic;
    types = context.types();
  }

  static Value[] constant(Expr.IntegerConstant constant) {
    BigInteger exact = constant.exact();
    Value[] words = new Value[words(constant.type())];
    Arrays.setAll(words, i -> Constant.i64(exact.shiftRight(i * Long.SIZE).longValue()));
    return words;
  }

  Value[] binary(Operator operator, Type type, Value[] a, Value[] b) {
    Opcode opcode = Arithmetic.opcode(operator, type);
    Value[] result =
        switch (operator) {
          case ADD, SUBTRACT -> withCarries(opcode, a, b);
          case MULTIPLY -> runtime("multiply", type, type, address(type, a), address(type, b));
          case DIVIDE -> runtime("divide", type, type, address(type, a), address(type, b));
          case REMAINDER -> runtime("remainder", type, type, address(type, a), address(type, b));
          case SHIFT_LEFT, SHIFT_RIGHT -> {
            Value count = builder.extend(b[0], b[0].mode(), Mode.I64, false);
            Value down =
                operator == Operator.SHIFT_RIGHT ? count : builder.unary(Opcode.NEGATE, count);
            yield runtime("shift", type, type, address(type, a), down);
          }
          default -> {
            Value[] words = new Value[a.length];
            Arrays.setAll(words, i -> builder.binary(opcode, a[i], b[i]));
            yield words;
          }
        };
    return wrap(result, type);
  }

  Value[] unary(Expr.Unary.Kind kind, Type type, Value[] operand) {
    Value[] from = new Value[operand.length];
    Arrays.fill(from, Constant.i64(kind == Expr.Unary.Kind.NEGATE ? 0 : -1));
    return binary(Operator.SUBTRACT, type, from, operand);
  }

  /** The highest pair of words that differ decides. */
  Arithmetic.Test compare(Condition condition, Value[] a, Value[] b) {
    Value answer = builder.compare(condition.unsigned(), a[0], b[0]);
    for (int i = 1; i < a.length; i++) {
      Value own = builder.compare(i == a.length - 1 ? condition : condition.unsigned(), a[i], b[i]);
      answer = builder.select(Condition.EQ, a[i], b[i], answer, own);
    }
    return Arithmetic.Test.nonzero(answer);
  }

  /** Converts an integer, a pointer or a floating value. */
  Value[] from(Value[] value, Type from, Type to) {
    if (from.isFloat()) {
      Value quad = arithmetic.floats().convert(value[0], from, types.float128);
      return wrap(
          runtime("from_float", to, to, address(types.float128, Expressions.one(quad)), ZERO), to);
    }
    boolean signed = from.isSigned() || from.isPointer();
    Value[] known = value.length == 1 ? WideIntegers.extend(builder, value[0], signed) : value;
    return wrap(extend(known, words(to), signed), to);
  }

  Value toFloat(Value[] value, Type from, Type to) {
    Value precision = Constant.i64(((FloatType) to.plain()).format().precision());
    Value quad = runtime("to_float", types.float128, from, address(from, value), precision)[0];
    return arithmetic.floats().convert(quad, types.float128, to);
  }

  private Value[] withCarries(Opcode opcode, Value[] a, Value[] b) {
    boolean adds = opcode == Opcode.ADD;
    Value[] result = new Value[a.length];
    Value carry = ZERO;
    for (int i = 0; i < a.length; i++) {
      Value partial = builder.binary(opcode, a[i], b[i]);
      result[i] = builder.binary(opcode, partial, carry);
      Value first = builder.compare(Condition.LTU, adds ? partial : a[i], b[i]);
      Value second = builder.compare(Condition.LTU, adds ? result[i] : partial, carry);
      carry = builder.extend(builder.binary(Opcode.OR, first, second), Mode.I32, Mode.I64, false);
    }
    return result;
  }

  /** Cuts a value to its type's precision, and extends it again. */
  private Value[] wrap(Value[] value, Type type) {
    int precision = Integers.precision(type);
    int top = (precision - 1) / Long.SIZE;
    Value[] kept = Arrays.copyOf(value, top + 1);
    kept[top] = arithmetic.integers().wrap(kept[top], precision - top * Long.SIZE, type.isSigned());
    return extend(kept, value.length, type.isSigned());
  }

  private Value[] extend(Value[] value, int words, boolean signed) {
    Value[] resized = Arrays.copyOf(value, words);
    if (words > value.length) {
      Value top = value[value.length - 1];
      Arrays.fill(
          resized,
          value.length,
          words,
          signed ? builder.binary(Opcode.SHIFT_RIGHT, top, Long.SIZE - 1) : ZERO);
    }
    return resized;
  }

  private Value address(Type type, Value[] value) {
    return memory.address(memory.spill(type, value));
  }

  private Value[] runtime(String name, Type result, Type huge, Value first, Value second) {
    Lvalue place = memory.temporary(result);
    Value[] arguments = {
      memory.address(place),
      first,
      second,
      Constant.i64(words(huge)),
      Constant.i64(huge.isSigned() ? 1 : 0)
    };
    List<Type> parameters = Collections.nCopies(arguments.length, types.signedLong);
    builder.call(
        context
            .convention()
            .layOut(types.voidType, parameters, arguments.length, false)
            .signature(),
        context.symbols().library("__stagcc_huge_" + name),
        arguments);
    return memory.load(place);
  }

  private static int words(Type type) {
    return (int) type.size() / Long.BYTES;
  }
}
