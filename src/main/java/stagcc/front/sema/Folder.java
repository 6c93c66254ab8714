package stagcc.front.sema;

import java.math.BigInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Types;
import stagcc.target.Real;

/**
 * Works out operations on constants. What would trap or raise an exception is left for run time.
 */
final class Folder {
  private final Reporter report;
  private final BooleanSupplier dynamicRounding;

  /** In a static initializer there is no run time, so everything is worked out. */
  private boolean insistent;

  Folder(Reporter report, BooleanSupplier dynamicRounding) {
    this.report = report;
    this.dynamicRounding = dynamicRounding;
  }

  <T> T insisting(Supplier<T> folding) {
    boolean before = insistent;
    insistent = true;
    T result = report.skipping(true, folding);
    insistent = before;
    return result;
  }

  /** The constant that a signed value becomes in an integer or pointer type. */
  static Expr.IntegerConstant wrap(
      Type type, long value, Expr.@Nullable Origin origin, int location) {
    int spare = Long.SIZE - precision(type);
    if (spare < 0) {
      return wrap(type, BigInteger.valueOf(value), origin, location);
    }
    boolean signed = type.isSigned();
    long low = signed ? value << spare >> spare : value << spare >>> spare;
    return new Expr.IntegerConstant(type, low, signed && low < 0 ? -1 : 0, origin, location);
  }

  static Expr.IntegerConstant wrap(
      Type type, BigInteger value, Expr.@Nullable Origin origin, int location) {
    int spare = 2 * Long.SIZE - precision(type);
    if (spare >= Long.SIZE) {
      return wrap(type, value.longValue(), origin, location);
    }
    if (spare < 0) {
      return wrapHuge(type, value, origin, location);
    }
    long high = value.shiftRight(Long.SIZE).longValue() << spare;
    return new Expr.IntegerConstant(
        type,
        value.longValue(),
        type.isSigned() ? high >> spare : high >>> spare,
        origin,
        location);
  }

  private static Expr.IntegerConstant wrapHuge(
      Type type, BigInteger value, Expr.@Nullable Origin origin, int location) {
    BigInteger least = type.asInteger().minimum();
    BigInteger exact =
        value.subtract(least).mod(BigInteger.ONE.shiftLeft(precision(type))).add(least);
    return exact.bitLength() < 2 * Long.SIZE
        ? new Expr.IntegerConstant(
            type, exact.longValue(), exact.shiftRight(Long.SIZE).longValue(), origin, location)
        : new Expr.IntegerConstant(
            type, exact.longValue(), exact.signum(), exact, origin, location);
  }

  private static int precision(Type type) {
    return type.isInteger() ? type.asInteger().precision() : Long.SIZE;
  }

  @Nullable Expr convert(Expr operand, Type type) {
    int location = operand.location();
    if (operand instanceof Expr.IntegerConstant integer) {
      if (type.plain() instanceof FloatType real) {
        Real value = Real.of(real.format(), integer.exact());
        return mayRound() || (value.isFinite() && value.truncate().equals(integer.exact()))
            ? new Expr.RealConstant(type, value, location)
            : null;
      }
      if (type.isBool()) {
        return wrap(type, integer.isZero() ? 0 : 1, integer.origin(), location);
      }
      if (type.isInteger() || type.isPointer()) {
        return type.size() > Long.BYTES
            ? wrap(type, integer.exact(), integer.origin(), location)
            : wrap(type, integer.value(), integer.origin(), location);
      }
    } else if (operand instanceof Expr.RealConstant constant) {
      Real value = constant.value();
      if (type.plain() instanceof FloatType real) {
        return mayRound() || real.format().precision() >= value.format().precision()
            ? new Expr.RealConstant(type, value.convert(real.format()), location)
            : null;
      }
      if (type.isInteger()) {
        return type.isBool()
            ? wrap(type, value.isZero() ? 0 : 1, null, location)
            : wrap(type, saturate(value, type.asInteger()), null, location);
      }
    }
    return null;
  }

  private static BigInteger saturate(Real value, IntegerType type) {
    if (!value.isFinite()) {
      return value.isNaN() ? BigInteger.ZERO : value.isNegative() ? type.minimum() : type.maximum();
    }
    return value.truncate().max(type.minimum()).min(type.maximum());
  }

