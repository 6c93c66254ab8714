package stagcc.front;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import stagcc.target.Target;
import stagcc.testing.Platforms;
import stagcc.testing.Stagcc;

/** Works random {@code _BitInt} operations at run time and as constants, beside Java's own. */
final class HugeIntegersTest {
  private static final String PRELUDE =
      """
      #include <stdarg.h>
      #include <stdckdint.h>
      #include <stdio.h>
      #define CHECK(test) if (!(test)) puts(#test);
      #define BOTH(op, r) CHECK((T)(a op b) == r && (T)(A op B) == r)
      """;

  @TempDir private Path directory;
  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"X86_64_LINUX, -O0", "X86_64_LINUX, -O2", "AARCH64_LINUX, -O1"})
  void agreeWithBigInteger(Target target, String level) {
    StringBuilder program = new StringBuilder(PRELUDE);
    StringBuilder main = new StringBuilder("int main(void) {");
    for (int width : List.of(129, 191, 192, 193, 256, 300, 511)) {
      for (boolean signed : List.of(true, false)) {
        String name = (signed ? "s" : "u") + width;
        program.append(function(name, width, signed));
        main.append(name).append("(); ");
      }
    }
    Stagcc.save(directory, "a.c", program.append(main) + "}\n");
    Stagcc.run(
            directory,
            "--target=" + target.triple(),
            "-std=c23",
            "-w",
            level,
            "-fchecking",
            "a.c",
            "-o",
            "a")
        .succeeded();
    assertThat(Platforms.run(target, directory.resolve("a")).succeeded()).isEmpty();
  }

  private String function(String name, int width, boolean signed) {
    BigInteger a = operand(width, signed);
    BigInteger b = operand(width - random.nextInt(width - 2), signed).setBit(0);
    int count = random.nextInt(width);
    BigInteger product = a.multiply(b);
    String type = (signed ? "" : "unsigned ") + "_BitInt(" + width + ")";
    List<String> checks =
        List.of(
            both("+", a.add(b)),
            both("-", a.subtract(b)),
            both("*", product),
            both("/", a.divide(b)),
            both("%", a.remainder(b)),
            both("^", a.xor(b)),
            both("<", BigInteger.valueOf(a.compareTo(b) < 0 ? 1 : 0)),
            "CHECK(a << %d == %s)".formatted(count, literal(a.shiftLeft(count))),
            "CHECK(a >> %d == %s)".formatted(count, literal(a.shiftRight(count))),
            "CHECK(-a == %s && ~a == %s)".formatted(literal(a.negate()), literal(a.not())),
            "CHECK((short)a == %d && (T)(short)a == %1$d)".formatted(a.shortValue()),
            "CHECK((double)a == %a && (T)(double)b == (T)(double)B)".formatted(a.doubleValue()),
            "CHECK((_Float128)a == (_Float128)A && (float)b == (float)B)",
            "CHECK(%s_second(b, a) == A && a >= A && a && a + 1 != A)".formatted(name),
            "T r; CHECK(__builtin_mul_overflow(a, b, &r) == %b)"
                .formatted(product.bitLength() > width - (signed ? 1 : 0)));
    return """
    #define T %s
    static T %s_second(T first, ...) { va_list list; va_start(list); return va_arg(list, T); }
    static void %2$s(void) {
      constexpr T A = %s, B = %s;
      static volatile T a = A, b = B;
      %s
    }
    #undef T
    """
        .formatted(type, name, literal(a), literal(b), String.join("\n", checks));
  }

  /** Runs of ones and zeros make carries travel. */
  private BigInteger operand(int width, boolean signed) {
    BigInteger ones = BigInteger.ONE.shiftLeft(random.nextInt(width - 1)).subtract(BigInteger.ONE);
    BigInteger value = new BigInteger(signed ? width - 1 : width, random).or(ones);
    return signed && random.nextBoolean() ? value.not() : value;
  }

  private static String both(String operator, BigInteger result) {
    return "BOTH(%s, %s)".formatted(operator, literal(result));
  }

  private static String literal(BigInteger value) {
    return "(T)" + value + "wb";
  }
}
