package stagcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** Generated code of great size or depth compiles and runs. Each program exits 0 if it is right. */
final class LimitsTest {
  @TempDir private Path directory;

  private static String repeat(int count, String pattern) {
    return IntStream.range(0, count)
        .mapToObj(i -> pattern.replace("@", Integer.toString(i)))
        .collect(Collectors.joining("\n"));
  }

  private static String main(String body) {
    return "volatile int one = 1;\nint main(void) { int x = one;\n" + body + "}\n";
  }

  /** Each runs in a JVM of its own, with a capped heap; {@link Tools} caps the time. */
  @TestFactory
  Stream<DynamicTest> refusesWhatIsPastALimit() {
    String twice = "D(".repeat(60) + "x" + ")".repeat(60);
    record Excess(String name, String text, String refusal) {}
    return Stream.of(
            new Excess("nesting", "int x = " + "(".repeat(300_000), "nested too deep"),
            new Excess("inclusion", "#include __FILE__\n#include __FILE__\n", "more than 200 deep"),
            new Excess("arguments", "#define D(x) x x\n" + twice, "'D' is too large"),
            new Excess(
                "pasting", "#define C(x) x ## x\n#define D(x) C(x)\n" + twice, "'C' is too large"),
            new Excess(
                "quoting", "#define S(x) #x\n#define D(x) S(x)\n" + twice, "'S' is too large"),
            new Excess("object", "char x[3L << 30] = {1};", "too large"))
        .map(
            excess ->
                dynamicTest(
                    excess.name(),
                    () -> {
                      String file = Stagcc.save(directory, "excess.c", excess.text());
                      Tools.Result result =
                          Tools.run(
                              directory,
                              Map.of("STAGCC_SERVER", "off", "STAGCC_JAVA_OPTIONS", "-Xmx1500m"),
                              List.of(Stagcc.LAUNCHER, "-c", file));
                      assertThat(result.err()).contains(excess.refusal());
                      assertThat(result.status()).isEqualTo(1);
                    }));
  }

  @TestFactory
  Stream<DynamicTest> compilesAndRuns() {
    Map<String, String> programs =
        new TreeMap<>(
            Map.of(
                "parentheses",
                    main("return " + "(".repeat(5000) + "x" + " + 1)".repeat(5000) + " != 5001;"),
                "blocks",
                    main("if (x) {".repeat(3000) + "return 0;" + "}".repeat(3000) + "return 1;"),
                "else if",
                    main(
                        "x += 4998;"
                            + repeat(5000, "if (x == @) return @ - 4999; else")
                            + " return 1;"),
                "terms", main("return " + repeat(20_000, "one +") + "0 != 20000;"),
                "cases",
                    main(
                        "switch (x * 9999) {"
                            + repeat(10_000, "case @: x = one + @; break;")
                            + "} return x != 10000;"),
                "initializers",
                    "int table[] = {"
                        + "1, 2, 3, 4,\n".repeat(500_000)
                        + "};"
                        + main("return table[1999998 + x] != 4;"),
                "zeros", "char zeros[1 << 30];" + main("return zeros[sizeof zeros - x];"),
                "macros",
                    "#define ID(x) x\n"
                        + main("return " + "ID(".repeat(1000) + "x - 1" + ")".repeat(1000) + ";")));
    return programs.entrySet().stream()
        .flatMap(
            program ->
                Stream.of("-O0", "-O2")
                    .map(
                        level ->
                            dynamicTest(
                                program.getKey() + " " + level,
                                () -> {
                                  Stagcc.run(
                                          directory,
                                          level,
                                          Stagcc.save(directory, "big.c", program.getValue()))
                                      .succeeded();
                                  assertThat(
                                          Tools.run(
                                                  directory, directory.resolve("a.out").toString())
                                              .status())
                                      .isZero();
                                })));
  }
}
