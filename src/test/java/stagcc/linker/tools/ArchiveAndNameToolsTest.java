package stagcc.linker.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import stagcc.assembler.Toolbox;
import stagcc.target.Target;

/** {@code stag-ar} and {@code stag-nm} against GNU's. */
final class ArchiveAndNameToolsTest {
  @TempDir Path directory;

  @BeforeEach
  void makeObjects() {
    Toolbox.write(
        directory.resolve("a.c"),
        "int a = 1, b; static int c; const int d = 2; __thread int t; __attribute__((weak)) int"
            + " w(void) { return c + u(); } int f(void) { return 0; }");
    Toolbox.outside(directory, Toolbox.gnu(Target.X86_64_LINUX, "gcc") + " -w -fcommon -c a.c");
    for (String name : List.of("b.o", "sub/a.o", "a_name_longer_than_sixteen.o")) {
      Toolbox.write(directory.resolve(name), Toolbox.read(directory.resolve("a.o")));
    }
    Toolbox.write(directory.resolve("odd.txt"), "odd");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rc X a.o odd.txt b.o",
        "qc X a.o a.o;r X a.o",
        "cr X a.o sub/a.o a_name_longer_than_sixteen.o;d X a.o",
        "rcS X a.o;s X",
        "rc X a.o b.o;rb b.o X odd.txt;m X a.o",
        "csrDT X a.o sub/a.o;rT X b.o",
        "-r -c -s X a.o",
        "rc X"
      })
  void archivesAreThoseOfGnuAr(String steps) {
    for (String step : steps.split(";", -1)) {
      Toolbox.run(ArchiveTool::run, directory, step.replace("X", "ours.a")).succeeded();
      Toolbox.outside(directory, "ar " + step.replace("X", "theirs.a"));
    }
    for (String command : List.of("ar tv", "ar p", "nm -s")) {
      assertThat(Toolbox.outside(directory, command + " ours.a"))
          .isEqualTo(Toolbox.outside(directory, command + " theirs.a"));
    }
    assertThat(Toolbox.run(ArchiveTool::run, directory, "t theirs.a").succeeded())
        .isEqualTo(Toolbox.outside(directory, "ar t theirs.a"));
  }

  @Test
  void membersComeOutAsTheyWentIn() {
    Toolbox.outside(directory, "ar rcS x.a odd.txt a.o");
    Toolbox.run(ArchiveTool::runRanlib, directory, "x.a").succeeded();
    assertThat(Toolbox.outside(directory, "nm -s x.a")).contains("f in a.o");
    Toolbox.run(ArchiveTool::run, directory.resolve("sub"), "x ../x.a odd.txt").succeeded();
    assertThat(directory.resolve("sub/odd.txt")).hasContent("odd");
    assertThat(Toolbox.run(ArchiveTool::run, directory, "r x.a missing.o").err())
        .contains("cannot open missing.o");
    assertThat(Toolbox.run(ArchiveTool::run, directory, "r odd.txt a.o").err())
        .contains("not an archive");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a.o",
        "-B -g a.o b.o",
        "-u a.o",
        "-P a.o",
        "-n -S a.o",
        "-A x.a",
        "-p x.a",
        "-Pg x.a",
        "--defined-only -r a.o",
        "-D -p /lib/x86_64-linux-gnu/libm.so.6"
      })
  void symbolsAreListedAsByGnuNm(String arguments) {
    Toolbox.outside(directory, "ar rc x.a a.o b.o");
    assertThat(Toolbox.run(NameTool::run, directory, arguments).succeeded())
        .isEqualTo(Toolbox.outside(directory, "nm " + arguments));
  }
}
