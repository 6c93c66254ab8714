package stagcc.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import stagcc.target.Target;

/** A file of {@code testsuite/}, with the directives in its comments. */
public record SuiteFile(Path path, List<String> lines) {
  private static final Path ROOT = Path.of("testsuite").toAbsolutePath();

  /**
   * The tests in a folder of the suite, or in all of it. {@code -Donly=} keeps paths that contain
   * its value.
   */
  public static List<SuiteFile> in(String folder) {
    try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
      return files
          .filter(file -> file.toString().matches(".*\\.(c|gimple|s|S)"))
          .filter(
              file ->
                  !file.startsWith(ROOT.resolve("bench")) && !file.toString().contains("/support/"))
          .filter(file -> file.toString().contains(System.getProperty("only", "")))
          .sorted()
          .map(SuiteFile::read)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String name() {
    return ROOT.relativize(path).toString();
  }

  public boolean isProgram() {
    return name().startsWith("execute/") || name().startsWith("examples/");
  }

  /** The text of each line that is {@code // KEY: text}. */
  public List<String> directives(String key) {
    Pattern directive = Pattern.compile("\\s*(?://|#) " + key + ": (.*?)\\s*");
    return lines.stream()
        .map(directive::matcher)
        .filter(Matcher::matches)
        .map(match -> match.group(1))
        .toList();
  }

  public List<String> options() {
    return directives("options").stream().flatMap(line -> Stream.of(line.split(" +"))).toList();
  }

  public boolean runsOn(Target target) {
    List<String> limits = directives("targets");
    return limits.isEmpty()
        || Stream.of(limits.getFirst().split("[ ,]+")).anyMatch(target.triple()::contains);
  }

  /** Holds a run of this program to exit status 0, and to {@code NAME.expected} if there is one. */
  public void check(Tools.Result run) throws IOException {
    String output = run.succeeded();
    Path expected =
        path.resolveSibling(path.getFileName().toString().replaceFirst("\\.\\w+$", ".expected"));
    if (Files.exists(expected)) {
      assertThat(output).isEqualTo(new String(Files.readAllBytes(expected), UTF_8));
    }
  }

  private static SuiteFile read(Path path) {
    try {
      return new SuiteFile(path, new String(Files.readAllBytes(path), UTF_8).lines().toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
