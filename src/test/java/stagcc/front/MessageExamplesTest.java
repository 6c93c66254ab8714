package stagcc.front;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.source.Message;
import stagcc.testing.Stagcc;
import stagcc.testing.SuiteFile;

/** Each message of the front end is shown by some file of the test suite. */
final class MessageExamplesTest {
  @TempDir private Path scratch;

  private static Stream<Message> messages() {
    return new ClassFileImporter()
        .importPackages("stagcc.front").stream()
            .filter(type -> type.isEnum() && type.isAssignableTo(Message.class))
            .flatMap(type -> Arrays.stream(type.reflect().getEnumConstants()))
            .map(Message.class::cast);
  }

  private String diagnosticsOf(SuiteFile file) {
    List<String> arguments = new ArrayList<>(file.options());
    arguments.addAll(
        List.of("-fsyntax-only", "-fno-diagnostics-show-caret", file.path().toString()));
    return Stagcc.run(scratch, arguments).err();
  }

  @Test
  void eachMessageHasAnExample() {
    String shown =
        SuiteFile.in("").stream()
            .filter(
                file ->
                    file.name().endsWith(".c")
                        && file.lines().stream()
                            .anyMatch(line -> line.matches(".*// (error|warning|note): .*")))
            .map(this::diagnosticsOf)
            .collect(Collectors.joining());
    Predicate<Message> hasExample =
        message ->
            Pattern.compile(
                    "(error|warning|note): "
                        + Pattern.quote(message.format()).replace("%s", "\\E.*\\Q"))
                .matcher(shown)
                .find();
    assertThat(messages().filter(hasExample.negate())).isEmpty();
  }
}
