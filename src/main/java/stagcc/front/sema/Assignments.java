package stagcc.front.sema;

import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.ir.generic.EnumType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.TypePrinter;
import stagcc.ir.generic.Variable;
import stagcc.ir.generic.VectorType;
import stagcc.settings.Standard;
import stagcc.source.Warning;

/** Assignment, increment and decrement (C23 6.5.17), and the conversions "as if by assignment". */
final class Assignments extends Topic {
  /** Why a value is converted, in the words of a message. */
  enum Purpose {
    ASSIGNMENT("in assignment"),
    INITIALIZATION("in initialization"),
    ARGUMENT("in argument"),
    RETURN("in return");

    private final String words;

    Purpose(String words) {
      this.words = words;
    }

    @Override
    public String toString() {
      return words;
    }
  }

  Assignments(Analyzer sema) {
    super(sema);
  }

  Expr assign(PpToken operator, Expr target, Expr source) {
    int location = operator.location();
    if (!isModifiable(target, location)) {
      return nodes.invalid(location);
    }
    if (operator.getType() != CParser.Assign) {
      return update(
          Operators.of(operator.getType()),
          target,
          sema.conversions.value(source),
          false,
          location);
    }
    Expr value = convert(source, target.type(), Purpose.ASSIGNMENT);
    if (value.type().isError()) {
      return value;
    }
    return target.type().has(Type.ATOMIC)
        ? sema.atomics.write(target, value)
        : new Expr.Assign(target.type().unqualified(), target, value, location);
  }

  Expr increment(PpToken operator, Expr target, boolean postfix) {
    int location = operator.location();
    if (!isModifiable(target, location)) {
      return nodes.invalid(location);
    }
    if (!target.type().isScalar() && !target.type().isVector()) {
      return invalid(ExpressionMessage.INVALID_OPERAND, location, operator, target.type(), target);
    }
    if (target.type().isComplex()) {
      report.extension(location, "'++' and '--' on complex numbers");
    }
    return update(
        Operators.of(operator.getType()), target, nodes.integer(1, location), postfix, location);
  }

  /**
   * The binary operator checks the operands and converts them; its node then shows how to update.
   */
  private Expr update(Operator operator, Expr target, Expr value, boolean postfix, int location) {
    Type type = target.type().unqualified();
    if (target.type().has(Type.ATOMIC)) {
      return sema.atomics.update(operator, target, value, postfix, location);
    }
    if (type.isInteger() && value.type().isPointer()) {
      return invalid(
          ExpressionMessage.INVALID_OPERANDS,
          location,
          operator.symbol() + "=",
          type,
          value.type(),
          target,
          value);
    }
    Expr result = sema.operators.binary(operator, target, value, location);
    if (!(Trees.withoutConversions(result) instanceof Expr.Binary binary)) {
      return nodes.invalid(location);
    }
    if (binary.type().isVector() != type.isVector()
        || binary.type().isPointer() != type.isPointer()) {
      return invalid(
          ExpressionMessage.INVALID_OPERANDS,
          location,
          operator.symbol() + "=",
          type,
          value.type(),
          target,
          value);
    }
    return new Expr.Update(
        type, binary.operator(), target, binary.right(), binary.type(), postfix, location);
  }

  boolean isModifiable(Expr target, int location) {
    Type type = target.type();
    if (!Trees.isLvalue(target) || type.isFunction()) {
      report.at(ExpressionMessage.NOT_ASSIGNABLE, location, target);
    } else if (type.isArray() || !type.isComplete()) {
      report.at(
          ExpressionMessage.TYPE_NOT_ASSIGNABLE,
          location,
          type.isArray() ? "array" : "incomplete",
          type,
          target);
    } else if (Records.hasQualifier(type, Type.CONST)) {
      Variable variable = Trees.variable(target);
      report.at(
          ExpressionMessage.READ_ONLY,
          location,
          variable == null ? "this object" : "'" + variable + "'",
          type,
          target);
      if (variable != null) {
        report.at(ExpressionMessage.DECLARED_HERE, variable.location(), variable);
      }
    } else {
      return !type.isError();
    }
    return false;
  }

