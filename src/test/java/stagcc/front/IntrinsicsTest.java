package stagcc.front;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import stagcc.target.Target;
import stagcc.testing.Platforms;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** Calls each vector intrinsic on awkward operands, and compares with gcc's own headers. */
final class IntrinsicsTest {
  private static final Pattern DEFINITION =
      Pattern.compile("(__m128[di]?|int|long long|float|double) (_mm_\\w+)\\(([^)*]*)\\) \\{");
  private static final List<String> MACROS =
      List.of(
          "__m128 _mm_shuffle_ps(ps(), ps(), 0x9c)",
          "__m128d _mm_shuffle_pd(pd(), pd(), 1)",
          "__m128i _mm_shuffle_epi32(si(), 0x1b)",
          "__m128i _mm_shufflelo_epi16(si(), 0x4e)",
          "__m128i _mm_shufflehi_epi16(si(), 0xb1)",
          "__m128i _mm_slli_si128(si(), 3)",
          "__m128i _mm_srli_si128(si(), 17)",
          "int _mm_extract_epi16(si(), 5)",
          "__m128i _mm_insert_epi16(si(), -2, 6)",
          "__m128 _mm_loadr_ps(memory)",
          "__m128 _mm_loadh_pi(ps(), (__m64 *)memory)",
          "__m128d _mm_load1_pd((double *)memory)",
          "__m128i _mm_loadl_epi64((__m128i *)memory)",
          "__m128i (_mm_storeu_si32(memory + 1, si()), _mm_loadu_si128((__m128i *)memory))");
  private static final String PRELUDE =
      """
      #include <stdio.h>
      #include <x86intrin.h>
      static unsigned long state;
      static _Alignas(16) float memory[4] = {1, 2, 3, 4};
      static long next(void) { state = state * 6364136223846793005 + 1442695040888963407; return (long)state >> (state >> 20 & 56); }
      static double real(void) { long n = next(); return n % 11 == 0 ? __builtin_nan("") : n % 3 ? n / 4.0 : 2.5; }
      static __m128i si(void) { __m128i v = {0}; v[0] = next(); v[1] = next(); return v; }
      static __m128d pd(void) { __m128d v = {0}; for (int i = 0; i < 2; i++) v[i] = real(); return v; }
      static __m128 ps(void) { __m128 v = {0}; for (int i = 0; i < 4; i++) v[i] = real(); return v; }
      static void show(const char *name, void *value, int size) {
        printf("%s ", name);
        while (size--) printf("%02x", ((unsigned char *)value)[size]);
        puts("");
      }
      """;

  @TempDir private Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"-O0", "-O2"})
  void agreeWithGccs(String level) {
    String target = "--target=" + Target.X86_64_LINUX.triple();
    String header =
        Stagcc.run(
                directory,
                target,
                "-E",
                "-P",
                Stagcc.save(directory, "h.c", "#include <emmintrin.h>"))
            .succeeded();
    StringBuilder program =
        new StringBuilder(PRELUDE)
            .append("int main(void) { for (int round = 0; round < 20; round++) {\n");
    for (Matcher found = DEFINITION.matcher(header); found.find(); ) {
      if (!found.group(2).matches(".*(reversed|undefined|extract|insert).*")) {
        program.append(
            call(
                found.group(1),
                found.group(2),
                found.group(3).equals("void")
                    ? List.of()
                    : List.of(found.group(3).split(", ", -1))));
      }
    }
    for (String macro : MACROS) {
      // The macro's operands are drawn first, so that their order does not matter.
      String call =
          macro
              .substring(macro.indexOf(' '))
              .replaceFirst("(ps|pd|si)\\(\\)", "$1_a")
              .replaceFirst("(ps|pd)\\(\\)", "$1_b");
      program.append(
          "{ __m128 ps_a = ps(), ps_b = ps(); __m128d pd_a = pd(), pd_b = pd(); __m128i si_a ="
              + " si();\n");
      program.append(
          "  %s r = %s; show(\"%2$s\", &r, sizeof r); }\n"
              .formatted(macro.substring(0, macro.indexOf(' ')), call));
    }
    Stagcc.save(directory, "all.c", program + "} }\n");
    Tools.run(
            directory,
            Platforms.systemCompiler(Target.X86_64_LINUX).getFirst(),
            "all.c",
            "-o",
            "theirs")
        .succeeded();
    Stagcc.run(directory, target, level, "-fchecking", "all.c", "-o", "ours").succeeded();
    List<String> expected =
        Platforms.run(Target.X86_64_LINUX, directory.resolve("theirs"))
            .succeeded()
            .lines()
            .toList();
    List<String> actual =
        Platforms.run(Target.X86_64_LINUX, directory.resolve("ours")).succeeded().lines().toList();
    assertThat(actual).hasSizeGreaterThan(20 * 200).hasSameSizeAs(expected);
    assertThat(
            IntStream.range(0, actual.size())
                .filter(i -> !actual.get(i).equals(expected.get(i)))
                .mapToObj(i -> actual.get(i) + " for " + expected.get(i))
                .limit(20))
        .isEmpty();
  }

  private static String call(String result, String name, List<String> parameters) {
    StringBuilder block = new StringBuilder("{ ");
    StringJoiner arguments = new StringJoiner(", ");
    for (String parameter : parameters) {
      // Given a NaN, GCC 12's comi family differs from Intel's manual, which we follow.
      String value =
          name.contains("comi")
              ? "{next() % 2}"
              : switch (parameter.substring(0, parameter.lastIndexOf(' '))) {
                case "__m128" -> "ps()";
                case "__m128d" -> "pd()";
                case "__m128i" -> "si()";
                case "float", "double" -> "real()";
                default -> parameter.endsWith("count") ? "round * 4" : "next()";
              };
      block.append(parameter).append(" = ").append(value).append("; ");
      arguments.add(parameter.substring(parameter.lastIndexOf(' ') + 1));
    }
    return block
        + "%s r = %s(%s); show(\"%2$s\", &r, sizeof r); }\n".formatted(result, name, arguments);
  }
}
