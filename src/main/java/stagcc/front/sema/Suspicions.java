package stagcc.front.sema;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.ExpressionContext;
import stagcc.grammar.CParser.InfixOperatorContext;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.EnumType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.source.SourceMap;
import stagcc.source.Warning;

/**
 * Warnings about expressions that are valid but probably not meant. Each is narrower than gcc's or
 * clang's of the same name, since a false one breaks a build that has {@code -Werror}.
 */
final class Suspicions extends Topic {
  Suspicions(Analyzer sema) {
    super(sema);
  }

  /**
   * Looks at a binary operator beside the outermost operators of its operands, where those have no
   * parentheses.
   */
  void grouping(
      @Nullable PpToken left,
      PpToken operator,
      @Nullable PpToken right,
      boolean leftIsNegated,
      Expr rightValue) {
    if (leftIsNegated && isComparison(operator) && !isTruthValue(rightValue)) {
      report.ifWritten(ExpressionMessage.NEGATED_OPERAND, operator.location());
    }
    PpToken inner = isUnclear(left, operator) ? left : isUnclear(right, operator) ? right : null;
    if (inner != null) {
      report.ifWritten(ExpressionMessage.UNCLEAR_GROUPING, inner.location(), inner, operator);
    }
  }

  private static boolean isUnclear(@Nullable PpToken inner, PpToken outer) {
    if (inner == null) {
      return false;
    }
    boolean additive = inner.getType() == CParser.Plus || inner.getType() == CParser.Minus;
    return switch (outer.getType()) {
      case CParser.OrOr -> inner.getType() == CParser.AndAnd;
      case CParser.ShiftLeft, CParser.ShiftRight -> additive;
      case CParser.Ampersand -> additive || isComparison(inner);
      case CParser.Caret -> additive || isComparison(inner) || inner.getType() == CParser.Ampersand;
      case CParser.Bar ->
          additive
              || isComparison(inner)
              || inner.getType() == CParser.Ampersand
              || inner.getType() == CParser.Caret;
      default -> isComparison(outer) && isComparison(inner);
    };
  }

  private static boolean isComparison(PpToken operator) {
    return Operators.of(operator.getType()).isComparison();
  }

  private static boolean isTruthValue(Expr expr) {
    return switch (expr) {
      case Expr.Binary binary -> binary.operator().isComparison() || binary.operator().isLogical();
      case Expr.Unary unary -> unary.kind() == Expr.Unary.Kind.NOT;
      default -> expr.type().isBool() || expr instanceof Expr.IntegerConstant;
    };
  }

  /** An assignment that is the whole of a statement's condition. */
  void assignmentAsCondition(ExpressionContext tree) {
    if (tree.getChildCount() == 1
        && tree.getChild(0).getChildCount() > 1
        && tree.getChild(0).getChild(1) instanceof InfixOperatorContext infix
        && infix.start.getType() == CParser.Assign) {
      report.at(ExpressionMessage.ASSIGNMENT_AS_CONDITION, at(infix), tree);
    }
  }

  void operands(Operator operator, Expr left, Expr right, int location) {
    if (operator.isComparison()) {
      comparison(operator, left, right, location);
    } else if (right instanceof Expr.IntegerConstant constant && left.type().isInteger()) {
      if (operator.isShift() && constant.isNegative()) {
        report.ifEvaluated(ExpressionMessage.NEGATIVE_SHIFT, location, right);
      } else if (operator.isShift()
          && constant.value() >= Integer.SIZE
          && constant.value() >= sema.conversions.promotedType(left).size() * Byte.SIZE) {
        report.ifEvaluated(
            ExpressionMessage.SHIFT_TOO_FAR, location, sema.conversions.promotedType(left), right);
      } else if ((operator == Operator.DIVIDE || operator == Operator.REMAINDER)
          && constant.isZero()) {
        report.ifEvaluated(ExpressionMessage.DIVISION_BY_ZERO, location, right);
      } else if (operator == Operator.DIVIDE
          && measured(left) instanceof PointerType whole
          && whole.target() == measured(right)
          && !whole.target().isPointer()) {
        report.ifWritten(ExpressionMessage.SIZE_OF_POINTER, location, whole);
      }
    }
  }

  private static @Nullable Type measured(Expr expr) {
    return expr instanceof Expr.IntegerConstant constant
            && constant.origin() instanceof Expr.TypeQuery query
            && query.operator().equals("sizeof")
        ? query.operand()
        : null;
  }

