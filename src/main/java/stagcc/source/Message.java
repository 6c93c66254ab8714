package stagcc.source;

import org.jspecify.annotations.Nullable;

/** A kind of diagnostic. Each stage lists its own in an enum that implements this. */
public interface Message {
  /**
   * What a message says, and when.
   *
   * @param format the text, with {@code %s} for each argument
   * @param warning the {@code -W} option that controls it, if one does
   */
  record Form(Severity severity, String format, @Nullable Warning warning) {}

  String name();

  Form form();

  default Severity severity() {
    return form().severity;
  }

  default String format() {
    return form().format;
  }

  default @Nullable Warning warning() {
    return form().warning;
  }
}
