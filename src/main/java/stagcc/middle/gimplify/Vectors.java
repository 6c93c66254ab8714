package stagcc.middle.gimplify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.VectorType;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** GNU vectors: 128 bits at a time where their {@link Shape} allows, and otherwise lane by lane. */
final class Vectors {
  private final Builder builder;
  private final Arithmetic arithmetic;

  Vectors(Builder builder, Arithmetic arithmetic) {
    this.builder = builder;
    this.arithmetic = arithmetic;
  }

  Value[] binary(Operator operator, VectorType type, Value[] left, Type rightType, Value[] right) {
    Type lane = type.lane();
    if (left[0].mode().isVector()) {
      Value[] result = new Value[left.length];
      for (int i = 0; i < result.length; i++) {
        Value operand = rightType.isVector() ? right[i] : arithmetic.integers().count(right[0]);
        result[i] =
            operator.isComparison()
                ? builder.compare(Arithmetic.condition(operator, lane), left[i], operand)
                : builder.binary(Arithmetic.opcode(operator, lane), left[i], operand);
      }
      return result;
    }
    List<Value[]> lanes = new ArrayList<>();
    for (int i = 0; i < type.lanes(); i++) {
      Value[] operand =
          rightType.plain() instanceof VectorType other ? lane(other, right, i) : right;
      Value[] result = arithmetic.binary(operator, lane, lane(type, left, i), operand);
      lanes.add(operator.isComparison() ? mask(result[0], lane.size()) : result);
    }
    Value[] parts = concatenate(lanes);
    // The masks of halves and of 16-byte lanes are integers, and those of halves pack.
    boolean packs =
        operator.isComparison() && Shape.isHalf(lane) && type.lanes() >= Mode.V8I16.lanes();
    return packs ? pack(Mode.V8I16, parts) : parts;
  }

  Value[] unary(Expr.Unary.Kind kind, VectorType type, Value[] operand) {
    List<Value[]> parts = new ArrayList<>();
    if (operand[0].mode().isVector()) {
      for (Value piece : operand) {
        parts.add(
            Expressions.one(
                builder.unary(kind == Expr.Unary.Kind.NEGATE ? Opcode.NEGATE : Opcode.NOT, piece)));
      }
    } else {
      for (int i = 0; i < type.lanes(); i++) {
        parts.add(arithmetic.unary(kind, type.lane(), lane(type, operand, i)));
      }
    }
    return concatenate(parts);
  }

  Value[] lane(VectorType type, Value[] vector, int index) {
    Mode mode = vector[0].mode();
    if (!mode.isVector()) {
      int count = vector.length / type.lanes();
      return Arrays.copyOfRange(vector, index * count, (index + 1) * count);
    }
    Value lane = builder.extract(vector[index / mode.lanes()], index % mode.lanes());
    return Expressions.one(
        type.lane().isSigned() ? arithmetic.integers().wrap(lane, type.lane()) : lane);
  }

  /** A vector from its lanes, or a complex number from its parts. */
  Value[] compose(Type type, List<Value[]> lanes) {
    Mode mode = Shape.of(type).mode();
    return mode.isVector() ? pack(mode, concatenate(lanes)) : concatenate(lanes);
  }

  Value[] splat(Type type, Value[] lane) {
    Shape shape = Shape.of(type);
    Value[] unit =
        shape.mode().isVector()
            ? Expressions.one(builder.emit(Opcode.SPLAT, shape.mode(), lane[0]))
            : lane;
    return concatenate(Collections.nCopies(shape.count() / unit.length, unit));
  }

  /** Lane i of the result is lane {@code picks[i]} of {@code first} followed by {@code second}. */
  Value[] shuffle(Type result, VectorType type, Value[] first, Value[] second, int[] picks) {
    if (first.length == 1 && first[0].mode().isVector() && picks.length == type.lanes()) {
      return Expressions.one(builder.shuffle(first[0], second[0], picks));
    }
    List<Value[]> lanes = new ArrayList<>();
    for (int pick : picks) {
      lanes.add(lane(type, pick < type.lanes() ? first : second, pick % type.lanes()));
    }
    return compose(result, lanes);
  }

  private Value[] pack(Mode mode, Value[] lanes) {
    Value[] pieces = new Value[lanes.length / mode.lanes()];
    for (int i = 0; i < lanes.length; i++) {
      int piece = i / mode.lanes();
      int lane = i % mode.lanes();
      pieces[piece] =
          builder.insert(lane == 0 ? Constant.of(mode, 0) : pieces[piece], lane, lanes[i]);
    }
    return pieces;
  }

  /** An integer of {@code size} bytes, with all bits set if {@code truth} is. */
  private Value[] mask(Value truth, long size) {
    Value mask = builder.unary(Opcode.NEGATE, truth);
    return size > Long.BYTES
        ? WideIntegers.extend(builder, mask, true)
        : Expressions.one(
            builder.extend(mask, Mode.I32, size == Long.BYTES ? Mode.I64 : Mode.I32, true));
  }

  private static Value[] concatenate(List<Value[]> parts) {
    return parts.stream().flatMap(Arrays::stream).toArray(Value[]::new);
  }
}
