package stagcc.front.sema;

import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.VectorType;

/** The unary, binary and conditional operators (C23 6.5.4 to 6.5.16), with GNU C's vectors. */
final class Operators extends Topic {
  Operators(Analyzer sema) {
    super(sema);
  }

  /** The operator of a binary or compound assignment token. */
  static Operator of(int token) {
    return switch (token) {
      case CParser.Plus, CParser.PlusAssign, CParser.PlusPlus -> Operator.ADD;
      case CParser.Minus, CParser.MinusAssign, CParser.MinusMinus -> Operator.SUBTRACT;
      case CParser.Star, CParser.StarAssign -> Operator.MULTIPLY;
      case CParser.Slash, CParser.SlashAssign -> Operator.DIVIDE;
      case CParser.Percent, CParser.PercentAssign -> Operator.REMAINDER;
      case CParser.Ampersand, CParser.AmpersandAssign -> Operator.AND;
      case CParser.Bar, CParser.BarAssign -> Operator.OR;
      case CParser.Caret, CParser.CaretAssign -> Operator.XOR;
      case CParser.ShiftLeft, CParser.ShiftLeftAssign -> Operator.SHIFT_LEFT;
      case CParser.ShiftRight, CParser.ShiftRightAssign -> Operator.SHIFT_RIGHT;
      case CParser.Equal -> Operator.EQUAL;
      case CParser.NotEqual -> Operator.NOT_EQUAL;
      case CParser.Less -> Operator.LESS;
      case CParser.LessEqual -> Operator.LESS_EQUAL;
      case CParser.Greater -> Operator.GREATER;
      case CParser.GreaterEqual -> Operator.GREATER_EQUAL;
      case CParser.AndAnd -> Operator.AND_THEN;
      case CParser.OrOr -> Operator.OR_ELSE;
      default -> throw new IllegalArgumentException("not an operator: " + token);
    };
  }

  Expr unary(PpToken operator, Expr operand) {
    int location = operator.location();
    if (operator.getType() == CParser.Not) {
      Expr condition = sema.conversions.condition(operand);
      return condition.type().isError()
          ? condition
          : nodes.unary(Expr.Unary.Kind.NOT, condition, location);
    }
    Expr value = sema.conversions.promote(sema.conversions.value(operand));
    Type type = value.type();
    Type lane = laneOf(type);
    if (!lane.isArithmetic() || (operator.getType() == CParser.Tilde && lane.isFloat())) {
      return invalid(ExpressionMessage.INVALID_OPERAND, location, operator, type, value);
    }
    if (operator.getType() == CParser.Plus) {
      return nodes.read(value);
    }
    if (type.isComplex() && operator.getType() == CParser.Tilde) {
      report.extension(location, "'~' on complex numbers");
    }
    Expr.Unary.Kind kind =
        operator.getType() == CParser.Minus
            ? Expr.Unary.Kind.NEGATE
            : type.isComplex() ? Expr.Unary.Kind.CONJUGATE : Expr.Unary.Kind.COMPLEMENT;
    return nodes.withExcessPrecision(
        nodes.unary(kind, nodes.convert(value, computedAs(type)), location), type);
  }

  Expr binary(PpToken token, Expr first, Expr second) {
    Operator operator = of(token.getType());
    int location = token.location();
    if (operator.isLogical()) {
      Expr left = sema.conversions.condition(first);
      Expr right = sema.conversions.condition(second);
      return left.type().isError() || right.type().isError()
          ? nodes.invalid(location)
          : nodes.binary(types.signedInt, operator, left, right, location);
    }
    return binary(
        operator, sema.conversions.value(first), sema.conversions.value(second), location);
  }

