package stagcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import stagcc.target.Target;
import stagcc.testing.Platforms;
import stagcc.testing.Stagcc;
import stagcc.testing.SuiteFile;
import stagcc.testing.Tools;

/** Runs every file of {@code testsuite/}, as its README describes, with the verifiers on. */
final class SuiteTest {
  private static final Pattern DEMAND =
      Pattern.compile(
          "(?://|#) (error|warning|note): (.*?)(?=\\s+// (?:error|warning|note): |\\s*$)");
  private static final Pattern REPORT =
      Pattern.compile("(.*?):(\\d+):\\d+: (?:fatal )?(error|warning|note): (.*)");

  @TempDir private Path scratch;

  @TestFactory
  Stream<DynamicTest> suite() {
    return SuiteFile.in("").stream()
        .flatMap(
            file ->
                file.isProgram()
                    ? runs(file)
                    : Stream.of(dynamicTest(file.name(), () -> inspect(file))));
  }

  private Stream<DynamicTest> runs(SuiteFile file) {
    return Platforms.CHOSEN.stream()
        .filter(file::runsOn)
        .flatMap(
            target ->
                Stream.of("-O0", "-O2")
                    .map(
                        level ->
                            dynamicTest(
                                file.name() + " " + level + " " + target.triple(),
                                () -> execute(file, level, target))));
  }

  private void execute(SuiteFile file, String level, Target target) throws IOException {
    Path program = Files.createTempDirectory(scratch, "run").resolve("program");
    List<String> command =
        new ArrayList<>(
            List.of(
                "-fchecking",
                "-w",
                level,
                file.path().toString(),
                "-o",
                program.toString(),
                "-lm"));
    command.addAll(Platforms.options(target));
    command.addAll(file.options());
    Stagcc.run(file.path().getParent(), command).succeeded();
    file.check(Platforms.run(target, program));
  }

  private static void inspect(SuiteFile file) {
    String name = file.path().getFileName().toString();
    List<String> command =
        new ArrayList<>(List.of("-fchecking", "--target=" + Target.X86_64_LINUX.triple(), name));
    command.addAll(file.options());
    if (command.stream().noneMatch(Set.of("-E", "-S", "-M", "-MM", "-fsyntax-only")::contains)) {
      boolean compiles =
          command.contains("-c")
              || command.stream().anyMatch(word -> word.matches("-fdump-(tree|ipa|rtl).*"));
      command.addAll(compiles ? List.of("-c") : List.of("-fsyntax-only"));
    }
    if (!command.contains("-o")
        && !command.contains("-E")
        && !command.contains("-M")
        && !command.contains("-MM")) {
      Collections.addAll(command, "-o", "/dev/null");
    }
    Tools.Result result = Stagcc.run(file.path().getParent(), command);
    checkMessages(file, name, result);
    checkOutput(file, result.out());
  }

  private static void checkMessages(SuiteFile file, String name, Tools.Result result) {
    List<Matcher> reports =
        new ArrayList<>(
            result.err().lines().map(REPORT::matcher).filter(Matcher::matches).toList());
    boolean fails = false;
    for (int line = 1; line <= file.lines().size(); line++) {
      String place = name + ":" + line;
      for (Matcher demand = DEMAND.matcher(file.lines().get(line - 1)); demand.find(); ) {
        String severity = demand.group(1);
        String text = demand.group(2);
        fails |= severity.equals("error");
        Optional<Matcher> met =
            reports.stream()
                .filter(report -> place.equals(report.group(1) + ":" + report.group(2)))
                .filter(
                    report -> report.group(3).equals(severity) && report.group(4).contains(text))
                .findFirst();
        assertThat(met).as("%s: %s: %s, in:%n%s", place, severity, text, result.err()).isPresent();
        reports.remove(met.orElseThrow());
      }
    }
    assertThat(
            reports.stream().filter(report -> !report.group(3).equals("note")).map(Matcher::group))
        .as("unexpected messages")
        .isEmpty();
    assertThat(result.status()).as(result.err()).isEqualTo(fails ? 1 : 0);
  }

  private static void checkOutput(SuiteFile file, String output) {
    int position = 0;
    for (String text : file.directives("check")) {
      int found = output.indexOf(text, position);
      assertThat(found).as("'%s' after offset %d of:%n%s", text, position, output).isNotNegative();
      position = found + text.length();
    }
    for (String text : file.directives("check-not")) {
      assertThat(output).doesNotContain(text);
    }
  }
}
