package stagcc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/**
 * Follows the tutorials as a reader would. A code block after a line such as {@code `a.c`:} is
 * saved as that file. In a console block each {@code $} line is run, and must print the lines after
 * it, in which {@code ...} stands for anything.
 */
final class DocsTest {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)(?:^`([\\w.]+)`:\n\n)?^```(\\w*)\n(.*?)^```$");
  private static final Pattern COMMAND = Pattern.compile("(?ms)^\\$ ([^\n]*)\n(.*?)(?=^\\$ |\\z)");

  @TempDir private Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"stages.md", "grammar-lab.md"})
  void commandsPrintWhatThePageSays(String page) throws IOException {
    Tools.require("gcc");
    Tools.require("clang-19");
    Map<String, String> environment =
        Map.of("PATH", Path.of(Stagcc.LAUNCHER).getParent() + ":" + System.getenv("PATH"));
    int commands = 0;
    for (Matcher block = BLOCK.matcher(Files.readString(Path.of("docs", page))); block.find(); ) {
      if (block.group(1) != null) {
        Stagcc.save(directory, block.group(1), block.group(3));
      }
      for (Matcher command = COMMAND.matcher(block.group(3));
          block.group(2).equals("console") && command.find();
          commands++) {
        String output =
            Tools.run(
                    directory, environment, List.of("bash", "-c", "exec 2>&1; " + command.group(1)))
                .out();
        String expected =
            Stream.of(command.group(2).split("(?m)^\\.\\.\\.\n|\\.\\.\\.", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*", "(?s)", ""));
        assertThat(output.replace('\t', ' ')).as(command.group(1)).matches(expected);
      }
    }
    assertThat(commands).isGreaterThan(8);
  }
}
