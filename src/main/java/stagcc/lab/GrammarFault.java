package stagcc.lab;

import org.jspecify.annotations.Nullable;
import stagcc.lab.GrammarFile.Spot;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.Message;

/** A mistake in a grammar; or a conflict between two extensions, which has a second place. */
final class GrammarFault extends RuntimeException {
  private final transient Spot spot;
  private final transient @Nullable Spot rival;

  GrammarFault(Spot spot, String text) {
    this(spot, null, text);
  }

  GrammarFault(Spot spot, @Nullable Spot rival, String text) {
    super(text, null, false, false);
    this.spot = spot;
    this.rival = rival;
  }

  CompilationStopped reportTo(Diagnostics diagnostics) {
    Message message = rival == null ? LabMessage.BAD_GRAMMAR : LabMessage.CONFLICT;
    diagnostics.report(message, spot.location(diagnostics.sources()), String.valueOf(getMessage()));
    if (rival != null) {
      diagnostics.report(
          LabMessage.CONFLICT_PLACE, rival.location(diagnostics.sources()), "the other is here");
    }
    return new CompilationStopped();
  }
}
