package stagcc.driver.options;

import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;

/** Ends a run that cannot be carried out as it was asked for. */
public final class UsageError extends RuntimeException {
  private final UsageMessage message;
  private final Object[] arguments;

  public UsageError(UsageMessage message, Object... arguments) {
    super(null, null, false, false);
    this.message = message;
    this.arguments = arguments;
  }

  public void reportTo(Diagnostics diagnostics) {
    diagnostics.report(message, SourceMap.NOWHERE, arguments);
  }
}
