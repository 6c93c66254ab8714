package stagcc.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import stagcc.driver.options.Help;
import stagcc.target.Target;
import stagcc.testing.Stagcc;
import stagcc.testing.SuiteFile;
import stagcc.testing.Tools;

/** What build systems and people ask of the driver. */
final class CommandLineTest {
  private static final String HELLO = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n";

  @TempDir private Path directory;

  private Tools.Result run(String line) {
    return Stagcc.run(directory, line.split(" "));
  }

  private String save(String name, String text) {
    return Stagcc.save(directory, name, text);
  }

  private String read(String name) throws IOException {
    return Files.readString(directory.resolve(name));
  }

  private String execute(String program) {
    return Tools.run(directory, directory.resolve(program).toString()).succeeded();
  }

  @Test
  void theAssemblerSaysWhoseSyntaxItTakes() {
    assertThat(run("-Wa,-v -c -o /dev/null -x assembler /dev/null").err())
        .contains("GNU assembler");
    assertThat(run("-Wa,--version -c -o /dev/null -x c /dev/null").succeeded())
        .contains("GNU assembler");
  }

  @Test
  void aPrecompiledHeaderStandsForItsSource() throws IOException {
    Files.createDirectories(directory.resolve("made"));
    save("all.h", "#ifndef ALL\n#define ALL\n#include <stdio.h>\nint shared = 7;\n#endif\n");
    save("a.c", "int main(void) { printf(\"%d\", shared); }");
    run("all.h").succeeded();
    assertThat(directory.resolve("all.h.gch")).exists();
    run("-x c-header all.h -o made/elsewhere.h.gch").succeeded();
    run("-Imade -include elsewhere.h -Winvalid-pch -fpch-preprocess a.c all.h").succeeded();
    assertThat(execute("a.out")).isEqualTo("7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          -fwrpv a.c             | unrecognized command-line option '-fwrpv'; did you mean '-fwrapv'?
          -Wunused-varable a.c   | did you mean '-Wunused-variable'?
          -fsanitize=address a.c | '-fsanitize=address': it is not supported
          -m32 a.c               | '-m32': it is not supported
          a.c -o                 | missing argument to '-o'
          -std=c42 a.c           | invalid argument 'c42' to '-std='
          -fdump-tree-cpp a.c    | there is no pass 'tree-cpp'; did you mean 'tree-ccp'?
          -O2                    | no input files
          -c a.c a.c -o a.o      | cannot use '-o' with '-c'
          a.c -o ./a.c           | input file 'a.c' is the same as the output file
          a.cpp                  | a.cpp: C++ is not supported
          -emit-llvm a.c         | -emit-llvm needs -S
          absent.c               | absent.c: No such file or directory
          -c a.c -o absent/a.o   | cannot write 'absent/a.o': No such file or directory
          -c a.c -o /dev/full    | cannot write '/dev/full': No space left on device
          -c a.c -arch arm64     | give a macOS SDK
          """)
  void refusesWithAReason(String line, String message) throws IOException {
    save("a.c", HELLO);
    Tools.Result result = run(line);
    assertThat(result.err()).startsWith("stagcc: error: ").contains(message);
    assertThat(result.status()).isEqualTo(1);
    assertThat(read("a.c")).isEqualTo(HELLO);
  }

  @Test
  void warnsOfAnUnusedObject() {
    save("a.c", HELLO);
    save("b.o", "");
    assertThat(run("-c a.c b.o").err())
        .isEqualTo("stagcc: warning: b.o: linker input file unused because linking not done\n");
  }

  @Test
  void aFailureLeavesNoOutput() {
    save("a.c", "int x = ;\n");
    save("a.o", "from an earlier build");
    assertThat(run("-c a.c").status()).isEqualTo(1);
    assertThat(directory.toFile().list()).containsExactly("a.c");
  }

  @Test
  void linksInputsOfEveryKind() {
    save(
        "a.c",
        "#include <stdio.h>\n"
            + "int b(void), c(void); extern int d, e;\n"
            + "int main(void) { printf(\"%d\\n"
            + "\", b() + c() + d + e); }");
    save("b.i", "int b(void) { return 1; }");
    save("c.txt", "int c(void) { return 20; }");
    save("d.s", ".data\n.globl d\nd: .long 300\n");
    save("e.S", "#define VALUE 4000\n.data\n.globl e\ne: .long VALUE\n");
    run("a.c b.i -x c c.txt -x none d.s e.S").succeeded();
    assertThat(execute("a.out")).isEqualTo("4321\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-pie", "-no-pie", "-static", "-static-pie", "-O2 -flto", "-O2 -g -s"})
  void linksInEachMode(String mode) {
    save("a.c", HELLO);
    run(mode + " a.c -o hello").succeeded();
    assertThat(execute("hello")).isEqualTo("hello\n");
  }

  @Test
  void takesDebiansFlags() {
    save(
        "a.c",
        "#include <string.h>\n"
            + "int main(int n, char **v) { char b[4]; strcpy(b, v[0]); return b[n]; }");
    run("-g -O2 -ffile-prefix-map=/x=. -fstack-protector-strong -Wformat -Werror=format-security"
            + " -Wdate-time -D_FORTIFY_SOURCE=2 -Wl,-z,relro a.c")
        .succeeded();
    assertThat(Tools.run(directory, directory.resolve("a.out").toString()).err())
        .contains("buffer overflow detected");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O0", "-O2", "-O2 -g -fPIC"})
  void textAssemblesToTheSameObject(String options) throws IOException {
    for (SuiteFile file :
        SuiteFile.in("execute").stream()
            .filter(each -> each.runsOn(Target.host()))
            .limit(25)
            .toList()) {
      String common =
          String.join(
              " ",
              Stream.concat(
                      Stream.of("-w", options, file.path().toString()), file.options().stream())
                  .toList());
      run(common + " -c -o direct.o").succeeded();
      run(common + " -S -o text.s").succeeded();
      run("-c text.s").succeeded();
      assertThat(Files.mismatch(directory.resolve("text.o"), directory.resolve("direct.o")))
          .as(file.name())
          .isNegative();
      Tools.run(directory, Tools.require("as"), "text.s", "-o", "gnu.o").succeeded();
    }
  }

  @Test
  void definesMacrosInOrder() {
    save("pre.h", "#define D 4\n");
    save("more", "'-DE=\"a b\"' -DH=#x\\ y");
    Tools.Result result =
        Stagcc.run(
            Tool.STAGCC,
            directory,
            Map.of("SOURCE_DATE_EPOCH", "86400"),
            "A B C(3) D E F H __DATE__",
            List.of(
                "-E",
                "-P",
                "-DA",
                "-D",
                "B=2",
                "-DC(x)=-x",
                "-include",
                "pre.h",
                "@more",
                "-Wp,-DF=1,-UF",
                "-"));
    assertThat(result.succeeded().strip()).isEqualTo("1 2 -3 4 \"a b\" F #x y \"Jan  2 1970\"");
  }

  @Test
  void searchesInGccsOrder() {
    for (String place : List.of("quote", "user", "cpath", "system", "after")) {
      save(
          place + "/h.h", place + "\n#if __has_include_next(<h.h>)\n#include_next <h.h>\n#endif\n");
    }
    Tools.Result result =
        Stagcc.run(
            Tool.STAGCC,
            directory,
            Map.of("CPATH", "cpath"),
            "#include \"h.h\"",
            List.of(
                "-E",
                "-P",
                "-idirafter",
                "after",
                "-Isystem",
                "-isystemsystem",
                "-Iuser",
                "-iquote",
                "quote",
                "-"));
    assertThat(result.succeeded().strip().split("\\s+", -1))
        .containsExactly("quote", "user", "cpath", "system", "after");
  }

  @Test
  void writesRulesForMake() throws IOException {
    save("src/a.c", "#include \"naïve $ #1.h\"\n#include <stddef.h>\n");
    save("src/naïve $ #1.h", "int x;");
    assertThat(run("-MM src/a.c").succeeded()).isEqualTo("a.o: src/a.c src/naïve\\ $$\\ \\#1.h\n");
    assertThat(run("-M -MT x -MQ $y src/a.c").succeeded())
        .startsWith("x $$y: src/a.c")
        .contains("stddef.h");
    run("-MMD -MP -c src/a.c -o src/b.o").succeeded();
    assertThat(read("src/b.d"))
        .startsWith("src/b.o: src/a.c ")
        .endsWith("\nsrc/naïve\\ $$\\ \\#1.h:\n");
    save("g.c", "#include \"generated.h\"\n");
    assertThat(run("-MM -MG g.c").succeeded()).isEqualTo("g.o: g.c generated.h\n");
  }

  @Test
  void answersBuildSystems() {
    save("a.c", HELLO);
    assertThat(run("--version").succeeded()).contains("Free Software Foundation");
    assertThat(run("-dumpmachine --target=arm64-linux-gnu").succeeded())
        .isEqualTo("aarch64-linux-gnu\n");
    assertThat(run("--print-search-dirs").succeeded()).contains("\nlibraries: =/");
    assertThat(Path.of(run("--print-prog-name ld").succeeded().strip())).isExecutable();
    assertThat(Path.of(run("-print-file-name=crti.o").succeeded().strip())).isRegularFile();
    assertThat(run("-Wl,--version").succeeded()).contains("GNU");
    assertThat(run("-### a.c").err())
        .contains("#include <...> search starts here:", "stag-ld ", " -lc ");
    assertThat(directory.resolve("a.out")).doesNotExist();
  }

  @Test
  void savesTemporaries() {
    save("a.c", HELLO);
    run("-save-temps a.c").succeeded();
    for (String saved : List.of("a.i", "a.s", "a.o")) {
      run(saved + " -o again").succeeded();
      assertThat(execute("again")).isEqualTo("hello\n");
    }
  }

  @Test
  void aFileAsSavedCompilesAsACleanOne() throws IOException {
    String clean =
        "#define TWO \\\n 2\n/* cafe */\nint f(void) { return TWO + __LINE__; } // end\n";
    String saved =
        "\u00EF\u00BB\u00BF"
            + clean.replace("cafe", "caf\u00E9\f").replace("\n", "\r\n").stripTrailing();
    save("clean/é a.c", clean);
    save("saved/é a.c", "");
    Files.write(directory.resolve("saved/é a.c"), saved.getBytes(ISO_8859_1));
    assertThat(Stagcc.run(directory.resolve("saved"), "-S", "é a.c", "-o", "-").succeeded())
        .isEqualTo(Stagcc.run(directory.resolve("clean"), "-S", "é a.c", "-o", "-").succeeded());
  }

  @Test
  void aLargeFileGivesItsMessagesInOrder() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 3000; i++) {
      text.append("int variable_with_a_long_name_%d = __LINE__;\n".formatted(i));
      text.append(
          i % 500 == 0
              ? "#warning here\nchar c%d = 1000;\n#pragma GCC diagnostic %s \"-Wundef\"\n#if NONE\n#endif\n"
                  .formatted(i, i % 1000 == 0 ? "warning" : "ignored")
              : "");
    }
    save("a.c", text + "#include \"absent.h\"\n");
    String alone = run("-c a.c -fthreads=1").err();
    assertThat(alone).contains("[-Wundef]", "[-Wcpp]", "[-Woverflow]", "absent.h");
    assertThat(run("-c a.c -fthreads=2").err()).isEqualTo(alone);
  }

  /** {@code -Dupdate=true} rewrites the pages. */
  @Test
  void theManualComesFromTheTable() throws IOException {
    Map<String, String> pages =
        Map.of(
            "docs/options.md",
            Help.markdown(),
            "src/main/dist/stagcc.1",
            Help.manual(),
            "src/main/dist/stagcc.bash",
            Help.completion());
    for (Map.Entry<String, String> page : pages.entrySet()) {
      if (Boolean.getBoolean("update")) {
        Files.writeString(Path.of(page.getKey()), page.getValue());
      }
      assertThat(Path.of(page.getKey())).hasContent(page.getValue());
    }
    assertThat(run("--help").succeeded())
        .contains("-fsyntax-only", "Accepted and ignored:", "Refused:");
  }
}
