package stagcc.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** How diagnostics look, and how options change them. */
final class DiagnosticsTest {
  private static final String UNUSED = "void f(void) { int x; }\n";

  @TempDir private Path scratch;

  private Tools.Result check(String text, String... options) {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-fsyntax-only", Stagcc.save(scratch, "a.c", text)));
    return Stagcc.run(scratch, arguments);
  }

  @Test
  void operandsAreUnderlinedPastTabsAndAccents() {
    assertThat(check("int *f(int *); int g(int *p) {\n\treturn /* é */ f(p) + (p + 1);\n}\n").err())
        .isEqualTo(
            """
            a.c:2:23: error: invalid operands to '+': 'int *' and 'int *'
                2 |         return /* é */ f(p) + (p + 1);
                  |                        ~~~~ ^  ~~~~~
            """);
  }

  @Test
  void headersAndMacrosAreTraced() {
    Stagcc.save(scratch, "b.h", "#define HALF(x) (x % 2)\ndouble d = HALF(1.0);\n");
    assertThat(check("\n#include \"b.h\"\n", "-fno-diagnostics-show-caret").err())
        .isEqualTo(
            """
            In file included from a.c:2:
            b.h:2:12: error: invalid operands to '%': 'double' and 'int'
            b.h:1:20: note: in expansion of macro 'HALF'
            """);
  }

  @Test
  void systemHeadersAreSilent() {
    Stagcc.save(scratch, "system/b.h", UNUSED);
    assertThat(check("#include <b.h>\n", "-Wall", "-isystem", "system").err()).isEmpty();
    assertThat(check("#include <b.h>\n", "-Wall", "-I", "system").err())
        .contains("unused variable");
  }

  @Test
  void aSpecificOptionBeatsAGeneralOne() {
    assertThat(check(UNUSED, "-Wno-unused-variable", "-Wall", "-Werror").err()).isEmpty();
    assertThat(check(UNUSED, "-Wall", "-Werror", "-Wno-error=unused-variable").status()).isZero();
    assertThat(check(UNUSED, "-Werror=unused-variable").status()).isEqualTo(1);
    assertThat(check(UNUSED, "-Wall", "-Werror", "-w").err()).isEmpty();
    assertThat(check(UNUSED, "-Wredundant-decls", "-Wno-such-thing").err()).isEmpty();
    assertThat(check(UNUSED, "-Wsuch-thing").err()).contains("unrecognized");
  }

  @Test
  void oldLibertiesAreErrorsUnlessPermitted() {
    String text = "int f(void) { return g(); }\n";
    assertThat(check(text, "-w").status()).isEqualTo(1);
    assertThat(check(text, "-fpermissive").err()).contains("warning: implicit declaration");
    assertThat(check(text, "-std=gnu89").err()).isEmpty();
  }

  @Test
  void colourErrorLimitAndSarif() {
    String text = "int a = x;\nint b = y;\n";
    assertThat(check(text, "-fdiagnostics-color=always").err()).contains("\033[1;31merror:");
    assertThat(check(text, "-fmax-errors=1").err()).contains("'x'").doesNotContain("'y'");
    assertThat(check(text, "-fdiagnostics-format=sarif").err())
        .startsWith("{\"version\": \"2.1.0\"")
        .contains(
            "\"ruleId\": \"undeclared\", \"level\": \"error\"",
            "\"startLine\": 2, \"startColumn\": 9");
  }

  @Test
  void howAFileWasSavedChangesNoMessage() {
    String text = "int a;\nint b = x;\n";
    assertThat(check("\uFEFF" + text.replace("\n", "\r\n").strip()).err())
        .isEqualTo(check(text).err());
  }

  @Test
  void anErrorFarIntoAnInitializerIsFound() {
    String text = "typedef int T;\nint a[][2] = {" + "{(T)-1, 2},\n".repeat(10_000) + "{1, x}};\n";
    assertThat(check(text).err())
        .startsWith("a.c:10002:5: error: use of undeclared identifier 'x'");
  }
}
