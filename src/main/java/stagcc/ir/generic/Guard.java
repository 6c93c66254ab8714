package stagcc.ir.generic;

import org.jspecify.annotations.Nullable;

/**
 * A variable whose scope cannot simply be left: it has a cleanup to run, or it is an array of
 * variable length whose stack space must be freed, or both. The guards in force form a chain. The
 * end of a block, a jump and a return each undo the guards that are not in force where they lead,
 * innermost first. No jump enters the scope of an array; one may enter the scope of a cleanup.
 */
public final class Guard {
  private final Variable variable;
  private final @Nullable Expr cleanup;
  private final @Nullable Guard outer;

  public Guard(Variable variable, @Nullable Expr cleanup, @Nullable Guard outer) {
    this.variable = variable;
    this.cleanup = cleanup;
    this.outer = outer;
  }

  public Variable variable() {
    return variable;
  }

  /** The call to evaluate on each way out. */
  public @Nullable Expr cleanup() {
    return cleanup;
  }

  public @Nullable Guard outer() {
    return outer;
  }

  /** Whether this guard is in the chain that starts at {@code innermost}. */
  public boolean isInForceAt(@Nullable Guard innermost) {
    Guard guard = innermost;
    while (guard != null && guard != this) {
      guard = guard.outer;
    }
    return guard == this;
  }
}
