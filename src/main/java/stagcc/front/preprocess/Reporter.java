package stagcc.front.preprocess;

import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.source.Warning;

/**
 * The preprocessor's way to the diagnostics. If it runs ahead of the parser, it first waits for it.
 */
final class Reporter {
  private final Diagnostics diagnostics;
  private Runnable catchUp = () -> {};

  Reporter(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  void beforeEachReport(Runnable waitForParser) {
    catchUp = waitForParser;
  }

  SourceMap sources() {
    return diagnostics.sources();
  }

  /** The diagnostics, once all that comes earlier in the source has been reported. */
  Diagnostics inTurn() {
    catchUp.run();
    return diagnostics;
  }

  boolean report(PreprocessorMessage message, int location, Object... arguments) {
    // This one comes up all the time, and is seldom wanted.
    boolean silent =
        message == PreprocessorMessage.UNDEFINED_IN_CONDITION
            && !diagnostics.mayWarn(Warning.UNDEF);
    return !silent && inTurn().report(message, location, arguments);
  }

  CompilationStopped stop(PreprocessorMessage message, int location, Object... arguments) {
    return inTurn().stop(message, location, arguments);
  }
}