  /** A binary operation on two values. */
  Expr binary(Operator operator, Expr left, Expr right, int location) {
    Type a = left.type();
    Type b = right.type();
    Expr result = null;
    if (a.isArithmetic() && b.isArithmetic()) {
      if (accepts(operator, a) && accepts(operator, b)) {
        sema.suspicions.operands(operator, left, right, location);
        result = arithmetic(operator, left, right, location);
      }
    } else if (a.isVector() || b.isVector()) {
      result = vector(operator, left, right, location);
    } else if (operator.isComparison()) {
      result = comparePointers(operator, left, right, location);
    } else if (operator == Operator.ADD && a.isInteger() && b.isPointer()) {
      result = offset(right, left, false, location);
    } else if ((operator == Operator.ADD || operator == Operator.SUBTRACT)
        && a.isPointer()
        && b.isInteger()) {
      result = offset(left, right, operator == Operator.SUBTRACT, location);
    } else if (operator == Operator.SUBTRACT
        && a.isPointer()
        && b.isPointer()
        && sema.compatibility.compatibleIgnoringQualifiers(a.pointee(), b.pointee())) {
      result = difference(left, right, location);
    }
    return result != null
        ? result
        : invalid(
            ExpressionMessage.INVALID_OPERANDS, location, operator.symbol(), a, b, left, right);
  }

