package stagcc.source;

import org.jspecify.annotations.Nullable;

/** A kind of diagnostic. Each stage lists its own in an enum that implements this. */
public interface Message {
  String name();

  Severity severity();

  /** The text, with {@code %s} for each argument. */
  String format();

  /** The {@code -W} option that controls it, if one does. */
  default @Nullable Warning warning() {
    return null;
  }
}
