package stagcc.middle;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import stagcc.testing.Stagcc;

/**
 * Huge generated functions get through the optimizer, and on any number of threads to the same
 * result.
 */
final class GrowthTest {
  /**
   * A function, as its start, a line that is repeated with a number for each {@code #}, and its
   * end.
   */
  enum Shape {
    STRAIGHT("int f(int *p, int x) {", "x = x * 3 + p[#]; p[# + 1] ^= x;", "return x; }"),
    BRANCHES("int f(int *p, int x) {", "if (p[#] > x) x += g(#); else p[#] = x;", "return x; }"),
    ELSE_IF("int f(int x) { if (x < 0) x = 1;", "else if (g(x) == #) x = g(# + x);", "return x; }"),
    SWITCH(
        "int f(int *p, int x) { for (;;) switch (*p++) {",
        "case #: { int t = g(x); x = t > # ? t : x + p[#]; break; }",
        "default: return x; } }"),
    LOCALS(
        "int f(int x) {",
        "int v# = g(x); struct { int a, b; } s# = {v#, x}; if (s#.a) x = s#.b + v#;",
        "return x; }"),
    LOOPS(
        "int f(int *p, int n) { int x = 0;",
        "for (int i = 0; i < n; i++) x += p[i] ^ #;",
        "return x; }"),
    CALLS(
        "static int h(int x, int k) { return x > k ? x - k : g(x); } int f(int x) {",
        "x = h(x, #);",
        "return x; }"),
    FUNCTIONS(
        "static int f0(int x) { return g(x); }",
        "static int f#1(int x) { return g(x) + #; } int e#(int x) { return f#1(x) * f0(x); }",
        "");

    private final String start;
    private final String line;
    private final String end;

    Shape(String start, String line, String end) {
      this.start = start;
      this.line = line;
      this.end = end;
    }

    String program(int lines) {
      return IntStream.range(1, lines)
          .mapToObj(number -> line.replace("#", Integer.toString(number)))
          .collect(Collectors.joining("\n", "int g(int);\n" + start + "\n", "\n" + end + "\n"));
    }
  }

  @TempDir private Path scratch;

  @ParameterizedTest
  @EnumSource
  void compiles(Shape shape) {
    String source = Stagcc.save(scratch, "huge.c", shape.program(1000));
    String parallel = Stagcc.run(scratch, "-O2", "-S", "-emit-llvm", source, "-o", "-").succeeded();
    String observed =
        Stagcc.run(
                scratch,
                "-O2",
                "-g",
                "-S",
                "-emit-llvm",
                source,
                "-o",
                "-",
                "-fdump-tree-optimized=dump")
            .succeeded();
    assertThat(parallel.equals(observed)).as("a dump, one thread or -g changes nothing").isTrue();
  }
}
