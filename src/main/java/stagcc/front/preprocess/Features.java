package stagcc.front.preprocess;

import stagcc.source.Diagnostics;

/** What {@code #if} needs that only semantic analysis knows. */
public interface Features {
  boolean hasBuiltin(String name);

  /** For {@code __has_attribute}; the name is as written, perhaps with underscores around it. */
  boolean hasAttribute(String name);

  /** For {@code __has_c_attribute}, given {@code name} or {@code gnu::name}: a date, 1 or 0. */
  int standardAttributeVersion(String name);

  /** The value of a character constant. */
  long characterValue(PpToken constant, Diagnostics diagnostics);
}