  private static boolean accepts(Operator operator, Type type) {
    return switch (operator) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, EQUAL, NOT_EQUAL -> true;
      case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> !type.isComplex();
      default -> type.isInteger();
    };
  }

  Expr arithmetic(Operator operator, Expr left, Expr right, int location) {
    if (operator.isShift()) {
      Expr shifted = sema.conversions.promote(left);
      return nodes.binary(
          shifted.type().unqualified(),
          operator,
          shifted,
          sema.conversions.promote(right),
          location);
    }
    Type common = sema.conversions.common(left, right);
    Type computed = computedAs(common);
    Expr a = operand(operator, left, common, computed);
    Expr b = operand(operator, right, common, computed);
    if (computed.isComplex()
        && Nodes.isConstant(a)
        && Nodes.isConstant(b)
        && operator != Operator.DIVIDE
        && (operator != Operator.MULTIPLY || !a.type().isComplex() || !b.type().isComplex())) {
      return nodes.convert(
          ComplexConstants.fold(nodes, computed, operator, a, b, location),
          operator.isComparison() ? types.signedInt : common);
    }
    return operator.isComparison()
        ? nodes.binary(types.signedInt, operator, a, b, location)
        : nodes.withExcessPrecision(nodes.binary(computed, operator, a, b, location), common);
  }

  /** A real operand of complex arithmetic stays real (C23 6.3.1.8). */
  private Expr operand(Operator operator, Expr value, Type common, Type computed) {
    if (common.isComplex() && !value.type().isComplex() && !operator.isComparison()) {
      return nodes.convert(value, Conversions.realPart(computed));
    }
    return nodes.convert(nodes.convert(value, common), computed);
  }

  /** No CPU of ours computes in {@code _Float16}. */
  private Type computedAs(Type type) {
    if (type.plain() == types.float16) {
      return types.floatType;
    }
    return type.plain() instanceof ComplexType complex && complex.part() == types.float16
        ? types.complex(types.floatType)
        : type;
  }

  /** A pointer plus or minus a number of elements. */
  Expr offset(Expr pointer, Expr count, boolean subtract, int location) {
    Expr size = elementSize(pointer, location);
    if (size.type().isError()) {
      return size;
    }
    Expr bytes =
        report.skipping(
            true,
            () -> {
              Expr elements = nodes.convert(count, types.signedLong);
              Expr scaled =
                  isOne(size) ? elements : nodes.binary(Operator.MULTIPLY, elements, size);
              return subtract ? nodes.unary(Expr.Unary.Kind.NEGATE, scaled, location) : scaled;
            });
    return nodes.binary(
        pointer.type().unqualified(), Operator.POINTER_ADD, pointer, bytes, location);
  }

  private Expr difference(Expr left, Expr right, int location) {
    Expr size =
        elementSize(
            right.type().pointee().isArray() && !right.type().pointee().isComplete() ? right : left,
            location);
    Expr bytes = nodes.binary(types.signedLong, Operator.POINTER_DIFFERENCE, left, right, location);
    if (size instanceof Expr.IntegerConstant constant && constant.isZero()) {
      return invalid(ExpressionMessage.ARITHMETIC_ON_INCOMPLETE, location, left.type(), left);
    }
    return size.type().isError()
        ? size
        : isOne(size)
            ? bytes
            : nodes.binary(types.signedLong, Operator.EXACT_DIVIDE, bytes, size, location);
  }

  private static boolean isOne(Expr size) {
    return size instanceof Expr.IntegerConstant constant && constant.value() == 1;
  }

  private Expr elementSize(Expr pointer, int location) {
    Type element = pointer.type().pointee();
    if ((element.isVoid() || element.isFunction()) && pointer.type().plain() != types.nullPointer) {
      report.at(ExpressionMessage.ARITHMETIC_ON_VOID, location, pointer.type(), pointer);
      report.extension(location, "arithmetic on a pointer to 'void' or to a function");
      return nodes.constant(types.signedLong, 1, location);
    }
    if (!element.isComplete()) {
      return invalid(ExpressionMessage.ARITHMETIC_ON_INCOMPLETE, location, pointer.type(), pointer);
    }
    return nodes.convert(nodes.sizeOf(element, location), types.signedLong);
  }

  private @Nullable Expr comparePointers(Operator operator, Expr left, Expr right, int location) {
    Type a = left.type();
    Type b = right.type();
    boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
    if (!equality && (a.plain() == types.nullPointer || b.plain() == types.nullPointer)) {
      return null;
    }
    if (a.isPointer() && b.isPointer()) {
      boolean generic = a.pointee().isVoid() || b.pointee().isVoid();
      if (!(equality && generic)
          && !sema.compatibility.compatibleIgnoringQualifiers(a.pointee(), b.pointee())) {
        report.at(ExpressionMessage.DISTINCT_POINTERS, location, a, b, left, right);
      }
      if (!equality && a.pointee().isFunction()) {
        report.extension(location, "ordering pointers to functions");
      } else if (generic) {
        checkFunctionAndVoid(left, right, location);
      }
      sema.suspicions.pointerComparison(left, right, location);
    } else if ((a.isPointer() && b.isInteger()) || (a.isInteger() && b.isPointer())) {
      if (!Trees.isNullPointerConstant(a.isPointer() ? right : left)) {
        if (a.plain() == types.nullPointer || b.plain() == types.nullPointer) {
          return null;
        }
        report.at(ExpressionMessage.POINTER_AND_INTEGER, location, a, b, left, right);
      }
      if (!equality) {
        report.extension(location, "ordering a pointer and an integer");
      }
      left = nodes.convert(left, a.isPointer() ? a : b);
      right = nodes.convert(right, left.type());
    } else {
      return null;
    }
    return nodes.binary(types.signedInt, operator, left, right, location);
  }

  private void checkFunctionAndVoid(Expr left, Expr right, int location) {
    if ((left.type().pointee().isFunction() || right.type().pointee().isFunction())
        && !Trees.isNullPointerConstant(left)
        && !Trees.isNullPointerConstant(right)) {
      report.extension(location, "mixing a function pointer and 'void *'");
    }
  }

  private @Nullable Expr vector(Operator operator, Expr left, Expr right, int location) {
    Type type = (left.type().isVector() ? left : right).type().unqualified();
    VectorType vector = (VectorType) type.plain();
    Expr a = asVector(left, type);
    Expr b =
        operator.isShift() && right.type().isInteger()
            ? sema.conversions.promote(right)
            : asVector(right, type);
    if (a == null || b == null || !accepts(operator, vector.lane())) {
      return null;
    }
    Type result =
        operator.isComparison()
            ? new VectorType(types.integer(vector.lane().size(), true), vector.lanes())
            : type;
    return new Expr.Binary(result, operator, a, b, location);
  }

  private @Nullable Expr asVector(Expr operand, Type type) {
    VectorType wanted = (VectorType) type.plain();
    if (operand.type().plain() instanceof VectorType own) {
      return own.lanes() == wanted.lanes()
              && own.size() == wanted.size()
              && own.lane().isFloat() == wanted.lane().isFloat()
          ? nodes.reinterpret(operand, type)
          : null;
    }
    boolean fits =
        operand.type().isInteger() || (operand.type().isFloat() && wanted.lane().isFloat());
    // A scalar that is no constant must not lose its range.
    fits &=
        Nodes.isConstant(operand)
            || Math.min(operand.type().size(), Trees.withoutConversions(operand).type().size())
                <= wanted.lane().size();
    return fits
        ? new Expr.Splat(type, nodes.convert(operand, wanted.lane()), operand.location())
        : null;
  }

  private static Type laneOf(Type type) {
    return type.plain() instanceof VectorType vector ? vector.lane() : type;
  }

  /** C23 6.5.16. */
  Expr conditional(Expr condition, Expr first, Expr second, int location) {
    Expr then = sema.conversions.value(first);
    Expr otherwise = sema.conversions.value(second);
    Type type = condition.type().isError() ? types.error : armType(then, otherwise, location);
    if (type.isError()) {
      return nodes.invalid(location);
    }
    Expr result = nodes.conditional(condition, arm(then, type), arm(otherwise, type), location);
    if (result instanceof Expr.IntegerConstant chosen
        && type.isInteger()
        && !(then instanceof Expr.IntegerConstant && otherwise instanceof Expr.IntegerConstant)) {
      // The arm that was dropped still decides whether this is a constant expression.
      Expr written = new Expr.Conditional(type, condition, then, otherwise, location);
      return Folder.wrap(type, chosen.exact(), new Expr.Folded(written), location);
    }
    return result;
  }

  private Expr arm(Expr value, Type type) {
    return type.isVector() ? nodes.reinterpret(value, type) : nodes.convert(value, type);
  }

  private Type armType(Expr then, Expr otherwise, int location) {
    Type a = then.type().unqualified();
    Type b = otherwise.type().unqualified();
    if (a.isError() || b.isError()) {
      return types.error;
    } else if (a.isArithmetic() && b.isArithmetic()) {
      return sema.conversions.common(then, otherwise);
    } else if (a.isVoid() || b.isVoid()) {
      if (a.isVoid() != b.isVoid()) {
        report.extension(location, "'?:' with only one void operand");
      }
      return types.voidType;
    } else if ((a.plain() == types.nullPointer && b.isInteger())
        || (a.isInteger() && b.plain() == types.nullPointer)) {
      return invalidType(ExpressionMessage.INVALID_OPERANDS, location, "?:", a, b, then, otherwise);
    } else if (a.isPointer()
        && (Trees.isNullPointerConstant(otherwise) || b.plain() == types.nullPointer)
        && (a.plain() != types.nullPointer || !b.isPointer())) {
      return a;
    } else if (b.isPointer()
        && (Trees.isNullPointerConstant(then) || a.plain() == types.nullPointer)) {
      return b;
    } else if (a.isPointer() && b.isPointer()) {
      return commonPointer(then, otherwise, location);
    } else if ((a.isPointer() && b.isInteger()) || (a.isInteger() && b.isPointer())) {
      report.at(ExpressionMessage.ARMS_POINTER_AND_INTEGER, location, a, b, then, otherwise);
      return a.isPointer() ? a : b;
    } else if (sema.compatibility.compatibleUnqualified(a, b)
        || (a.isVector() && b.isVector() && asVector(otherwise, a) != null)) {
      return a;
    }
    return invalidType(ExpressionMessage.INVALID_OPERANDS, location, "?:", a, b, then, otherwise);
  }

  private Type commonPointer(Expr then, Expr otherwise, int location) {
    Type a = then.type().pointee();
    Type b = otherwise.type().pointee();
    int qualifiers = a.innermost().qualifiers() | b.innermost().qualifiers();
    if (sema.compatibility.compatibleIgnoringQualifiers(a, b)) {
      return sema.compatibility.composite(a, b).qualified(qualifiers).pointer();
    }
    if (a.isVoid() || b.isVoid()) {
      checkFunctionAndVoid(then, otherwise, location);
    } else {
      report.at(
          ExpressionMessage.ARMS_INCOMPATIBLE,
          location,
          then.type(),
          otherwise.type(),
          then,
          otherwise);
    }
    return types.voidType.qualified(qualifiers & ~Type.ATOMIC).pointer();
  }
}
