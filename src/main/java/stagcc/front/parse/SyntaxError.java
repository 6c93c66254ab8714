package stagcc.front.parse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.source.Diagnostics;

/**
 * A syntax error, held back so that it can be reported in order among the semantic ones.
 *
 * @param token the one that did not fit
 * @param opener the bracket that is still open, if that is the trouble
 */
public record SyntaxError(
    SyntaxMessage message,
    int location,
    List<String> arguments,
    PpToken token,
    @Nullable PpToken opener) {
  public void reportTo(Diagnostics diagnostics) {
    if (diagnostics.report(message, location, arguments.toArray()) && opener != null) {
      diagnostics.report(SyntaxMessage.TO_MATCH, opener.location(), opener);
    }
  }
}