  private void comparison(Operator operator, Expr left, Expr right, int location) {
    boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
    if (!left.type().isInteger() || !right.type().isInteger()) {
      if (equality) {
        report.at(ExpressionMessage.FLOAT_EQUALITY, location, operator.symbol(), left, right);
      }
      return;
    }
    if (left instanceof Expr.Reference a
        && right instanceof Expr.Reference b
        && a.symbol() == b.symbol()
        && !a.type().isVolatile()
        && !SourceMap.isFromMacro(a.location())
        && !SourceMap.isFromMacro(b.location())) {
      report.ifWritten(ExpressionMessage.SELF_COMPARISON, location, a.symbol(), a, b);
    } else if (left.type().plain() instanceof EnumType a
        && right.type().plain() instanceof EnumType b
        && a != b
        && !(left instanceof Expr.IntegerConstant)
        && !(right instanceof Expr.IntegerConstant)) {
      report.ifWritten(
          ExpressionMessage.DIFFERENT_ENUMERATIONS,
          location,
          left.type(),
          right.type(),
          left,
          right);
    }
    if (!report.wants(Warning.SIGN_COMPARE) && !report.wants(Warning.TYPE_LIMITS)) {
      return;
    }
    Type common = sema.conversions.common(left, right);
    if (common.isSigned()
        || (left instanceof Expr.IntegerConstant && right instanceof Expr.IntegerConstant)) {
      return;
    }
    Expr unsigned = isNonNegative(left) ? left : right;
    boolean harmless =
        equality
            && (unsigned instanceof Expr.IntegerConstant constant
                ? constant.exact().bitLength() < common.asInteger().precision()
                : Trees.withoutConversions(unsigned).type().size() < common.size());
    if (!(isNonNegative(left) && isNonNegative(right)) && !harmless) {
      report.ifEvaluated(
          ExpressionMessage.SIGN_COMPARISON, location, left.type(), right.type(), left, right);
    } else if ((operator == Operator.LESS || operator == Operator.GREATER_EQUAL)
        && right instanceof Expr.IntegerConstant zero
        && zero.isZero()
        && zero.origin() == null
        && !SourceMap.isFromMacro(zero.location())
        && !left.type().isSigned()
        && left.type().plain() instanceof IntegerType) {
      report.ifWritten(
          ExpressionMessage.UNSIGNED_AND_ZERO, location, operator != Operator.LESS, left);
    }
  }

  /** Whether an integer is plainly not negative. In doubt, it is. */
  private boolean isNonNegative(Expr expr) {
    return !expr.type().isSigned()
        || switch (expr) {
          case Expr.IntegerConstant constant -> !constant.isNegative();
          case Expr.Convert convert ->
              convert.operand().type().isInteger()
                  && isNonNegative(convert.operand())
                  && (convert.operand().type().size() < expr.type().size()
                      || convert.operand().type().isSigned()
                      || Trees.bitField(convert.operand()) != null);
          case Expr.Binary binary ->
              isTruthValue(binary)
                  || switch (binary.operator()) {
                    case AND -> isNonNegative(binary.left()) || isNonNegative(binary.right());
                    case SHIFT_RIGHT, SHIFT_LEFT, REMAINDER -> isNonNegative(binary.left());
                    case SUBTRACT, POINTER_DIFFERENCE, EXACT_DIVIDE -> false;
                    default -> isNonNegative(binary.left()) && isNonNegative(binary.right());
                  };
          case Expr.Unary unary -> isTruthValue(unary);
          case Expr.Conditional choice ->
              isNonNegative(choice.then()) && isNonNegative(choice.otherwise());
          case Expr.Sequence sequence -> isNonNegative(sequence.second());
          case Expr.Assign assign -> isNonNegative(assign.value());
          case Expr.BuiltinCall _, Expr.BlockValue _ -> true;
          default ->
              sema.constants.foldAll(expr) instanceof Expr.IntegerConstant constant
                  && !constant.isNegative();
        };
  }

  void pointerComparison(Expr left, Expr right, int location) {
    Expr string = left instanceof Expr.AddressOf && Trees.stringAt(left) != null ? left : right;
    if (string instanceof Expr.AddressOf
        && Trees.stringAt(string) != null
        && !SourceMap.isFromMacro(string.location())
        && !Trees.isNullPointerConstant(string == left ? right : left)) {
      report.ifWritten(ExpressionMessage.STRING_COMPARISON, location, string);
    }
  }

  void truthOfAddress(Expr operand, Expr value) {
    if (operand != value
        && operand instanceof Expr.Reference reference
        && reference.symbol() instanceof Function function
        && function.isDefined()
        && !function.has(Attribute.WEAK)
        && !sema.statements.inMacro()) {
      report.ifWritten(ExpressionMessage.ADDRESS_ALWAYS_TRUE, operand.location(), function);
    }
  }

