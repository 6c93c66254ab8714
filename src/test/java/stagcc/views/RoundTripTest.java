package stagcc.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import stagcc.target.Target;
import stagcc.testing.Platforms;
import stagcc.testing.Stagcc;
import stagcc.testing.SuiteFile;
import stagcc.testing.Tools;

/**
 * Each program of the suite still passes after a trip through GIMPLE text, stored GIMPLE, or LLVM.
 */
final class RoundTripTest {
  @TempDir private Path directory;

  private static Stream<SuiteFile> programs() {
    return SuiteFile.in("execute").stream().filter(file -> file.runsOn(Target.host()));
  }

  /** The levels take turns. */
  private static String level(SuiteFile file) {
    return file.name().length() % 2 == 0 ? "-O0" : "-O2";
  }

  private Tools.Result compile(SuiteFile file, String input, String... options) {
    return Stagcc.run(
        directory,
        Stream.of(List.of("-w", "-fchecking", level(file), input), file.options(), List.of(options))
            .flatMap(List::stream)
            .toList());
  }

  @TestFactory
  Stream<DynamicTest> throughGimpleText() {
    return programs()
        .map(
            file ->
                dynamicTest(
                    file.name(),
                    () -> {
                      String pass = level(file).equals("-O0") ? "gimple" : "optimized";
                      compile(
                              file,
                              file.path().toString(),
                              "-c",
                              "-o",
                              "/dev/null",
                              "-fdump-tree-" + pass + "=dump.gimple")
                          .succeeded();
                      compile(file, "dump.gimple", "-O1", "-lm").succeeded();
                      file.check(Platforms.run(Target.host(), directory.resolve("a.out")));
                    }));
  }

  @TestFactory
  Stream<DynamicTest> throughStoredGimple() {
    return programs()
        .map(
            file ->
                dynamicTest(
                    file.name(),
                    () -> {
                      String debug = level(file).equals("-O0") ? "-g" : "-g0";
                      compile(file, file.path().toString(), "-O2", "-flto", debug, "-lm")
                          .succeeded();
                      file.check(Platforms.run(Target.host(), directory.resolve("a.out")));
                    }));
  }

  @TestFactory
  Stream<DynamicTest> throughLlvm() {
    return programs()
        .map(
            file ->
                dynamicTest(
                    file.name(),
                    () -> {
                      Tools.Result written =
                          compile(file, file.path().toString(), "-S", "-emit-llvm", "-o", "a.ll");
                      if (written.status() != 0) {
                        assertThat(written.err())
                            .contains("error: ", "cannot express")
                            .doesNotContain("internal");
                        return;
                      }
                      Tools.run(directory, Tools.require("clang-19"), "-w", "-c", "-fPIE", "a.ll")
                          .succeeded();
                      Stagcc.run(directory, "a.o", "-lm").succeeded();
                      file.check(Platforms.run(Target.host(), directory.resolve("a.out")));
                    }));
  }
}
