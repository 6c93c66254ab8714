package stagcc.views;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one {@code -fdump-FAMILY-PASS} option asks for.
 *
 * @param stem the start of the default file's name, such as {@code build/math.c}
 * @param file where it goes instead, if the option says
 */
public record DumpOptions(
    String stem, @Nullable String file, boolean details, boolean graph, boolean lineNumbers) {
  /** gcc's name for a dump, such as {@code math.c.005t.gimple}. */
  String defaultFile(int number, String family, String pass) {
    return "%s.%03d%c.%s".formatted(stem, number, family.charAt(0), pass);
  }

  void write(
      View.Sink sink, int number, String family, String pass, String text, Supplier<String> dot) {
    String name = defaultFile(number, family, pass);
    sink.add(Objects.requireNonNullElse(file, name), text);
    if (graph) {
      boolean stream =
          file == null || file.equals(View.STANDARD_OUTPUT) || file.equals(View.STANDARD_ERROR);
      sink.add((stream ? name : file) + ".dot", dot.get());
    }
  }
}
