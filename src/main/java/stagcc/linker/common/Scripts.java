package stagcc.linker.common;

import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import stagcc.object.DamagedFileException;

/** Runs the parser of a linker's text input. */
public final class Scripts {
  private Scripts() {}

  /** Parses with a start rule; throws {@link DamagedFileException} at the first error. */
  public static <P extends Parser, T> T parse(P parser, Function<P, T> rule, String kind) {
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    try {
      return rule.apply(parser);
    } catch (ParseCancellationException failure) {
      Token token =
          failure.getCause() instanceof RecognitionException cause
              ? cause.getOffendingToken()
              : parser.getCurrentToken();
      throw new DamagedFileException(
          "as a " + kind + ", it has a syntax error on line " + token.getLine());
    }
  }
}
