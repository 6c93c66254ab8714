package stagcc.front.parse;

import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;

/**
 * Within {@code [[ ]]}, an attribute may be named by a keyword, and take any balanced tokens (C23
 * 6.7.13.2). Only our own have arguments that mean something, so the others lose theirs here.
 */
final class ForeignAttributes {
  private static final Pattern OURS =
      Pattern.compile("_*(gnu_*::.*|deprecated|nodiscard|fallthrough|maybe_unused|[Nn]oreturn)_*");

  private ForeignAttributes() {}

  /** Edits the attribute list whose first token has this index. */
  static void simplify(ParserTokens tokens, int start) {
    String name = "";
    for (int at = start; ; at++) {
      PpToken token = tokens.get(at);
      if (token.hasName() || token.getType() == CParser.Colon) {
        name += token.getText();
        token.setType(token.hasName() ? CParser.Identifier : CParser.Colon);
      } else if (token.getType() == CParser.Comma) {
        name = "";
      } else if (token.getType() == CParser.LeftParen) {
        int close = closing(tokens, at);
        if (close < 0) {
          return;
        }
        if (OURS.matcher(name).matches()) {
          at = close;
        } else {
          tokens.buffer().subList(at + 1, close).clear();
          at++;
        }
      } else {
        return;
      }
    }
  }

  private static int closing(ParserTokens tokens, int open) {
    for (int at = open, depth = 0; tokens.get(at).getType() != Token.EOF; at++) {
      int type = tokens.get(at).getType();
      depth += type == CParser.LeftParen ? 1 : type == CParser.RightParen ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    return -1;
  }
}
