package stagcc.source;

import java.io.PrintStream;

/** Reports diagnostics and counts the errors. Any thread may report. */
public final class Diagnostics {
  private final String tool;
  private final SourceMap sources;
  private final PrintStream err;
  private int errors;

  /** Diagnostics with default options. Those that are {@code NOWHERE} start with {@code tool}. */
  public Diagnostics(String tool, SourceMap sources, PrintStream err) {
    this.tool = tool;
    this.sources = sources;
    this.err = err;
  }

  public SourceMap sources() {
    return sources;
  }

  /**
   * Reports a message. A fatal one throws {@link CompilationStopped}.
   *
   * @return whether it was shown, so that notes may follow
   */
  public synchronized boolean report(Message message, int location, Object... arguments) {
    Warning warning = message.warning();
    if (warning != null && warning.group() != Warning.Group.DEFAULT) {
      return false;
    }
    boolean error = message.severity().compareTo(Severity.PERMISSIVE_ERROR) >= 0;
    String label = error ? "error" : message.severity() == Severity.NOTE ? "note" : "warning";
    Object place = location == SourceMap.NOWHERE ? tool : sources.position(location);
    err.println(place + ": " + label + ": " + message.format().formatted(arguments));
    errors += error ? 1 : 0;
    if (message.severity() == Severity.FATAL) {
      throw new CompilationStopped();
    }
    return true;
  }

  /** Reports an error, and returns the exception with which the caller gives up. */
  public CompilationStopped stop(Message message, int location, Object... arguments) {
    report(message, location, arguments);
    return new CompilationStopped();
  }

  public synchronized boolean hasErrors() {
    return errors > 0;
  }
}