  void subscript(Expr base, Expr index) {
    if (index instanceof Expr.IntegerConstant constant) {
      if (base instanceof Expr.Reference
          && base.type().plain() instanceof ArrayType array
          && array.length() > 0
          && (constant.isNegative() || constant.value() > array.length())
          && !SourceMap.isFromMacro(base.location())) {
        report.ifEvaluated(
            ExpressionMessage.INDEX_OUT_OF_BOUNDS,
            index.location(),
            constant.exact(),
            base.type(),
            index);
      }
    } else if (index.type().plain() == types.plainChar) {
      report.at(ExpressionMessage.CHAR_SUBSCRIPT, index.location(), index);
    }
  }

  /** An implicit conversion of a constant that loses more than its sign. */
  void narrowing(Expr value, Type to) {
    if (value instanceof Expr.IntegerConstant constant
        && to.isInteger()
        && !to.isBool()
        && to.size() < value.type().size()
        && (constant.high() != 0 || constant.value() >>> to.asInteger().precision() != 0)) {
      BigInteger exact =
          types.withSign(value.type().asInteger(), true).holds(constant.exact())
              ? constant.exact()
              : BigInteger.valueOf(constant.value());
      if (exact.bitLength() > to.asInteger().precision()) {
        report.ifEvaluated(
            ExpressionMessage.CONSTANT_CHANGED,
            value.location(),
            value.type(),
            to,
            constant.exact(),
            Folder.wrap(to, exact, null, 0).exact(),
            value);
      }
    }
  }

  void cast(Expr value, Type to, int location) {
    Type from = value.type();
    if (from.isPointer() && to.isPointer()) {
      int lost =
          from.pointee().qualifiers() & ~to.pointee().qualifiers() & (Type.CONST | Type.VOLATILE);
      if (from.pointee().isFunction() != to.pointee().isFunction()
          && !Trees.isNullPointerConstant(value)) {
        report.extension(location, "casting between a function pointer and an object pointer");
      } else if (lost != 0 && !to.pointee().isArray()) {
        report.at(ExpressionMessage.CAST_DISCARDS, location, from, to);
      }
    } else if (from.size() != to.size() && !(value instanceof Expr.IntegerConstant)) {
      if (from.isPointer() && to.plain() instanceof IntegerType && !to.isBool()) {
        report.at(ExpressionMessage.POINTER_TO_SMALLER, location, from, to);
      } else if (to.isPointer() && from.plain() instanceof IntegerType && !from.isBool()) {
        report.at(ExpressionMessage.POINTER_FROM_SMALLER, location, to, from);
      }
    }
  }

  /** A call of the library, with its arguments as they were written. */
  void byteCount(Function function, List<Expr> arguments) {
    if (arguments.size() != 3
        || !(arguments.get(2) instanceof Expr.IntegerConstant count)
        || !function.name().startsWith("mem")) {
      return;
    }
    Type given = arguments.getFirst().type();
    Type type = measured(count);
    if (given.isPointer()
        && type != null
        && type.plain() == given.plain()
        && given.pointee().size() > 1
        && !given.pointee().isPointer()) {
      report.ifWritten(CallMessage.SIZE_OF_POINTER, count.location(), function, type);
    } else if (function.name().equals("memset")
        && count.isZero()
        && count.origin() == null
        && !(arguments.get(1) instanceof Expr.IntegerConstant fill && fill.isZero())) {
      report.ifWritten(CallMessage.TRANSPOSED_MEMSET, count.location());
    }
  }

  /** An expression whose value is thrown away. */
  void discarded(Expr expr) {
    if (expr instanceof Expr.Assign assign) {
      if (Trees.symbol(Trees.whole(assign.target())) instanceof Variable variable) {
        scopes.entity(variable).assignments++;
      }
    } else if (expr instanceof Expr.Call call) {
      if (Trees.callee(call) instanceof Function function
          && scopes.entity(function).resultMustBeUsed
          && !call.type().isVoid()) {
        report.at(ExpressionMessage.UNUSED_RESULT, call.location(), function);
      }
    } else if (!expr.type().isVoid()
        && report.wants(Warning.UNUSED_VALUE)
        && !sema.statements.inMacro()
        && !sema.builtins.wasJustUsed(expr)
        && !Trees.hasSideEffects(expr)) {
      report.ifWritten(ExpressionMessage.UNUSED_VALUE, expr.location(), expr);
    }
  }

  void returned(Expr value) {
    if (Trees.withoutConversions(value) instanceof Expr.AddressOf address
        && value.type().isPointer()
        && Trees.symbol(Trees.whole(address.operand())) instanceof Variable variable
        && !variable.isStatic()) {
      report.at(ExpressionMessage.RETURNS_LOCAL, value.location(), variable, value);
    }
  }
}
