package stagcc.views;

import java.util.List;
import org.antlr.v4.runtime.Token;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Spellings;
import stagcc.front.preprocess.Tokens;
import stagcc.grammar.PreprocessorLexer;
import stagcc.source.SourceMap;

/** {@code -fdump-tokens}, and clang's {@code -dump-tokens}: the tokens that the parser is given. */
public final class TokenDump implements View {
  /** clang's names for the punctuators, in the order of {@code PreprocessorLexer.g4}. */
  private static final List<String> CLANG_PUNCTUATORS =
      List.of(
          """
          l_square r_square l_paren r_paren l_brace r_brace period arrow plusplus minusminus amp star plus
          minus tilde exclaim slash percent lessless greatergreater less greater lessequal greaterequal
          equalequal exclaimequal caret pipe ampamp pipepipe question colon semi ellipsis equal starequal
          slashequal percentequal plusequal minusequal lesslessequal greatergreaterequal ampequal caretequal
          pipeequal comma hash hashhash\
          """
              .split("\\s+", -1));

  private final SourceMap sources;
  private final boolean asClang;
  private final StringBuilder text = new StringBuilder();
  private boolean ended;

  /** Ours goes to standard output without system headers; clang's to standard error with them. */
  public TokenDump(SourceMap sources, boolean asClang) {
    this.sources = sources;
    this.asClang = asClang;
  }

  @Override
  public Tokens tokens(Tokens tokens) {
    return tokens.watched(
        token -> {
          if (asClang && !ended) {
            addAsClang(token);
          } else if (token.getType() != Token.EOF
              && !sources.isSystem(sources.inFile(token.location()))) {
            String macro =
                SourceMap.isFromMacro(token.location())
                    ? "  (from " + sources.macroName(token.location()) + ")"
                    : "";
            text.append(
                "%-20s %-18s %s%s\n"
                    .formatted(
                        sources.position(token.location()),
                        kind(token),
                        Spellings.decode(token.spelling()),
                        macro));
          }
          ended |= token.getType() == Token.EOF;
        });
  }

  private static String kind(PpToken token) {
    return token.hasName() && token.name().keyword != 0
        ? "Keyword"
        : PreprocessorLexer.VOCABULARY.getSymbolicName(token.getType());
  }

  private void addAsClang(PpToken token) {
    int location = token.location();
    text.append(clangKind(token))
        .append(" '")
        .append(Spellings.decode(token.spelling()))
        .append("'\t");
    text.append(token.startsLine() ? " [StartOfLine]" : "")
        .append(token.hasSpaceBefore() ? " [LeadingSpace]" : "");
    text.append("\tLoc=<").append(sources.position(location));
    if (SourceMap.isFromMacro(location)) {
      text.append(" <Spelling=").append(sources.position(sources.spelling(location))).append('>');
    }
    text.append(">\n");
  }

  private static String clangKind(PpToken token) {
    String spelling = token.getText();
    String encoding =
        spelling.startsWith("L")
            ? "wide_"
            : spelling.startsWith("u8")
                ? "utf8_"
                : spelling.startsWith("u") ? "utf16_" : spelling.startsWith("U") ? "utf32_" : "";
    return switch (token.getType()) {
      case Token.EOF -> "eof";
      case PreprocessorLexer.Identifier -> token.name().keyword != 0 ? spelling : "identifier";
      case PreprocessorLexer.Number -> "numeric_constant";
      case PreprocessorLexer.StringLiteral -> encoding + "string_literal";
      case PreprocessorLexer.CharacterConstant -> encoding + "char_constant";
      default ->
          token.getType() <= CLANG_PUNCTUATORS.size()
              ? CLANG_PUNCTUATORS.get(token.getType() - 1)
              : "unknown";
    };
  }

  @Override
  public void write(Sink sink) {
    sink.add(asClang ? STANDARD_ERROR : STANDARD_OUTPUT, text.toString());
  }
}
