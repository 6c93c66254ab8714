package stagcc.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** Dumps say what they should, keep the user's text as text, and leave the output alone. */
final class DumpsTest {
  private static final String PROGRAM =
      "#include <stdio.h>\nint main(int n, char **v) { while (n--) puts(\"é\\\"<&\"); }\n";

  @TempDir private Path directory;

  @BeforeEach
  void save() {
    Stagcc.save(directory, "a.c", PROGRAM);
  }

  private Tools.Result run(String line) {
    return Stagcc.run(directory, line.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O0", "-O2 -g"})
  void changeNoByteAndAreDeterministic(String level) throws IOException {
    run(level + " -c a.c -o plain.o").succeeded();
    for (String folder : List.of("first", "second")) {
      Files.createDirectory(directory.resolve(folder));
      run(level
              + " -fdump-tree-all-details-graph-lineno -fdump-ipa-all -fdump-rtl-all-graph"
              + " -fdump-html -fdump-tokens -ftime-report -c a.c -o "
              + folder
              + "/a.o")
          .succeeded();
    }
    assertThat(directory.resolve("first/a.o")).hasSameBinaryContentAs(directory.resolve("plain.o"));
    assertThat(directory.resolve("first").toFile().list())
        .contains("a.c.004t.original", "a.c.005t.gimple", "a.c.005t.gimple.dot", "a.c.200r.expand");
    for (String dump : directory.resolve("first").toFile().list()) {
      assertThat(directory.resolve("second").resolve(dump))
          .hasSameBinaryContentAs(directory.resolve("first").resolve(dump));
    }
  }

  @Test
  void showsSsaEvenWithoutOptimization() {
    assertThat(run("-c a.c -fdump-tree-ssa=stdout").succeeded()).contains("PHI <", "n_");
    assertThat(run("-c a.c -fdump-tree-ccp").err()).contains("ccp does not run at this level");
  }

  @Test
  void treesKeepTextAsText() {
    assertThat(run("-fdump-parse-tree=json a.c").succeeded())
        .startsWith("[{\"rule\":\"externalDeclaration\"")
        .contains("\"token\":\"\\\"é\\\\\\\"")
        .doesNotContain("fopen");
    assertThat(run("-fdump-parse-tree=dot a.c").succeeded())
        .startsWith("digraph")
        .contains("label=\"\\\"é\\\\\\\"<&amp;\\\"\"");
    assertThat(run("-fdump-parse-tree-all a.c").succeeded()).contains("'fopen'");
  }

  @Test
  void listsTokensAsClangDoes() {
    Stagcc.save(directory, "t.c", "int f(char *s) { return s[0] >>= L'x' + 15 + sizeof u8\"a\"; }");
    String theirs =
        Tools.run(
                directory,
                Tools.require("clang-19"),
                "-fsyntax-only",
                "-Xclang",
                "-dump-tokens",
                "t.c")
            .err();
    assertThat(run("-w -Xclang -dump-tokens t.c").err()).isEqualTo(theirs);
  }
}
