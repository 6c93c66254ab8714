package stagcc.front;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
      Pattern.compile("__unused__\\)\\) +[\\w ]+ (_[a-z]\\w+) ?\\(([^)*]*)\\) \\{");
  private static final Pattern MACRO = Pattern.compile("#define (_mm\\w+)\\((a,[\\w, ]+)\\)");

  /** These are not gcc's, or leave a part of their result undefined. */
  private static final String UNCOMPARED =
      ".*(reversed|undefined|empty|zeroupper|fence|pause|csr|xgetbv|_mm_setr_epi64x|cast..128_..256|bit_scan|andn_).*";

  /** Constants to try, by the name of a parameter. */
  private static final Map<String, List<String>> IMMEDIATES =
      Map.of(
          "order", List.of("0x9c", "0x31"),
          "count", List.of("5", "19"),
          "nibble", List.of("6", "9"),
          "mask", List.of("1", "2"),
          "mode", List.of("1", "3"),
          "lane", List.of("0", "1"));

  private static final List<String> ON_MEMORY =
      List.of(
          "_mm_loadr_ps(memory)",
          "_mm_loadh_pi(ps(), (__m64 *)memory)",
          "_mm_load1_pd((double *)memory)",
          "_mm_loadl_epi64((__m128i *)memory)",
          "(_mm_storeu_si32(memory + 1, si()), _mm_loadu_si128((__m128i *)memory))",
          "(_mm256_storeu_ps(memory + 1, ps256()), _mm256_load_si256((__m256i *)memory))",
          "_mm256_maskload_epi32((int *)memory, si256())",
          "(_mm256_maskstore_pd((double *)memory, si256(), _mm256_set1_pd(2)),"
              + " _mm256_load_ps(memory))",
          "_mm256_loadu2_m128(memory + 1, memory)",
          "_mm256_i32gather_ps(memory, si256() & 0x700000007, 4)",
          "_mm256_i64gather_epi32((int *)memory, si256() & 7, 4)",
          "_mm_i64gather_ps(memory, si() & 3, 8)",
          "_mm256_i32gather_pd((double *)memory, si() & 0x300000003, 8)",
          "({ __m256i a = si256(); _mm256_extract_epi8(a, 29); })",
          "({ __m256i a = si256(); _mm256_insert_epi32(a, 7, 6); })",
          "(_mm_maskmove_si64((__m64)0x0102030405060708, pi(), (char *)memory),"
              + " _mm_load_ps(memory))",
          "_mm256_cvtps_ph(ps256(), 1)",
          "_addcarry_u32(round & 2, -1, next() & 1, (unsigned *)memory)",
          "_subborrow_u64(round & 1, 5, next() & 7, (unsigned long long *)memory)");
  private static final String PRELUDE =
      """
      #include <stdio.h>
      #include <x86intrin.h>
      static unsigned long state, nans;
      static _Alignas(32) float memory[12] = {1, 2, 3, 4, 5, 6, 7, 8};
      static long next(void) { state = state * 6364136223846793005 + 1442695040888963407; return (long)state >> (state >> 20 & 56); }
      static double real(void) { long n = next(); return n % 11 == 0 && nans ? __builtin_nan("") : n % 3 ? n / 4.0 : 2.5; }
      static __m128i si(void) { __m128i v = {0}; v[0] = next(); v[1] = next(); return v; }
      static __m128d pd(void) { __m128d v = {0}; for (int i = 0; i < 2; i++) v[i] = real(); return v; }
      static __m128 ps(void) { __m128 v = {0}; for (int i = 0; i < 4; i++) v[i] = real(); return v; }
      static __m64 pi(void) { return (__m64)next(); }
      static __m256i si256(void) { __m256i v = {0}; for (int i = 0; i < 4; i++) v[i] = next(); return v; }
      static __m256d pd256(void) { __m256d v = {0}; for (int i = 0; i < 4; i++) v[i] = real(); return v; }
      static __m256 ps256(void) { __m256 v = {0}; for (int i = 0; i < 8; i++) v[i] = real(); return v; }
      #define SHOW(call) { __auto_type r = call; show(#call, &r, sizeof r); }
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
                "-dD",
                Stagcc.save(directory, "h.c", "#include <x86intrin.h>"))
            .succeeded();
    List<String> calls = new ArrayList<>();
    for (Matcher found = DEFINITION.matcher(header.replaceAll("#.*", "")); found.find(); ) {
      addCalls(found.group(1), found.group(2).equals("void") ? "" : found.group(2), calls);
    }
    for (Matcher found = MACRO.matcher(header); found.find(); ) {
      String name = found.group(1);
      String vector =
          name.matches(".*_pi\\d+")
              ? "__m64"
              : (name.startsWith("_mm256") ? "__m256" : "__m128")
                  + (name.matches(".*_[ps][sh]") ? "" : name.matches(".*_[ps]d") ? "d" : "i");
      addCalls(
          name,
          found
              .group(2)
              .replaceAll("\\b[ab]\\b", vector + " $0")
              .replaceAll("\\b[nm]\\b", "signed char $0"),
          calls);
    }
    ON_MEMORY.forEach(call -> calls.add("SHOW(" + call + ")"));
    StringBuilder program = new StringBuilder(PRELUDE);
    StringBuilder main =
        new StringBuilder("int main(void) { for (int round = 0; round < 20; round++) {\n");
    for (int i = 0; i < calls.size(); i++) {
      // gcc negates an operand of this one, and so a NaN that comes from it.
      int nans = calls.get(i).contains("fmsubadd") ? 0 : 1;
      program.append(
          "static void f%d(int round) { nans = %d; %s }\n".formatted(i, nans, calls.get(i)));
      main.append(calls.get(i).contains("_mm_sha") ? "if (__builtin_cpu_supports(\"sha\")) " : "")
          .append("f%d(round);\n".formatted(i));
    }
    Stagcc.save(directory, "all.c", program.append(main) + "} }\n");
    Tools.run(
            directory,
            Platforms.systemCompiler(Target.X86_64_LINUX).getFirst(),
            "all.c",
            "-march=x86-64-v3",
            "-maes",
            "-mpclmul",
            "-msha",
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
    assertThat(actual).hasSizeGreaterThan(20 * 800).hasSameSizeAs(expected);
    assertThat(
            IntStream.range(0, actual.size())
                .filter(i -> !actual.get(i).equals(expected.get(i)))
                .mapToObj(i -> actual.get(i) + " for " + expected.get(i))
                .limit(20))
        .isEmpty();
  }

  private static void addCalls(String name, String parameters, List<String> calls) {
    if (!name.matches(UNCOMPARED)) {
      List<String> list = parameters.isEmpty() ? List.of() : List.of(parameters.split(", ?", -1));
      calls.add(call(name, list, 0));
      if (!calls.getLast().equals(call(name, list, 1))) {
        calls.add(call(name, list, 1));
      }
    }
  }

  /** The operands are drawn first, so that the order of their evaluation does not matter. */
  private static String call(String name, List<String> parameters, int choice) {
    StringBuilder block = new StringBuilder();
    StringJoiner arguments = new StringJoiner(", ");
    for (String parameter : parameters) {
      String variable = parameter.substring(parameter.lastIndexOf(' ') + 1);
      List<String> constants = IMMEDIATES.get(variable.replace("_", ""));
      if (constants != null && !parameter.contains("__m1") && !parameter.contains("int __count")) {
        arguments.add(name.equals("_mm_shuffle_pd") ? "1" : constants.get(choice));
        continue;
      }
      // Given a NaN, GCC 12's comi family differs from Intel's manual, which we follow.
      String value =
          name.contains("comi")
              ? "{next() % 2}"
              : switch (parameter.substring(0, parameter.lastIndexOf(' ')).strip()) {
                case "__m128" -> "ps()";
                case "__m128d" -> "pd()";
                case "__m128i" -> "si()";
                case "__m64" -> "pi()";
                case "__m256" -> "ps256()";
                case "__m256d" -> "pd256()";
                case "__m256i" -> "si256()";
                case "float", "double" -> "real()";
                default -> parameter.endsWith("count") ? "round * 4" : "next()";
              };
      block.append(parameter).append(" = ").append(value).append("; ");
      arguments.add(variable);
    }
    return block + "SHOW(%s(%s))".formatted(name, arguments);
  }
}
