package stagcc.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides which diagnostics are shown, shows them, and counts the errors. Any thread may report.
 */
public final class Diagnostics {
  private final String tool;
  private final SourceMap sources;
  private final PrintStream err;
  private final DiagnosticOptions options;
  private final WarningHistory history;
  private final TextRenderer renderer;
  private final List<Diagnostic> shown = new ArrayList<>();
  private boolean permissive;
  private boolean oldLanguage;
  private int errors;

  /** Diagnostics with default options. Those that are {@code NOWHERE} start with {@code tool}. */
  public Diagnostics(String tool, SourceMap sources, PrintStream err) {
    this(tool, sources, err, new DiagnosticOptions(false));
  }

  /** Diagnostics that obey a command line. The caller must {@link #finish} them. */
  public Diagnostics(String tool, SourceMap sources, PrintStream err, DiagnosticOptions options) {
    this.tool = tool;
    this.sources = sources;
    this.err = err;
    this.options = options;
    history = new WarningHistory(options.warnings);
    renderer = new TextRenderer(tool, sources, options);
  }

  public SourceMap sources() {
    return sources;
  }

  public WarningHistory history() {
    return history;
  }

  /** Says whether {@code -fpermissive} was given, and whether the language is older than C99. */
  public synchronized void setLeniency(boolean permissive, boolean oldLanguage) {
    this.permissive = permissive;
    this.oldLanguage = oldLanguage;
  }

  /** Whether it is worth looking for what a warning warns of. */
  public boolean mayWarn(Warning warning) {
    return history.wasEverEnabled(warning);
  }

  /**
   * Reports a message. A fatal one throws {@link CompilationStopped}. Each {@link Range} among the
   * arguments is underlined.
   *
   * @return whether it was shown, so that notes may follow
   */
  public synchronized boolean report(Message message, int location, Object... arguments) {
    Severity level = level(message, location);
    if (level == null) {
      return false;
    }
    Warning warning = message.warning();
    boolean promoted = level == Severity.ERROR && message.severity() == Severity.WARNING;
    String option =
        warning == null
            ? (promoted ? "-Werror" : "")
            : (promoted ? "-Werror=" : "-W") + warning.option();
    List<Range> ranges =
        Arrays.stream(arguments).filter(Range.class::isInstance).map(Range.class::cast).toList();
    Diagnostic diagnostic =
        new Diagnostic(
            message, level, message.format().formatted(arguments), option, location, ranges);
    shown.add(diagnostic);
    if (!options.sarif) {
      err.writeBytes(renderer.render(diagnostic).getBytes(UTF_8));
    }
    if (level.compareTo(Severity.ERROR) >= 0
        && (++errors == options.errorLimit || level == Severity.FATAL)) {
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

  /** All that has been shown, in order. */
  public synchronized List<Diagnostic> shown() {
    return List.copyOf(shown);
  }

  /** Writes what a structured format has held back. */
  public synchronized void finish() {
    if (options.sarif) {
      err.writeBytes(Sarif.log(tool, sources, shown).getBytes(UTF_8));
    }
  }

  private @Nullable Severity level(Message message, int location) {
    Severity severity = message.severity();
    if (severity == Severity.NOTE || severity.compareTo(Severity.ERROR) >= 0) {
      return severity;
    }
    Warning warning = message.warning();
    boolean violation = severity == Severity.PERMISSIVE_ERROR && !oldLanguage;
    boolean byDefault = violation || warning == null || warning.group() == Warning.Group.DEFAULT;
    if (warning != null && !history.wasEverEnabled(warning, byDefault)) {
      return null;
    }
    boolean quietHere =
        warning != Warning.CPP
            && !options.warnings.coversSystemHeaders()
            && sources.isSystem(location);
    if (quietHere && !violation) {
      return null;
    }
    WarningOptions here = history.at(location);
    if (warning != null && !here.isEnabled(warning, byDefault)) {
      return null;
    }
    Boolean chosen = here.isError(warning);
    if (chosen == null
        && ((violation && !permissive)
            || (severity != Severity.WARNING && here.makesPedanticErrors()))) {
      return Severity.ERROR;
    }
    if (quietHere || here.isSilent()) {
      return null;
    }
    return (chosen == null ? here.makesAllErrors() : chosen) ? Severity.ERROR : Severity.WARNING;
  }
}
