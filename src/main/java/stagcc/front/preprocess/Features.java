package stagcc.front.preprocess;

/** The answers to the {@code __has_*} probes, which only semantic analysis knows. */
public interface Features {
  boolean hasBuiltin(String name);

  /** For {@code __has_attribute}; the name is as written, perhaps with underscores around it. */
  boolean hasAttribute(String name);

  /** For {@code __has_c_attribute}, given {@code name} or {@code gnu::name}: a date, 1 or 0. */
  int standardAttributeVersion(String name);
}
