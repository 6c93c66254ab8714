package stagcc.front.preprocess;

/** Abandons the rest of a directive, or of a built-in macro's operand, because of an error. */
final class BadDirective extends RuntimeException {
  private final PreprocessorMessage message;
  private final int location;
  private final Object[] arguments;

  BadDirective(PreprocessorMessage message, int location, Object... arguments) {
    super(null, null, false, false);
    this.message = message;
    this.location = location;
    this.arguments = arguments;
  }

  void reportTo(Reporter reporter) {
    reporter.report(message, location, arguments);
  }
}
