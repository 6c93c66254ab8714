package stagcc.front.preprocess;

import org.jspecify.annotations.Nullable;

/**
 * An identifier, interned for one translation unit. What the name means just now hangs on it, so
 * that neither the preprocessor nor the parser looks anything up.
 */
public final class Name {
  private final String text;
  private final int id;

  /** The parser's token type for this word, or 0 if it is no keyword. */
  public int keyword;

  @Nullable Macro macro;

  Name(String text, int id) {
    this.text = text;
    this.id = id;
  }

  public String text() {
    return text;
  }

  /** A dense number, for tables that are indexed by name. */
  public int id() {
    return id;
  }

  @Override
  public String toString() {
    return text;
  }
}
