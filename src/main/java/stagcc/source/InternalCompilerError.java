package stagcc.source;

/** A fault of ours, with the pass and the function that it happened in. */
public final class InternalCompilerError extends RuntimeException {
  private InternalCompilerError(String pass, String function, RuntimeException cause) {
    super("in pass '" + pass + "', function '" + function + "': " + cause, cause);
  }

  /** What to throw when {@code failure} escapes from a pass. */
  public static RuntimeException during(String pass, String function, RuntimeException failure) {
    return failure instanceof CompilationStopped || failure instanceof InternalCompilerError
        ? failure
        : new InternalCompilerError(pass, function, failure);
  }
}
