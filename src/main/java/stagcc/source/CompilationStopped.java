package stagcc.source;

/** Unwinds a job after an error that has already been reported. */
public final class CompilationStopped extends RuntimeException {
  public CompilationStopped() {
    super(null, null, false, false);
  }
}
