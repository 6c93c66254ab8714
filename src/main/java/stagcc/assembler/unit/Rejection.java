package stagcc.assembler.unit;

import stagcc.source.Diagnostics;

/** Gives up on one statement. Whoever knows the statement's location reports it and goes on. */
public final class Rejection extends RuntimeException {
  private final AssemblerMessage message;
  private final transient Object[] arguments;

  Rejection(AssemblerMessage message, Object[] arguments) {
    super(message.name(), null, false, false);
    this.message = message;
    this.arguments = arguments;
  }

  public void report(Diagnostics diagnostics, int location) {
    diagnostics.report(message, location, arguments);
  }
}
