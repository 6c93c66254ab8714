package stagcc.front.preprocess;

import stagcc.grammar.PreprocessorLexer;

/** How tightly each binary operator binds (C23 6.5.5 to 6.5.14). All group to the left. */
public final class Precedence {
  private Precedence() {}

  /** Higher is tighter; 0 for a token that is no binary operator. */
  public static int of(int tokenType) {
    return switch (tokenType) {
      case PreprocessorLexer.Star, PreprocessorLexer.Slash, PreprocessorLexer.Percent -> 10;
      case PreprocessorLexer.Plus, PreprocessorLexer.Minus -> 9;
      case PreprocessorLexer.ShiftLeft, PreprocessorLexer.ShiftRight -> 8;
      case PreprocessorLexer.Less,
          PreprocessorLexer.Greater,
          PreprocessorLexer.LessEqual,
          PreprocessorLexer.GreaterEqual ->
          7;
      case PreprocessorLexer.Equal, PreprocessorLexer.NotEqual -> 6;
      case PreprocessorLexer.Ampersand -> 5;
      case PreprocessorLexer.Caret -> 4;
      case PreprocessorLexer.Bar -> 3;
      case PreprocessorLexer.AndAnd -> 2;
      case PreprocessorLexer.OrOr -> 1;
      default -> 0;
    };
  }
}
