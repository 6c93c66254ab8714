package stagcc.front.preprocess;

import java.util.List;
import stagcc.front.preprocess.HeaderSearch.HeaderName;
import stagcc.grammar.PreprocessorLexer;

/** The operand of {@code #include} and its like: a header's name, and the tokens after it. */
record HeaderOperand(HeaderName name, List<PpToken> rest) {

  /** Macros are replaced only if the tokens do not already start with a name (C23 6.10.3). */
  static HeaderOperand read(List<PpToken> tokens, MacroExpander expander, int location) {
    if (!tokens.isEmpty() && tokens.getFirst().hasName()) {
      tokens = expander.expand(tokens);
    }
    String first = tokens.isEmpty() ? "" : tokens.getFirst().getText();
    if (first.length() > 2 && first.startsWith("\"")) {
      return of(first.substring(1, first.length() - 1), true, tokens, 1);
    }
    for (int i = 2; first.equals("<") && i < tokens.size(); i++) {
      if (tokens.get(i).getType() == PreprocessorLexer.Greater) {
        return of(Spellings.join(tokens.subList(1, i)), false, tokens, i + 1);
      }
    }
    throw new BadDirective(PreprocessorMessage.EXPECTED_HEADER_NAME, location);
  }

  private static HeaderOperand of(String spelling, boolean quoted, List<PpToken> tokens, int end) {
    return new HeaderOperand(
        new HeaderName(Spellings.decode(spelling), quoted), tokens.subList(end, tokens.size()));
  }
}
