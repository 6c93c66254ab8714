package stagcc.source;

/** How bad a diagnostic is. */
public enum Severity {
  NOTE,
  WARNING,
  /** A warning that {@code -pedantic-errors} makes an error. */
  PEDANTIC,
  /** An error from C99 on, which {@code -fpermissive} or {@code -Wno-error=} makes a warning. */
  PERMISSIVE_ERROR,
  ERROR,
  /** An error after which nothing more can be done. */
  FATAL
}
