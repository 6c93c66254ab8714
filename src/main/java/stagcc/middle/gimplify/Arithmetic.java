package stagcc.middle.gimplify;

import java.util.Arrays;
import java.util.function.Supplier;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.VectorType;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.settings.Flag;

/** Applies operators to values, by handing each kind of type to the class that knows it. */
final class Arithmetic {
  /** A comparison of two scalars, which can become a branch or a value. */
  record Test(Condition condition, Value left, Value right) {
    static Test nonzero(Value value) {
      return new Test(Condition.NE, value, Constant.of(value.mode(), 0));
    }

    Test negated() {
      return new Test(condition.negated(left.mode()), left, right);
    }

    Value value(Builder builder) {
      return builder.compare(condition, left, right);
    }
  }

  private final Builder builder;
  private final Integers integers;
  private final WideIntegers wideIntegers;
  private final HugeIntegers hugeIntegers;
  private final Floats floats;
  private final Complexes complexes;
  private final Vectors vectors;

  Arithmetic(Builder builder, Memory memory, Calls calls, Gimplifier.Context context) {
    this.builder = builder;
    integers = new Integers(builder, context.settings().has(Flag.WRAPV));
    wideIntegers = new WideIntegers(builder, calls, integers);
    floats =
        new Floats(builder, calls, context.types(), context.settings().has(Flag.ROUNDING_MATH));
    hugeIntegers = new HugeIntegers(builder, memory, this, context);
    complexes = new Complexes(builder, calls, this, context.types());
    vectors = new Vectors(builder, this);
  }

  Integers integers() {
    return integers;
  }

  WideIntegers wideIntegers() {
    return wideIntegers;
  }

  HugeIntegers hugeIntegers() {
    return hugeIntegers;
  }

  Floats floats() {
    return floats;
  }

  Vectors vectors() {
    return vectors;
  }

  Value[] binary(Operator operator, Type type, Value[] left, Value[] right) {
    return binary(operator, type, left, type, right);
  }

  Value[] binary(Operator operator, Type type, Value[] left, Type rightType, Value[] right) {
    if (type.isVector()) {
      return vectors.binary(operator, (VectorType) type.plain(), left, rightType, right);
    } else if (operator.isComparison()) {
      return Expressions.one(compare(operator, type, left, right).value(builder));
    } else if (type.isComplex() || rightType.isComplex()) {
      return complexes.binary(operator, type, left, rightType, right);
    } else if (type.isFloat()) {
      return Expressions.one(floats.binary(operator, type, left[0], right[0]));
    }
    return left.length == 1
        ? Expressions.one(integers.binary(operator, type, left[0], right[0]))
        : left.length > 2
            ? hugeIntegers.binary(operator, type, left, right)
            : wideIntegers.binary(operator, type, left, right);
  }

  Value[] unary(Expr.Unary.Kind kind, Type type, Value[] operand) {
    if (type.isVector()) {
      return vectors.unary(kind, (VectorType) type.plain(), operand);
    } else if (type.plain() instanceof ComplexType complex) {
      return complexes.unary(kind, complex.part(), operand);
    } else if (type.isFloat()) {
      return Expressions.one(floats.negate(operand[0]));
    }
    return operand.length == 1
        ? Expressions.one(integers.unary(kind, type, operand[0]))
        : operand.length > 2
            ? hugeIntegers.unary(kind, type, operand)
            : wideIntegers.unary(kind, type, operand);
  }

  Test compare(Operator operator, Type type, Value[] left, Value[] right) {
    Condition condition = condition(operator, type);
    if (type.plain() instanceof ComplexType complex) {
      return complexes.compare(operator, complex.part(), left, right);
    } else if (type.isFloat()) {
      return floats.compare(condition, type, left[0], right[0]);
    }
    return left.length == 1
        ? new Test(condition, left[0], right[0])
        : left.length > 2
            ? hugeIntegers.compare(condition, left, right)
            : wideIntegers.compare(condition, left, right);
  }

  Test isNonzero(Type type, Value[] value) {
    return compare(Operator.NOT_EQUAL, type, value, zero(type));
  }

  static Condition condition(Operator operator, Type type) {
    Condition condition =
        switch (operator) {
          case EQUAL -> Condition.EQ;
          case NOT_EQUAL -> Condition.NE;
          case LESS -> Condition.LT;
          case LESS_EQUAL -> Condition.LE;
          case GREATER -> Condition.GT;
          case GREATER_EQUAL -> Condition.GE;
          default -> throw new IllegalArgumentException(operator + " is no comparison");
        };
    return type.isFloat() || type.isSigned() ? condition : condition.unsigned();
  }

  /** The instruction for an operator, on integers or floats or lanes of {@code type}. */
  static Opcode opcode(Operator operator, Type type) {
    boolean signed = type.isSigned() || type.isFloat();
    return switch (operator) {
      case ADD, POINTER_ADD -> Opcode.ADD;
      case SUBTRACT, POINTER_DIFFERENCE -> Opcode.SUBTRACT;
      case MULTIPLY -> Opcode.MULTIPLY;
      case DIVIDE, EXACT_DIVIDE -> signed ? Opcode.DIVIDE : Opcode.DIVIDE_UNSIGNED;
      case REMAINDER -> signed ? Opcode.REMAINDER : Opcode.REMAINDER_UNSIGNED;
      case AND -> Opcode.AND;
      case OR -> Opcode.OR;
      case XOR -> Opcode.XOR;
      case SHIFT_LEFT -> Opcode.SHIFT_LEFT;
      case SHIFT_RIGHT -> signed ? Opcode.SHIFT_RIGHT : Opcode.SHIFT_RIGHT_UNSIGNED;
      default -> throw new IllegalArgumentException(operator + " is not arithmetic");
    };
  }

  static Value[] zero(Type type) {
    Shape shape = Shape.of(type);
    Value[] parts = new Value[shape.count()];
    Arrays.fill(parts, Constant.of(shape.mode(), 0));
    return parts;
  }

  /** Joins the values from the current block's two predecessors. */
  static Value[] merge(Builder builder, Value[] first, Value[] second) {
    Value[] merged = new Value[first.length];
    Arrays.setAll(merged, i -> builder.phi(builder.block(), first[i].mode(), first[i], second[i]));
    return merged;
  }

  /**
   * Evaluates {@code usual} if the test holds, as it nearly always does, and otherwise {@code
   * rare}.
   */
  static Value[] choose(
      Builder builder, Test test, Supplier<Value[]> usual, Supplier<Value[]> rare) {
    Block first = builder.function().newBlock();
    Block second = builder.function().newBlock();
    Block join = builder.function().newBlock();
    builder
        .branch(test.condition, test.left, test.right, first, second)
        .setProbability(Conditions.LIKELY);
    builder.moveTo(first);
    Value[] usualValue = usual.get();
    builder.jump(join);
    builder.moveTo(second);
    Value[] rareValue = rare.get();
    builder.continueIn(join);
    return merge(builder, usualValue, rareValue);
  }
}