  /** C23 6.5.17.2: converts an operand to the type of what it is stored in. */
  Expr convert(Expr operand, Type target, Purpose purpose) {
    Expr value = sema.conversions.value(operand);
    Type from = value.type();
    Type to = target.unqualified();
    int location = value.location();
    if (from.isVoid()) {
      return invalid(ExpressionMessage.VOID_VALUE, location, purpose, value);
    }
    if (to.isPointer()
        && value instanceof Expr.AddressOf
        && !to.pointee().has(Type.CONST)
        && report.wants(Warning.WRITE_STRINGS)
        && Trees.stringAt(value) != null) {
      report.at(ExpressionMessage.WRITABLE_STRING, location, to, purpose, value);
    }
    if (from.plain() == to.plain()) {
      return value;
    }
    if (from.isArithmetic() && to.isArithmetic()) {
      sema.suspicions.narrowing(value, to);
    } else if (to.plain() instanceof PointerType pointer
        && (Trees.isNullPointerConstant(value) || (from.isPointer() && !pointer.isOnlyNull()))) {
      if (from.isPointer() && from.plain() != types.nullPointer) {
        checkPointers(value, to, purpose);
      }
    } else if (to.isBool() && from.isPointer()) {
      return nodes.convert(value, to);
    } else if (((to.isPointer() && from.isInteger()) || (to.isInteger() && from.isPointer()))
        && to.plain() != types.nullPointer
        && from.plain() != types.nullPointer) {
      report.at(ExpressionMessage.INTEGER_AND_POINTER, location, from, target, purpose, value);
    } else if (to.plain() instanceof VectorType a
        && from.plain() instanceof VectorType b
        && a.size() == b.size()
        && a.lanes() == b.lanes()
        && a.lane().isFloat() == b.lane().isFloat()) {
      return nodes.reinterpret(value, to);
    } else if (!sema.compatibility.compatibleUnqualified(from, to)) {
      String hint =
          to.isPointer() && sema.compatibility.compatibleUnqualified(from, to.pointee())
              ? "; take its address with '&'"
              : from.isPointer() && sema.compatibility.compatibleUnqualified(from.pointee(), to)
                  ? "; dereference it with '*'"
                  : "";
      return invalid(ExpressionMessage.INCOMPATIBLE, location, from, target, purpose, hint, value);
    }
    return nodes.convert(value, to);
  }

  private void checkPointers(Expr value, Type to, Purpose purpose) {
    Type given = value.type().pointee();
    Type wanted = to.pointee();
    boolean generic = given.isVoid() || wanted.isVoid();
    if (generic
        && (given.isFunction() || wanted.isFunction())
        && !Trees.isNullPointerConstant(value)) {
      report.extension(value.location(), "converting between a function pointer and 'void *'");
    }
    if (!generic && !sema.compatibility.compatibleIgnoringQualifiers(given, wanted)) {
      boolean onlySign =
          given.isInteger()
              && wanted.isInteger()
              && !(given.plain() instanceof EnumType && wanted.plain() instanceof EnumType)
              && given.has(Type.ATOMIC) == wanted.has(Type.ATOMIC)
              && types.withSign(given.asInteger(), true)
                  == types.withSign(wanted.asInteger(), true);
      report.at(
          onlySign ? ExpressionMessage.POINTER_SIGN : ExpressionMessage.INCOMPATIBLE_POINTERS,
          value.location(),
          value.type(),
          to,
          purpose,
          value);
      if (!onlySign) {
        return;
      }
    } else if (!generic
        && given.isArray()
        && given.innermost().qualifiers() != wanted.innermost().qualifiers()) {
      report.requires(
          Standard.C23,
          value.location(),
          "converting between pointers to differently qualified arrays");
    }
    int lost = given.innermost().qualifiers() & ~wanted.innermost().qualifiers() & ~Type.ATOMIC;
    if (lost != 0) {
      report.at(
          ExpressionMessage.DISCARDS_QUALIFIERS,
          value.location(),
          value.type(),
          to,
          purpose,
          TypePrinter.words(lost).strip(),
          value);
    }
  }
}
