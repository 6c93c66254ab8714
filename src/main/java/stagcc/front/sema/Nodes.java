package stagcc.front.sema;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Types;
import stagcc.ir.generic.Variable;
import stagcc.ir.generic.Variant;

/**
 * Builds GENERIC nodes from operands that have already been checked, and folds constants as it
 * goes.
 */
final class Nodes {
  private final Types types;
  private final Folder folder;
  private final Map<Expr, Expr> unrounded = new IdentityHashMap<>(0);

  Nodes(Types types, Reporter report, BooleanSupplier dynamicRounding) {
    this.types = types;
    folder = new Folder(report, dynamicRounding);
  }

  Folder folder() {
    return folder;
  }

  Expr invalid(int location) {
    return new Expr.Invalid(types.error, location);
  }

  /** A number of any scalar type. */
  Expr constant(Type type, long value, int location) {
    return type.isInteger() || type.isPointer()
        ? Folder.wrap(type, value, null, location)
        : convert(integer(value, location), type);
  }

  Expr integer(long value, int location) {
    return constant(types.signedInt, value, location);
  }

  Expr size(long value, int location) {
    return constant(types.unsignedLong, value, location);
  }

  Expr reference(Symbol symbol, int location) {
    return new Expr.Reference(symbol.type(), symbol, location);
  }

  Expr nothing(int location) {
    return new Expr.Convert(types.voidType, integer(0, location), location);
  }

  /** The size of a complete type in bytes. */
  Expr sizeOf(Type type, int location) {
    Variable size = type.sizeVariable();
    return size == null ? size(type.size(), location) : read(reference(size, location));
  }

  /** An expression that is no lvalue and no bit-field. */
  Expr read(Expr expr) {
    return Trees.isLvalue(expr) || Trees.bitField(expr) != null
        ? new Expr.Convert(expr.type().unqualified(), expr, expr.location())
        : expr;
  }

  Expr convert(Expr operand, Type type) {
    Type from = operand.type();
    if (from.plain() == type.plain() || from.isError()) {
      return operand;
    }
    int location = operand.location();
    Type to = type.unqualified();
    if (to.isError()) {
      return invalid(location);
    }
    if (operand instanceof Expr.Compose complex
        && from.isComplex()
        && isConstant(complex)
        && to.isArithmetic()
        && !to.isBool()) {
      return to.plain() instanceof ComplexType wanted
          ? complex(
              convert(complex.parts().get(0), wanted.part()),
              convert(complex.parts().get(1), wanted.part()))
          : convert(complex.parts().get(0), to);
    }
    if (to.plain() instanceof ComplexType wanted && !from.isComplex() && isConstant(operand)) {
      return complex(convert(operand, wanted.part()), constant(wanted.part(), 0, location));
    }
    if (from.plain() == types.float16 && to.isFloat() && unrounded.containsKey(operand)) {
      return convert(unrounded.get(operand), to);
    }
    Expr folded = folder.convert(operand, to);
    return folded != null ? folded : new Expr.Convert(to, operand, location);
  }

  /**
   * A result that was computed in a wider type, whose precision it keeps until it is stored or cast
   * (C23 5.2.5.3.3).
   */
  Expr withExcessPrecision(Expr result, Type type) {
    Expr rounded = convert(result, type);
    if (type.plain() == types.float16) {
      unrounded.put(rounded, result);
    }
    return rounded;
  }

  Expr reinterpret(Expr operand, Type type) {
    if (operand.type().plain() == type.plain()) {
      return operand;
    }
    boolean numeric =
        !operand.type().isVector()
            && !type.isVector()
            && !operand.type().isFloat()
            && !type.isFloat();
    return numeric
        ? convert(operand, type)
        : new Expr.Reinterpret(type.unqualified(), operand, operand.location());
  }

  Expr complex(Expr real, Expr imaginary) {
    return new Expr.Compose(types.complex(real.type()), List.of(real, imaginary), real.location());
  }

  Expr part(Expr complex, boolean imaginary, int location) {
    if (complex instanceof Expr.Compose compose && isConstant(compose)) {
      return compose.parts().get(imaginary ? 1 : 0);
    }
    Type part = ((ComplexType) complex.type().plain()).part();
    return new Expr.Part(part.qualified(complex.type().qualifiers()), complex, imaginary, location);
  }

  static boolean isConstant(Expr expr) {
    return expr instanceof Expr.IntegerConstant
        || expr instanceof Expr.RealConstant
        || (expr instanceof Expr.Compose compose
            && compose.parts().stream().allMatch(Nodes::isConstant));
  }

