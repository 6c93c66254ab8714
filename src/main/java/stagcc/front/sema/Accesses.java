package stagcc.front.sema;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.ir.generic.VectorType;
import stagcc.settings.Standard;
import stagcc.source.Warning;

/**
 * The operators that find an object or measure it: subscripts, members, {@code *}, {@code &} and
 * {@code sizeof}.
 */
final class Accesses extends Topic {
  Accesses(Analyzer sema) {
    super(sema);
  }

  Expr subscript(Expr base, Expr subscript, int location) {
    if (base.type().isInteger() && !subscript.type().isInteger()) {
      return subscript(subscript, base, location);
    }
    Expr index = sema.conversions.value(subscript);
    Type type = base.type().plain();
    if (!type.isArray() && !type.isVector() && !type.isPointer()) {
      return invalid(ExpressionMessage.NOT_SUBSCRIPTABLE, location, base.type(), base);
    }
    if (!index.type().isInteger()) {
      return invalid(
          ExpressionMessage.SUBSCRIPT_NOT_INTEGER, index.location(), index.type(), index);
    }
    sema.suspicions.subscript(base, index);
    if (type.isPointer() && type.pointee().isFunction()) {
      return invalid(ExpressionMessage.ARITHMETIC_ON_INCOMPLETE, location, base.type(), base);
    }
    if (type instanceof VectorType vector) {
      return new Expr.Index(
          vector.lane().qualified(base.type().qualifiers()),
          base,
          nodes.convert(index, types.signedLong),
          location);
    }
    if (type.isArray() && !Trees.isLvalue(base)) {
      report.requires(Standard.C99, location, "subscripting an array that is no lvalue");
    } else if (type instanceof ArrayType array && array.extent() == null) {
      if (report.wants(Warning.PEDANTIC) && isRegister(base)) {
        report.extension(location, "subscripting a 'register' array");
      }
      return new Expr.Index(
          array.element(), base, nodes.convert(index, types.signedLong), location);
    }
    return dereference(
        sema.operators.offset(sema.conversions.value(base), index, false, location), location);
  }

  Expr member(Expr base, boolean arrow, PpToken name) {
    int location = name.location();
    if (arrow) {
      base = sema.conversions.value(base);
      if (!base.type().isPointer()) {
        return invalid(
            ExpressionMessage.ARROW_ON_VALUE,
            location,
            base.type(),
            base.type().isRecord() ? "; did you mean '.'?" : "",
            base);
      }
      base = nodes.dereference(base, base.location());
    }
    if (!(base.type().plain() instanceof RecordType record)) {
      boolean meantArrow = !arrow && base.type().isPointer() && base.type().pointee().isRecord();
      return invalid(
          ExpressionMessage.NOT_A_RECORD,
          location,
          base.type(),
          meantArrow ? "; did you mean '->'?" : "",
          base);
    }
    if (!record.isComplete()) {
      report.at(ExpressionMessage.MEMBER_OF_INCOMPLETE, location, base.type(), base);
      report.at(ExpressionMessage.DECLARED_HERE, record.location(), record.toString());
      return nodes.invalid(location);
    }
    List<Field> path = sema.records.pathTo(record, name.getText());
    if (path.isEmpty()) {
      sema.records.reportNoMember(base.type(), name);
      return nodes.invalid(location);
    }
    for (Field field : path) {
      base = base.type().sizeVariable() == null ? base : sema.variableRecords.holderOf(field, base);
      base =
          new Expr.Member(
              field.type().qualified(base.type().qualifiers() & (Type.CONST | Type.VOLATILE)),
              base,
              field,
              location);
    }
    return base;
  }

  Expr dereference(Expr operand, int location) {
    Expr pointer = sema.conversions.value(operand);
    if (!(pointer.type().plain() instanceof PointerType type) || type.isOnlyNull()) {
      return invalid(ExpressionMessage.NOT_A_POINTER, location, pointer.type(), pointer);
    }
    return nodes.dereference(pointer, location);
  }

