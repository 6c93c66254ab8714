package stagcc.middle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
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
 * The programs of the suite still run after a trip through GIMPLE text, stored GIMPLE, or LLVM IR.
 */
final class FormsTest {
  @TempDir private Path scratch;

  private interface Route {
    void build(SuiteFile file, String level) throws IOException;
  }

  private Stream<DynamicTest> overSuite(Route route) {
    List<SuiteFile> files =
        SuiteFile.in("execute").stream()
            .filter(file -> file.runsOn(Target.host()) && file.name().endsWith(".c"))
            .toList();
    return IntStream.range(0, files.size())
        .mapToObj(
            i ->
                dynamicTest(
                    files.get(i).name(),
                    () -> {
                      Files.deleteIfExists(program());
                      route.build(
                          files.get(i),
                          (i + Integer.getInteger("seed", 0)) % 2 == 0 ? "-O0" : "-O2");
                      if (Files.exists(program())) {
                        files.get(i).check(Platforms.run(Target.host(), program()));
                      }
                    }));
  }

  private Path program() {
    return scratch.resolve("program");
  }

  private Tools.Result compile(SuiteFile file, String... options) {
    return Stagcc.run(
        scratch,
        Stream.of(List.of("-w", "-fchecking"), List.of(options), file.options())
            .flatMap(List::stream)
            .toList());
  }

  @TestFactory
  Stream<DynamicTest> dumpsReadBack() {
    return overSuite(
        (file, level) -> {
          String dump = level.equals("-O0") ? "gimple" : "optimized";
          compile(
                  file,
                  level,
                  "-c",
                  file.path().toString(),
                  "-o",
                  "unused.o",
                  "-fdump-tree-" + dump + "=dump.gimple")
              .succeeded();
          compile(file, "-O1", "dump.gimple", "-o", "program", "-lm").succeeded();
        });
  }

  @TestFactory
  Stream<DynamicTest> storedUnitsLink() {
    return overSuite(
        (file, level) ->
            compile(
                    file,
                    "-O2",
                    "-flto",
                    level.equals("-O0") ? "-g" : "-g0",
                    file.path().toString(),
                    "-o",
                    "program",
                    "-lm")
                .succeeded());
  }

  @TestFactory
  Stream<DynamicTest> clangCompilesOurLlvm() {
    return overSuite(
        (file, level) -> {
          String clang = Tools.require("clang-19");
          Tools.Result result =
              compile(file, level, "-S", "-emit-llvm", file.path().toString(), "-o", "unit.ll");
          if (result.status() != 0) {
            assertThat(result.err()).contains("'-emit-llvm' cannot express");
            return;
          }
          Tools.run(scratch, clang, "-w", "-fPIC", "-c", "unit.ll", "-o", "unit.o").succeeded();
          compile(file, "unit.o", "-o", "program", "-lm").succeeded();
        });
  }
}