  Expr unary(Expr.Unary.Kind kind, Expr operand, int location) {
    if (operand.type().isComplex() && isConstant(operand)) {
      Expr real = part(operand, false, location);
      return complex(
          kind == Expr.Unary.Kind.NEGATE ? unary(kind, real, location) : real,
          unary(Expr.Unary.Kind.NEGATE, part(operand, true, location), location));
    }
    Type type = kind == Expr.Unary.Kind.NOT ? types.signedInt : operand.type().unqualified();
    return folder.unary(new Expr.Unary(type, kind, operand, location));
  }

  Expr binary(Type type, Operator operator, Expr left, Expr right, int location) {
    return folder.binary(new Expr.Binary(type, operator, left, right, location));
  }

  /** An operation whose type follows from its left operand's. */
  Expr binary(Operator operator, Expr left, Expr right) {
    Type type =
        operator.isComparison() || operator.isLogical()
            ? types.signedInt
            : left.type().unqualified();
    return binary(type, operator, left, right, left.location());
  }

  Expr binary(Operator operator, Expr left, long right) {
    return binary(operator, left, constant(left.type().unqualified(), right, left.location()));
  }

  Expr conditional(Expr condition, Expr then, Expr otherwise, int location) {
    if (condition instanceof Expr.IntegerConstant constant) {
      Expr dead = constant.isZero() ? then : otherwise;
      if (!(Trees.withoutConversions(dead) instanceof Expr.BlockValue)) {
        return read(constant.isZero() ? otherwise : then);
      }
    }
    return new Expr.Conditional(then.type().unqualified(), condition, then, otherwise, location);
  }

  Expr sequence(Expr first, Expr second) {
    return new Expr.Sequence(second.type().unqualified(), first, second, second.location());
  }

  /** Evaluates the effects in order, then the value. */
  Expr after(List<Expr> effects, Expr value) {
    for (Expr effect : effects.reversed()) {
      value = sequence(effect, value);
    }
    return value;
  }

  Expr assign(Expr target, Expr value) {
    return new Expr.Assign(target.type().unqualified(), target, value, target.location());
  }

  Expr temporary(Type type, int location) {
    return reference(Variable.temporary(type.unqualified(), location), location);
  }

  /** Evaluates a value once, for a body that uses it any number of times. */
  Expr let(Expr value, UnaryOperator<Expr> body) {
    if (value instanceof Expr.IntegerConstant || value instanceof Expr.RealConstant) {
      return body.apply(value);
    }
    Expr temporary = temporary(value.type(), value.location());
    return sequence(assign(temporary, value), body.apply(temporary));
  }

  Expr let(Expr first, Expr second, BinaryOperator<Expr> body) {
    return let(first, a -> let(second, b -> body.apply(a, b)));
  }

  Expr dereference(Expr pointer, int location) {
    return new Expr.Dereference(pointer.type().pointee(), pointer, location);
  }

  /** The object of some type at an address, whatever type it was stored as. */
  Expr objectAt(Expr pointer, Type type) {
    return dereference(convert(pointer, Variant.aliasing(type).pointer()), pointer.location());
  }

  Expr addressOf(Expr operand) {
    return addressOf(operand, operand.type().pointer(), operand.location());
  }

  /**
   * The address of a member at a constant address is a constant, as old {@code offsetof} macros
   * need.
   */
  Expr addressOf(Expr operand, Type type, int location) {
    if (Trees.whole(operand) instanceof Expr.Dereference whole
        && whole.pointer() instanceof Expr.IntegerConstant base) {
      Long offset = offsetInWhole(operand);
      if (offset != null) {
        return constant(type, base.value() + offset, location);
      }
    }
    return new Expr.AddressOf(type, operand, location);
  }

  /** How far into {@link Trees#whole} something lies, if that is a constant. */
  static @Nullable Long offsetInWhole(Expr expr) {
    return switch (expr) {
      case Expr.Member member -> plus(offsetInWhole(member.record()), member.field().offset());
      case Expr.Index element ->
          element.index() instanceof Expr.IntegerConstant index
              ? plus(offsetInWhole(element.array()), index.value() * element.type().size())
              : null;
      case Expr.Part part ->
          plus(offsetInWhole(part.complex()), part.imaginary() ? part.type().size() : 0);
      default -> 0L;
    };
  }

  private static @Nullable Long plus(@Nullable Long base, long more) {
    return base == null ? null : base + more;
  }

  Expr builtin(Type type, Builtin builtin, int location, Expr... arguments) {
    return new Expr.BuiltinCall(type, builtin, List.of(arguments), location);
  }
}