  Expr addressOf(Expr operand, int location) {
    if (!Trees.isLvalue(operand)) {
      return invalid(ExpressionMessage.ADDRESS_OF_VALUE, location, operand.type(), operand);
    }
    if (Trees.bitField(operand) != null) {
      return invalid(ExpressionMessage.BIT_FIELD_OPERAND, location, "&", operand);
    }
    if (operand instanceof Expr.Dereference dereference) {
      return nodes.read(nodes.convert(dereference.pointer(), operand.type().pointer()));
    }
    if (operand.type().isVoid() && operand.type().qualifiers() == 0) {
      report.extension(location, "taking the address of an expression of type 'void'");
    }
    checkNotRegister(operand, location);
    return nodes.addressOf(operand, operand.type().pointer(), location);
  }

  void checkNotRegister(Expr operand, int location) {
    if (isRegister(operand)) {
      report.at(
          ExpressionMessage.ADDRESS_OF_REGISTER,
          location,
          Trees.symbol(Trees.whole(operand)) instanceof Variable variable
              ? variable
              : "(register ...){...}",
          operand);
    }
  }

  private boolean isRegister(Expr operand) {
    Expr whole = Trees.whole(operand);
    Variable variable =
        whole instanceof Expr.CompoundLiteral literal ? literal.variable() : Trees.variable(whole);
    return variable != null && scopes.entity(variable).register;
  }

  /** {@code __real__} and {@code __imag__}. */
  Expr part(Expr operand, PpToken operator) {
    boolean imaginary = operator.getType() == CParser.ImaginaryPart;
    Type type = operand.type();
    if (type.isComplex()) {
      return nodes.part(
          type.has(Type.ATOMIC) ? sema.conversions.value(operand) : operand,
          imaginary,
          operator.location());
    }
    if (!type.isArithmetic()) {
      return invalid(
          ExpressionMessage.INVALID_OPERAND, operator.location(), operator, type, operand);
    }
    return imaginary
        ? nodes.let(
            sema.conversions.value(operand),
            _ -> nodes.constant(type.unqualified(), 0, operator.location()))
        : operand;
  }

  /** {@code sizeof} and {@code _Alignof}, of a type or of an operand that has it. */
  Expr measure(PpToken operator, Type type, List<Expr> effects, @Nullable Expr operand) {
    int location = operator.location();
    boolean size = operator.getType() == CParser.Sizeof;
    if (operand instanceof Expr.Member member && member.field().isBitField()) {
      return invalid(ExpressionMessage.BIT_FIELD_OPERAND, location, operator, operand);
    }
    sema.specifiers.checkEdition(operator);
    if (!size && operand != null && !operator.getText().startsWith("__")) {
      report.extension(location, "'" + operator + "' of an expression");
    }
    boolean sizeless = type.isVoid() || type.isFunction();
    if (sizeless) {
      report.extension(location, "measuring 'void' or a function");
    } else if (type.isError()
        || !(type.isComplete() || (!size && type.isArray() && operand != null))) {
      return invalid(ExpressionMessage.INCOMPLETE_OPERAND, location, operator, type);
    }
    if (size
        && operand != null
        && Trees.symbol(operand) instanceof Variable variable
        && scopes.entity(variable).adjustedArray) {
      report.at(ExpressionMessage.SIZE_OF_PARAMETER, location, variable, type, operand);
    }
    if (size && type.sizeVariable() != null) {
      return nodes.after(
          operand == null ? effects : List.of(sema.conversions.value(operand)),
          nodes.sizeOf(type, location));
    }
    long value =
        size
            ? (sizeless ? 1 : type.size())
            : switch (operand) {
              case Expr.Reference reference -> reference.symbol().alignment();
              case Expr.Member member -> member.field().alignment();
              case null, default -> type.alignment();
            };
    return Folder.wrap(
        types.unsignedLong,
        value,
        new Expr.TypeQuery(size ? "sizeof" : "_Alignof", type),
        location);
  }
}
