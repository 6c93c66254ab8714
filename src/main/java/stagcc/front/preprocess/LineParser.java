package stagcc.front.preprocess;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import stagcc.grammar.PreprocessorLexer;
import stagcc.grammar.PreprocessorParser;
import stagcc.grammar.PreprocessorParser.DefinitionContext;
import stagcc.grammar.PreprocessorParser.DirectiveContext;

/** Runs a rule of {@code PreprocessorParser.g4} on the tokens of one line. */
final class LineParser {
  /** How deep rules may nest. A parenthesis costs four levels. */
  private static final int MAXIMUM_DEPTH = 200_000;

  private static final class Bounded extends PreprocessorParser {
    private int depth;

    Bounded() {
      super(null);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
      if (depth == MAXIMUM_DEPTH) {
        throw new BadDirective(
            PreprocessorMessage.NESTED_TOO_DEEP, getCurrentToken().getStartIndex());
      }
      depth++;
      super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
      depth--;
      super.exitRule();
    }
  }

  private final PreprocessorParser parser = new Bounded();
  private final boolean assembly;

  LineParser(boolean assembly) {
    this.assembly = assembly;
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
  }

  /**
   * Parses tokens that end at the location {@code end}.
   *
   * @param complaint the error for a token that does not fit; it is given that token's description
   */
  <T> T parse(
      List<PpToken> tokens,
      int end,
      Function<PreprocessorParser, T> rule,
      PreprocessorMessage complaint) {
    List<PpToken> line = new ArrayList<>(tokens);
    line.add(new PpToken(Token.EOF, end, "", null));
    parser.setTokenStream(new BufferedTokenStream(new ListTokenSource(line)));
    try {
      return rule.apply(parser);
    } catch (ParseCancellationException e) {
      PpToken found = (PpToken) parser.getCurrentToken();
      String description =
          found.getType() == Token.EOF
              ? "end of line"
              : "'" + Spellings.decode(found.spelling()) + "'";
      throw new BadDirective(complaint, found.location, description);
    }
  }

  /** Parses a file's directive, unless some job already has. */
  Directive directive(Inclusion source, int number) {
    Directive directive = source.file.parsed[number];
    if (directive == null) {
      directive = parseDirective(source, number);
      source.file.parsed[number] = directive;
    }
    return directive;
  }

  private Directive parseDirective(Inclusion source, int number) {
    int start = source.file.directives[number] + 1;
    int end = source.file.endOfDirective(start);
    int keyword = source.file.keywords[number];
    List<PpToken> line = source.tokens(start, end);
    line.getFirst().setType(keyword);

    PreprocessorMessage complaint = PreprocessorMessage.EXPECTED_MACRO_NAME;
    if (keyword == PreprocessorParser.Define || keyword == PreprocessorParser.Undef) {
      if (line.size() > 1 && line.get(1).isWord("defined")) {
        throw new BadDirective(complaint, line.get(1).location);
      }
    }
    if (keyword == PreprocessorParser.Define && opensParameters(line)) {
      line.get(2).setType(PreprocessorParser.OpenParameters);
      complaint = PreprocessorMessage.INVALID_MACRO_PARAMETERS;
    }
    DirectiveContext tree =
        parse(line, source.location(end), PreprocessorParser::directive, complaint);
    int rest = start + parser.getTokenStream().index();
    return new Directive(
        rest,
        end,
        tree instanceof DefinitionContext definition
            ? new DefinitionReader(source, assembly).read(definition.parameters(), rest, end)
            : null);
  }

  private static boolean opensParameters(List<PpToken> line) {
    return line.size() > 2
        && line.get(1).hasName()
        && line.get(2).getType() == PreprocessorLexer.LeftParen
        && !line.get(2).hasSpaceBefore();
  }
}