  Expr unary(Expr.Unary unary) {
    if (unary.operand() instanceof Expr.RealConstant real) {
      return new Expr.RealConstant(unary.type(), real.value().negate(), unary.location());
    }
    if (!(unary.operand() instanceof Expr.IntegerConstant operand)) {
      return unary;
    }
    return switch (unary.kind()) {
      case NOT -> truth(unary, operand.isZero());
      case NEGATE -> checked(unary, operand.exact().negate());
      case COMPLEMENT, CONJUGATE -> result(unary, operand.exact().not());
    };
  }

  Expr binary(Expr.Binary binary) {
    if (binary.left() instanceof Expr.IntegerConstant left) {
      if (binary.operator().isLogical()
          && left.isZero() == (binary.operator() == Operator.AND_THEN)) {
        return truth(binary, !left.isZero());
      }
      if (binary.right() instanceof Expr.IntegerConstant right) {
        return integers(binary, left.exact(), right.exact());
      }
    } else if (binary.left() instanceof Expr.RealConstant left
        && binary.right() instanceof Expr.RealConstant right) {
      return reals(binary, left.value(), right.value());
    }
    return binary;
  }

  private Expr integers(Expr.Binary binary, BigInteger left, BigInteger right) {
    return switch (binary.operator()) {
      case ADD, POINTER_ADD -> checked(binary, left.add(right));
      case SUBTRACT -> checked(binary, left.subtract(right));
      case POINTER_DIFFERENCE -> result(binary, left.subtract(right));
      case MULTIPLY -> checked(binary, left.multiply(right));
      case DIVIDE, EXACT_DIVIDE ->
          right.signum() == 0 ? binary : checked(binary, left.divide(right));
      case REMAINDER -> right.signum() == 0 ? binary : result(binary, left.remainder(right));
      case AND -> result(binary, left.and(right));
      case OR -> result(binary, left.or(right));
      case XOR -> result(binary, left.xor(right));
      case SHIFT_LEFT, SHIFT_RIGHT -> {
        int count = right.min(BigInteger.valueOf(Types.MAXIMUM_PRECISION)).intValue();
        boolean leftward = binary.operator() == Operator.SHIFT_LEFT;
        yield right.signum() < 0
            ? binary
            : count >= precision(binary.type()) || (leftward && left.signum() < 0)
                ? undefined(binary, left.shiftLeft(leftward ? count : -count))
                : result(binary, left.shiftLeft(leftward ? count : -count));
      }
      case AND_THEN, OR_ELSE -> truth(binary, right.signum() != 0);
      case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL ->
          compared(binary, left.compareTo(right));
    };
  }

  private Expr reals(Expr.Binary binary, Real left, Real right) {
    if (binary.operator().isComparison()) {
      return compared(binary, left.compare(right));
    }
    Real value =
        switch (binary.operator()) {
          case ADD -> left.add(right);
          case SUBTRACT -> left.subtract(right);
          case MULTIPLY -> left.multiply(right);
          default -> left.divide(right);
        };
    return insistent || (mayRound() && value.isFinite())
        ? new Expr.RealConstant(binary.type(), value, binary.location())
        : binary;
  }

  private static Expr compared(Expr.Binary binary, int order) {
    return truth(
        binary,
        switch (binary.operator()) {
          case EQUAL -> order == 0;
          case NOT_EQUAL -> order != 0;
          case LESS -> order == -1;
          case LESS_EQUAL -> order <= 0;
          case GREATER -> order == 1;
          default -> order == 0 || order == 1;
        });
  }

  boolean mayRound() {
    return insistent || !dynamicRounding.getAsBoolean();
  }

  private Expr checked(Expr operation, BigInteger exact) {
    Expr.IntegerConstant result = result(operation, exact);
    if (operation.type().isSigned() && !operation.type().asInteger().holds(exact)) {
      report.ifEvaluated(
          ExpressionMessage.CONSTANT_OVERFLOW,
          operation.location(),
          operation.type(),
          result.exact(),
          operation);
      return undefined(operation, exact);
    }
    return result;
  }

  private static Expr.IntegerConstant result(Expr operation, BigInteger value) {
    return wrap(operation.type(), value, new Expr.Folded(operation), operation.location());
  }

  private static Expr undefined(Expr operation, BigInteger value) {
    return wrap(operation.type(), value, new Expr.Folded(operation, false), operation.location());
  }

  private static Expr truth(Expr operation, boolean value) {
    return result(operation, value ? BigInteger.ONE : BigInteger.ZERO);
  }
}
