package stagcc.front.sema;

import java.util.List;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.Initializer;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;

/** Implicit conversions (C23 6.3) and casts (6.5.5). */
final class Conversions extends Topic {
  Conversions(Analyzer sema) {
    super(sema);
  }

  /** C23 6.3.2.1: an operand's value. An array or a function becomes a pointer. */
  Expr value(Expr operand) {
    Type type = operand.type();
    if (type.plain() instanceof ArrayType array) {
      sema.accesses.checkNotRegister(operand, operand.location());
      PointerType pointer = array.element().pointer();
      return operand instanceof Expr.Dereference whole
          ? nodes.read(nodes.convert(whole.pointer(), pointer))
          : nodes.addressOf(operand, pointer, operand.location());
    }
    if (type.isFunction()) {
      return operand instanceof Expr.Dereference function
          ? nodes.read(function.pointer())
          : nodes.addressOf(operand);
    }
    if (!type.isComplete() && !type.isVoid()) {
      return invalid(ExpressionMessage.INCOMPLETE_VALUE, operand.location(), type, operand);
    }
    if (type.qualifiers() == 0) {
      return operand;
    }
    if (type.has(Type.ATOMIC) && Trees.isLvalue(operand)) {
      return sema.atomics.read(operand);
    }
    boolean named =
        type.isScalar()
            && Trees.symbol(Trees.whole(operand)) instanceof Variable variable
            && scopes.entity(variable).constexpr;
    return named && !(operand instanceof Expr.Index) ? sema.constants.valueOf(operand) : operand;
  }

  /** Whether the integer promotions widen a type. */
  static boolean isNarrow(Type type) {
    return type.isInteger()
        && type.size() < Integer.BYTES
        && type.asInteger().rank() != IntegerType.Rank.BIT_PRECISE;
  }

  /** C23 6.3.1.1: a narrow integer becomes int. */
  Expr promote(Expr value) {
    return nodes.convert(value, promotedType(value));
  }

  Type promotedType(Expr value) {
    Type type = value.type();
    if (!type.isInteger()) {
      return type.unqualified();
    }
    IntegerType integer = type.asInteger();
    Field field = Trees.bitField(value);
    if (field != null
        && field.width() < integer.precision()
        && integer.rank() != IntegerType.Rank.BIT_PRECISE) {
      return field.width() < Integer.SIZE
          ? types.signedInt
          : field.width() == Integer.SIZE
              ? types.integer(Integer.BYTES, integer.signed())
              : types.bitField(field.width(), integer.signed());
    }
    return isNarrow(type)
        ? types.signedInt
        : type.plain() == integer ? type.unqualified() : integer;
  }

  /** C23 6.5.3.3: the default argument promotions. */
  Expr promoteArgument(Expr value) {
    return value.type().plain() == types.floatType
        ? nodes.convert(value, types.doubleType)
        : promote(value);
  }

  Type promotedArgumentType(Type type) {
    return type.plain() == types.floatType
        ? types.doubleType
        : isNarrow(type) ? types.signedInt : type;
  }

  /** C23 6.3.1.8: the type that two arithmetic operands are converted to. */
  Type common(Expr left, Expr right) {
    return common(promotedType(left), promotedType(right));
  }

  Type common(Type left, Type right) {
    if (left.plain() == right.plain()) {
      return left;
    }
    if (left.isComplex() || right.isComplex()) {
      return types.complex(common(realPart(left), realPart(right)));
    }
    if (left.plain() instanceof FloatType a && right.plain() instanceof FloatType b) {
      int order =
          a.format() == b.format()
              ? a.rank() - b.rank()
              : a.format().precision() - b.format().precision();
      return order > 0 ? left : right;
    }
    if (left.isFloat() || right.isFloat()) {
      return left.isFloat() ? left : right;
    }
    IntegerType a = left.asInteger();
    IntegerType b = right.asInteger();
    if (a.precision() != b.precision()) {
      return a.precision() > b.precision() ? left : right;
    }
    IntegerType higher =
        types.withSign(a.rank().compareTo(b.rank()) > 0 ? a : b, a.signed() && b.signed());
    return higher == a ? left : higher == b ? right : higher;
  }

