package stagcc.middle.gimplify;

import java.util.Arrays;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Types;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;

/**
 * Complex arithmetic (C23 annex G). A value is its real part's values, then its imaginary part's.
 */
final class Complexes {
  private final Builder builder;
  private final Calls calls;
  private final Arithmetic arithmetic;
  private final Types types;

  Complexes(Builder builder, Calls calls, Arithmetic arithmetic, Types types) {
    this.builder = builder;
    this.calls = calls;
    this.arithmetic = arithmetic;
    this.types = types;
  }

  static Value[] part(Value[] value, boolean imaginary) {
    int half = value.length / 2;
    return Arrays.copyOfRange(value, imaginary ? half : 0, imaginary ? value.length : half);
  }

  static Value[] join(Value[] real, Value[] imaginary) {
    Value[] value = Arrays.copyOf(real, 2 * real.length);
    System.arraycopy(imaginary, 0, value, real.length, real.length);
    return value;
  }

  /** A real operand is not made complex, which would lose signed zeros and infinities. */
  Value[] binary(Operator operator, Type leftType, Value[] left, Type rightType, Value[] right) {
    Type type = ((ComplexType) (leftType.isComplex() ? leftType : rightType).plain()).part();
    boolean additive = operator == Operator.ADD || operator == Operator.SUBTRACT;
    if (!rightType.isComplex()) {
      Value[] imaginary = part(left, true);
      return join(
          apply(operator, type, part(left, false), right),
          additive ? imaginary : apply(operator, type, imaginary, right));
    }
    Value[] c = part(right, false);
    Value[] d = part(right, true);
    if (!leftType.isComplex() && operator != Operator.DIVIDE) {
      Value[] imaginary =
          operator == Operator.ADD
              ? d
              : operator == Operator.SUBTRACT
                  ? arithmetic.unary(Expr.Unary.Kind.NEGATE, type, d)
                  : apply(operator, type, left, d);
      return join(apply(operator, type, left, c), imaginary);
    }
    Value[] a = leftType.isComplex() ? part(left, false) : left;
    Value[] b = leftType.isComplex() ? part(left, true) : Arithmetic.zero(type);
    if (additive) {
      return join(apply(operator, type, a, c), apply(operator, type, b, d));
    }
    return operator == Operator.MULTIPLY ? multiply(type, a, b, c, d) : divide(type, a, b, c, d);
  }

  Value[] unary(Expr.Unary.Kind kind, Type type, Value[] value) {
    Expr.Unary.Kind negate = Expr.Unary.Kind.NEGATE;
    Value[] real =
        kind == negate ? arithmetic.unary(negate, type, part(value, false)) : part(value, false);
    return join(real, arithmetic.unary(negate, type, part(value, true)));
  }

  Arithmetic.Test compare(Operator operator, Type type, Value[] left, Value[] right) {
    Value real = apply(operator, type, part(left, false), part(right, false))[0];
    Value imaginary = apply(operator, type, part(left, true), part(right, true))[0];
    return Arithmetic.Test.nonzero(
        builder.binary(operator == Operator.EQUAL ? Opcode.AND : Opcode.OR, real, imaginary));
  }

  /**
   * The textbook product is right unless it is not a number; the runtime then recovers infinities.
   */
  private Value[] multiply(Type type, Value[] a, Value[] b, Value[] c, Value[] d) {
    Value[] real = products(Operator.SUBTRACT, type, a, c, b, d);
    Value[] product = join(real, products(Operator.ADD, type, a, d, b, c));
    if (!type.isFloat() || Shape.isHalf(type)) {
      return product;
    }
    return Arithmetic.choose(
        builder,
        arithmetic.compare(Operator.EQUAL, type, real, real),
        () -> product,
        () ->
            calls.runtime(
                "__mul" + Floats.letter(type) + "c3", types.complex(type), type, a, b, c, d));
  }

  private Value[] divide(Type type, Value[] a, Value[] b, Value[] c, Value[] d) {
    if (type.isFloat() && !Shape.isHalf(type)) {
      return calls.runtime(
          "__div" + Floats.letter(type) + "c3", types.complex(type), type, a, b, c, d);
    }
    Value[] norm = products(Operator.ADD, type, c, c, d, d);
    return join(
        apply(Operator.DIVIDE, type, products(Operator.ADD, type, a, c, b, d), norm),
        apply(Operator.DIVIDE, type, products(Operator.SUBTRACT, type, b, c, a, d), norm));
  }

  /** {@code w * x operator y * z}. */
  private Value[] products(
      Operator operator, Type type, Value[] w, Value[] x, Value[] y, Value[] z) {
    return apply(
        operator, type, apply(Operator.MULTIPLY, type, w, x), apply(Operator.MULTIPLY, type, y, z));
  }

  private Value[] apply(Operator operator, Type type, Value[] left, Value[] right) {
    return arithmetic.binary(operator, type, left, right);
  }
}
