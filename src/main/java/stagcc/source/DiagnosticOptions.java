package stagcc.source;

/** What the command line says about diagnostics. The driver offers it each option as written. */
public final class DiagnosticOptions {
  final WarningOptions warnings = new WarningOptions();
  boolean color;
  boolean showSource = true;
  boolean showOption = true;
  boolean sarif;

  /** Compilation stops after this many errors; 0 for no limit. */
  int errorLimit;

  private final boolean colorTerminal;

  public DiagnosticOptions(boolean colorTerminal) {
    this.colorTerminal = colorTerminal;
    color = colorTerminal;
  }

  /** Obeys an option, and returns false if it is not one about diagnostics. */
  public boolean accept(String option) {
    switch (option) {
      case "-fdiagnostics-color", "-fdiagnostics-color=always", "-fcolor-diagnostics" ->
          color = true;
      case "-fno-diagnostics-color", "-fdiagnostics-color=never", "-fno-color-diagnostics" ->
          color = false;
      case "-fdiagnostics-color=auto" -> color = colorTerminal;
      case "-fdiagnostics-show-caret", "-fcaret-diagnostics" -> showSource = true;
      case "-fno-diagnostics-show-caret", "-fno-caret-diagnostics" -> showSource = false;
      case "-fdiagnostics-show-option" -> showOption = true;
      case "-fno-diagnostics-show-option" -> showOption = false;
      case "-fdiagnostics-plain-output" -> {
        color = false;
        showSource = false;
      }
      case "-fdiagnostics-format=text" -> sarif = false;
      case "-fdiagnostics-format=sarif", "-fdiagnostics-format=sarif-stderr" -> sarif = true;
      case "-Wfatal-errors" -> errorLimit = 1;
      default -> {
        if (!option.startsWith("-f")) {
          return warnings.accept(option);
        }
        if (!option.matches("-f(max-errors|error-limit)=\\d{1,9}")) {
          return false;
        }
        errorLimit = Integer.parseInt(option.substring(option.indexOf('=') + 1));
      }
    }
    return true;
  }
}
