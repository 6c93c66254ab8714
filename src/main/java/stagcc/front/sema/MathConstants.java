package stagcc.front.sema;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.TEN;
import static java.math.BigDecimal.TWO;
import static java.math.BigDecimal.ZERO;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Expr;
import stagcc.target.FloatFormat;
import stagcc.target.Real;

/**
 * Works out the functions of {@code <math.h>} on constants, as gcc does, so that they may
 * initialize a static object and need no library. Series are summed to far more digits than any
 * format has, and rounded once. What would set {@code errno}, and arguments of extreme size, are
 * left for run time.
 */
final class MathConstants {
  private static final MathContext DIGITS = new MathContext(90);
  private static final BigDecimal NEGLIGIBLE = ONE.scaleByPowerOfTen(-95);
  private static final BigDecimal SMALLEST = ONE.scaleByPowerOfTen(-24);
  private static final BigDecimal LARGEST = ONE.scaleByPowerOfTen(24);

  /** Below this, a series gains a digit or two with each term. */
  private static final BigDecimal SMALL = new BigDecimal("0.05");

  private static final BigDecimal LARGEST_EXPONENT = BigDecimal.valueOf(1100);

  private MathConstants() {}

  /** The value of a function, named without its suffix; null if it is not worked out. */
  static @Nullable Real evaluate(String name, List<Expr> arguments, FloatFormat format) {
    List<BigDecimal> values = new ArrayList<>();
    for (Expr argument : arguments) {
      BigDecimal value =
          switch (argument) {
            case Expr.RealConstant real
                when real.value().isFinite()
                    && !(real.value().isZero() && real.value().isNegative()) ->
                real.value().exact();
            case Expr.IntegerConstant integer when integer.type().isInteger() ->
                new BigDecimal(integer.exact());
            default -> null;
          };
      if (value == null
          || value.abs().compareTo(LARGEST) > 0
          || (value.signum() != 0 && value.abs().compareTo(SMALLEST) < 0)) {
        return null;
      }
      values.add(value);
    }
    try {
      BigDecimal exact = evaluate(name, values.getFirst(), values.getLast());
      if (exact == null) {
        return null;
      }
      Real rounded = Real.parse(format, exact.abs().toString());
      boolean inRange =
          exact.signum() == 0
              ? values.getFirst().signum() >= 0
              : rounded.isFinite() && rounded.compare(Real.smallestNormal(format)) >= 0;
      return inRange ? rounded.withSign(exact.signum() < 0) : null;
    } catch (ArithmeticException outsideDomain) {
      return null;
    }
  }

  private static @Nullable BigDecimal evaluate(String name, BigDecimal x, BigDecimal y) {
    return switch (name) {
      case "floor" -> x.setScale(0, RoundingMode.FLOOR);
      case "ceil" -> x.setScale(0, RoundingMode.CEILING);
      case "trunc" -> x.setScale(0, RoundingMode.DOWN);
      case "round", "lround", "llround" -> x.setScale(0, RoundingMode.HALF_UP);
      case "fmin" -> x.min(y);
      case "fmax" -> x.max(y);
      case "fmod" -> x.remainder(y);
      case "ldexp", "scalbn", "scalbln" -> x.multiply(pow(TWO, y));
      case "sqrt" -> x.sqrt(DIGITS);
      case "cbrt" ->
          x.signum() == 0
              ? x
              : exp(over(log(x.abs()), BigDecimal.valueOf(3)))
                  .multiply(BigDecimal.valueOf(x.signum()));
      case "hypot" -> x.pow(2).add(y.pow(2)).sqrt(DIGITS);
      case "pow" -> pow(x, y);
      case "exp" -> exp(x);
      case "exp2" -> pow(TWO, x);
      case "exp10" -> pow(TEN, x);
      case "expm1" -> exp(x).subtract(ONE);
      case "log" -> log(x);
      case "log2" -> over(log(x), log(TWO));
      case "log10" -> over(log(x), log(TEN));
      case "log1p" -> log(x.add(ONE));
      case "sin" -> wave(x, 1);
      case "cos" -> wave(x, 0);
      case "tan" -> over(wave(x, 1), wave(x, 0));
      case "atan" -> atan(x);
      case "asin" -> angle(x, ONE.subtract(x.pow(2)).sqrt(DIGITS));
      case "acos" -> angle(ONE.subtract(x.pow(2)).sqrt(DIGITS), x);
      case "atan2" -> angle(x, y);
      case "sinh" -> over(exp(x).subtract(exp(x.negate())), TWO);
      case "cosh" -> over(exp(x).add(exp(x.negate())), TWO);
      case "tanh" -> over(exp(x).subtract(exp(x.negate())), exp(x).add(exp(x.negate())));
      default -> null;
    };
  }

