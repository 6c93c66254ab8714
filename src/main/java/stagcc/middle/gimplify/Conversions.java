package stagcc.middle.gimplify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.VectorType;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** Converts values between types (C23 6.3.1), and reinterprets their bits. */
final class Conversions {
  private final Builder builder;
  private final Memory memory;
  private final Arithmetic arithmetic;

  Conversions(Builder builder, Memory memory, Arithmetic arithmetic) {
    this.builder = builder;
    this.memory = memory;
    this.arithmetic = arithmetic;
  }

  Value[] convert(Value[] value, Type from, Type to) {
    if (from.plain() == to.plain()
        || (from.isPointer() && to.isPointer())
        || Shape.isAggregate(to)) {
      return value;
    } else if (to.isBool()) {
      return Expressions.one(arithmetic.isNonzero(from, value).value(builder));
    } else if (to.plain() instanceof ComplexType complex) {
      return toComplex(value, from, complex.part());
    } else if (from.plain() instanceof ComplexType complex) {
      return convert(Complexes.part(value, false), complex.part(), to);
    } else if (to.plain() instanceof VectorType vector) {
      return toVector(value, (VectorType) from.plain(), vector);
    } else if (to.isHuge()) {
      return arithmetic.hugeIntegers().from(value, from, to);
    } else if (to.isFloat() && from.isHuge()) {
      return Expressions.one(arithmetic.hugeIntegers().toFloat(value, from, to));
    } else if (to.isFloat()) {
      Floats floats = arithmetic.floats();
      return Expressions.one(
          from.isFloat()
              ? floats.convert(value[0], from, to)
              : floats.fromInteger(value, from, to));
    } else if (from.isFloat()) {
      return cut(arithmetic.floats().toInteger(value[0], from, to), to);
    } else if (value.length > 1) {
      return cut(value, to);
    } else if (to.size() > Long.BYTES) {
      return cut(WideIntegers.extend(builder, value[0], from.isSigned() || from.isPointer()), to);
    }
    return Expressions.one(arithmetic.integers().convert(value[0], from, to));
  }

  Value[] reinterpret(Value[] value, Type from, Type to) {
    Shape source = Shape.of(from);
    Shape target = Shape.of(to);
    int size = source.width().size();
    if (size != target.width().size()
        || size < Integer.BYTES
        || source.width() == Mode.F80
        || target.width() == Mode.F80) {
      return memory.load(memory.spill(from, value).part(to, 0));
    }
    Value[] result = new Value[value.length];
    Arrays.setAll(result, i -> builder.bitCast(value[i], target.mode()));
    return result;
  }

  /** Keeps the bits of an integer that {@code to} has room for. */
  private Value[] cut(Value[] value, Type to) {
    if (to.size() > Long.BYTES) {
      return arithmetic.wideIntegers().wrap(value, to);
    }
    Value low = builder.extend(value[0], value[0].mode(), Shape.of(to).mode(), to.isSigned());
    return Expressions.one(arithmetic.integers().wrap(low, to));
  }

  private Value[] toComplex(Value[] value, Type from, Type part) {
    if (from.plain() instanceof ComplexType complex) {
      return Complexes.join(
          convert(Complexes.part(value, false), complex.part(), part),
          convert(Complexes.part(value, true), complex.part(), part));
    }
    return Complexes.join(convert(value, from, part), Arithmetic.zero(part));
  }

  private Value[] toVector(Value[] value, VectorType from, VectorType to) {
    Mode source = value[0].mode();
    Mode target = Shape.of(to).mode();
    if (source == target && source.isVector()) {
      return value;
    }
    Opcode whole =
        source == Mode.V4I32 && target == Mode.V4F32 && from.lane().isSigned()
            ? Opcode.INTEGER_TO_FLOAT
            : source == Mode.V4F32 && target == Mode.V4I32 && to.lane().isSigned()
                ? Opcode.FLOAT_TO_INTEGER
                : null;
    if (whole != null) {
      return Arrays.stream(value)
          .map(piece -> builder.emit(whole, target, piece))
          .toArray(Value[]::new);
    }
    List<Value[]> lanes = new ArrayList<>();
    for (int i = 0; i < to.lanes(); i++) {
      lanes.add(convert(arithmetic.vectors().lane(from, value, i), from.lane(), to.lane()));
    }
    return arithmetic.vectors().compose(to, lanes);
  }
}
