package stagcc.target;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

/** The JVM's own arithmetic is the judge of the software's. */
final class RealTest {
  private static Real real(double value) {
    return Real.fromBits(FloatFormat.BINARY64, Double.doubleToRawLongBits(value), 0);
  }

  private static void same(Real actual, double expected) {
    assertThat(Double.doubleToLongBits(Double.longBitsToDouble(actual.low())))
        .isEqualTo(Double.doubleToLongBits(expected));
  }

  private static double any(Random random) {
    double[] edges = {
      0.0,
      -0.0,
      1,
      Double.MIN_VALUE,
      Double.MAX_VALUE,
      Double.MIN_NORMAL,
      Double.NaN,
      Double.NEGATIVE_INFINITY
    };
    return switch (random.nextInt(4)) {
      case 0 -> edges[random.nextInt(edges.length)];
      case 1 -> Double.longBitsToDouble(random.nextLong());
      default -> random.nextGaussian() * 100;
    };
  }

  @Test
  void arithmeticRoundsAsTheHardwareDoes() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      double a = any(random);
      double b = any(random);
      same(real(a).add(real(b)), a + b);
      same(real(a).subtract(real(b)), a - b);
      same(real(a).multiply(real(b)), a * b);
      same(real(a).divide(real(b)), a / b);
      same(real(a).convert(FloatFormat.BINARY32).convert(FloatFormat.BINARY64), (float) a);
      assertThat(real(a).compare(real(b)))
          .isEqualTo(a < b ? -1 : a > b ? 1 : a == b ? 0 : Real.UNORDERED);
    }
  }

  @Test
  void textReadsBack() {
    Random random = new Random(2);
    for (int i = 0; i < 500; i++) {
      double value = Math.abs(any(random));
      if (Double.isFinite(value)) {
        same(Real.parse(FloatFormat.BINARY64, Double.toString(value)), value);
        same(
            Real.parse(FloatFormat.BINARY128, Double.toString(value)).convert(FloatFormat.BINARY64),
            value);
        same(Real.parse(FloatFormat.BINARY64, Double.toHexString(value)), value);
        same(real(value), Double.parseDouble(real(value).toString()));
      }
    }
  }

  @Test
  void wideFormatsHaveTheirEncodings() {
    Real extended = Real.parse(FloatFormat.X87, "0.1");
    assertThat(extended.bits().toString(16)).isEqualTo("3ffbcccccccccccccccd");
    assertThat(Real.fromBits(FloatFormat.X87, extended.low(), extended.high())).isEqualTo(extended);
    assertThat(Real.parse(FloatFormat.BINARY128, "0.1").bits().toString(16))
        .isEqualTo("3ffb999999999999999999999999999a");
    assertThat(Real.parse(FloatFormat.X87, "1e99999999999").bits().toString(16))
        .isEqualTo("7fff8000000000000000");
  }
}