  static Type realPart(Type type) {
    return type.plain() instanceof ComplexType complex ? complex.part() : type;
  }

  /** A scalar as something that is tested against zero. */
  Expr condition(Expr operand) {
    Expr value = value(operand);
    Type type = value.type();
    if (type.isInteger() || type.isPointer()) {
      sema.suspicions.truthOfAddress(operand, value);
      return value;
    }
    if (type.isScalar()) {
      return sema.operators.arithmetic(
          Operator.NOT_EQUAL, value, nodes.integer(0, value.location()), value.location());
    }
    return invalid(ExpressionMessage.NOT_A_CONDITION, value.location(), type, value);
  }

  Expr cast(Expr operand, Type target, int location) {
    Expr value = value(operand);
    Type from = value.type();
    Type to = target.unqualified();
    if (from.isError() || to.isError()) {
      return nodes.invalid(location);
    }
    if (to.isVoid()) {
      return new Expr.Convert(to, value, location);
    }
    if (to.plain() instanceof RecordType record && record.isComplete()) {
      Expr result =
          sema.compatibility.compatibleUnqualified(from, to)
              ? new Expr.Convert(to, value, location)
              : toUnion(value, to, location);
      if (!result.type().isError()) {
        report.extension(location, "casts to a struct or a union");
      }
      return result;
    }
    if ((from.isVector() || to.isVector())
        && from.size() == to.size()
        && (from.isVector() || from.isInteger())
        && (to.isVector() || to.isInteger())) {
      return new Expr.Reinterpret(to, value, location);
    }
    boolean allowed =
        to.plain() instanceof PointerType pointer
            ? (pointer.isOnlyNull()
                ? from.plain() == pointer || Trees.isNullPointerConstant(value)
                : from.isPointer() || from.isInteger())
            : to.isComplete()
                && to.isArithmetic()
                && (from.isArithmetic()
                    || (from.isPointer()
                        && (from.plain() == types.nullPointer ? to.isBool() : to.isInteger())));
    if (!allowed) {
      return invalid(ExpressionMessage.INVALID_CAST, location, from, target, value);
    }
    sema.suspicions.cast(value, to, location);
    if (value instanceof Expr.IntegerConstant constant
        && (to.isInteger() || to.isPointer())
        && !to.isBool()) {
      // A cast says that the value is meant, so later checks must not look through it.
      Expr.Origin origin = new Expr.Folded(new Expr.Convert(to, value, location));
      return to.size() > Long.BYTES
          ? Folder.wrap(to, constant.exact(), origin, location)
          : Folder.wrap(to, constant.value(), origin, location);
    }
    if (value instanceof Expr.RealConstant real && from.plain() == to.plain()) {
      return new Expr.RealConstant(to, real.value(), location); // This sheds excess precision.
    }
    return Nodes.isConstant(value)
        ? nodes.convert(value, to)
        : new Expr.Convert(to, value, location);
  }

  /** GNU C's cast of a member's value to its union. */
  private Expr toUnion(Expr value, Type type, int location) {
    RecordType union = (RecordType) type.plain();
    if (!union.isUnion()
        || union.fields().stream()
            .noneMatch(
                field ->
                    !field.isBitField()
                        && sema.compatibility.compatibleUnqualified(field.type(), value.type()))) {
      return invalid(ExpressionMessage.INVALID_CAST, location, value.type(), type, value);
    }
    Initializer initializer =
        new Initializer(List.of(new Initializer.Element(0, null, value)), true);
    return new Expr.Convert(
        type,
        new Expr.CompoundLiteral(type, Variable.temporary(type, location), initializer, location),
        location);
  }
}