  private static BigDecimal over(BigDecimal dividend, BigDecimal divisor) {
    return dividend.divide(divisor, DIGITS);
  }

  /** A whole power is exact, since it may lie halfway between two values of a format. */
  private static BigDecimal pow(BigDecimal x, BigDecimal y) {
    if (y.abs().compareTo(LARGEST_EXPONENT) > 0 || y.stripTrailingZeros().scale() > 0) {
      return exp(y.multiply(log(x), DIGITS));
    }
    BigDecimal power = x.stripTrailingZeros().pow(y.abs().intValue(), DIGITS);
    return y.signum() < 0 ? over(ONE, power) : power;
  }

  private static BigDecimal exp(BigDecimal x) {
    if (x.abs().compareTo(LARGEST_EXPONENT) > 0) {
      throw new ArithmeticException("too large");
    }
    if (x.abs().compareTo(SMALL) > 0) {
      return exp(over(x, TWO)).pow(2, DIGITS);
    }
    return series(ONE, (term, n) -> over(term.multiply(x), BigDecimal.valueOf(n)));
  }

  private static BigDecimal log(BigDecimal x) {
    if (x.signum() <= 0) {
      throw new ArithmeticException("not positive");
    }
    BigDecimal z = over(x.subtract(ONE), x.add(ONE));
    return (z.abs().compareTo(SMALL) > 0 ? log(x.sqrt(DIGITS)) : oddPowers(z, z.pow(2, DIGITS)))
        .multiply(TWO);
  }

  private static BigDecimal atan(BigDecimal x) {
    return x.abs().compareTo(SMALL) > 0
        ? atan(over(x, ONE.add(ONE.add(x.pow(2)).sqrt(DIGITS)))).multiply(TWO)
        : oddPowers(x, x.pow(2, DIGITS).negate());
  }

  /** The sum of {@code x * factor^n / (2n + 1)}. */
  private static BigDecimal oddPowers(BigDecimal x, BigDecimal factor) {
    return series(
        x,
        (term, n) ->
            over(
                term.multiply(factor).multiply(BigDecimal.valueOf(2L * n - 1)),
                BigDecimal.valueOf(2L * n + 1)));
  }

  private static BigDecimal pi() {
    return atan(ONE).multiply(BigDecimal.valueOf(4));
  }

  private static BigDecimal angle(BigDecimal y, BigDecimal x) {
    if (x.signum() == 0) {
      return over(pi(), BigDecimal.valueOf(2L * y.signum()));
    }
    BigDecimal acute = atan(over(y, x));
    return x.signum() > 0 ? acute : y.signum() < 0 ? acute.subtract(pi()) : acute.add(pi());
  }

  /** The cosine, whose series starts at the power 0, or the sine, whose series starts at 1. */
  private static BigDecimal wave(BigDecimal angle, int power) {
    BigDecimal x = angle.remainder(pi().multiply(TWO));
    BigDecimal factor = x.pow(2, DIGITS).negate();
    return series(
        x.pow(power),
        (term, n) ->
            over(
                term.multiply(factor),
                BigDecimal.valueOf((2L * n + power) * (2L * n + power - 1))));
  }

  private static BigDecimal series(
      BigDecimal term, BiFunction<BigDecimal, Integer, BigDecimal> next) {
    BigDecimal sum = ZERO;
    for (int n = 1; term.abs().compareTo(NEGLIGIBLE) > 0; term = next.apply(term, n++)) {
      sum = sum.add(term, DIGITS);
    }
    return sum;
  }
}
