package stagcc.front.parse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.ExternalDeclarationContext;

/**
 * Parses one external declaration at a time. The parser itself gives up at the first error. We then
 * describe the error, repair the tokens, and parse the declaration again; so whoever gets a tree
 * gets a well-formed one, and a correct program pays nothing for recovery.
 *
 * <p>The repairs, in order of preference: take an identifier for a type name (semantic analysis
 * will say that it is none); insert a closing token; drop the statement, member or declaration.
 */
public final class DeclarationParser<T extends ParserRuleContext> {
  /** After so many errors in one declaration the rest of it is skipped. */
  private static final int MOST_REPAIRS = 20;

  private final ParserTokens tokens;
  private final TypedefTracker tracker;
  private final Supplier<T> rule;
  private final SyntaxErrors describer;
  private final Deque<SyntaxError> errors = new ArrayDeque<>();
  private final Set<Name> droppedNames = new HashSet<>();
  private @Nullable T tree;
  private boolean repaired;

  /** Parses with {@code rule} of any parser that reads {@code tokens} and tells {@code tracker}. */
  public DeclarationParser(
      Parser parser, Supplier<T> rule, ParserTokens tokens, TypedefTracker tracker) {
    this.tokens = tokens;
    this.tracker = tracker;
    this.rule = rule;
    describer = new SyntaxErrors(tokens, parser.getRuleNames(), parser.getVocabulary());
    parser.removeErrorListeners();
    parser.setErrorHandler(new GiveUp());
  }

  /** Parses with the built-in grammar. */
  public static DeclarationParser<ExternalDeclarationContext> stock(ParserTokens tokens) {
    StockParser parser = new StockParser(tokens);
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    return new DeclarationParser<>(parser, parser::externalDeclaration, tokens, parser.tracker);
  }

  /** The errors that nobody has taken yet, in order. */
  public Deque<SyntaxError> errors() {
    return errors;
  }

  /** The identifiers among the dropped tokens. They may have been declared there. */
  public Set<Name> droppedNames() {
    return droppedNames;
  }

  /** Whether the last tree is not what the user wrote. */
  public boolean wasRepaired() {
    return repaired;
  }

  /** The next declaration, or null at the end of the input. */
  public @Nullable T next() {
    tokens.startDeclaration();
    repaired = false;
    int repairs = 0;
    while (tokens.LA(1) != Token.EOF) {
      SyntaxFault fault = attempt();
      if (fault == null) {
        return tree;
      }
      if (describer.lacksLastSemicolon(fault) && insertCloser(fault)) {
        errors.add(
            new SyntaxError(
                SyntaxMessage.LAST_SEMICOLON,
                tokens.get(fault.index).location(),
                List.of(),
                tokens.get(fault.index),
                null));
        tokens.restart();
        continue;
      }
      repaired = true;
      if (fault.expected.isNil() || !assumeType(fault)) {
        SyntaxError error = describer.describe(fault);
        if (errors.isEmpty() || errors.getLast().token() != error.token()) {
          errors.add(error);
        }
        if (fault.expected.isNil() || ++repairs > MOST_REPAIRS) {
          drop(0, fault);
          repairs = 0;
        } else if (!insertCloser(fault)) {
          drop(describer.startOfItem(fault), fault);
        }
      }
      tokens.restart();
    }
    return null;
  }

  /** Parses the current declaration again from its start, with no recovery; null if it is wrong. */
  public @Nullable T tryAgain() {
    tokens.restart();
    return attempt() == null ? tree : null;
  }

  private @Nullable SyntaxFault attempt() {
    tracker.reset();
    try {
      tree = rule.get();
      return null;
    } catch (SyntaxFault fault) {
      return fault;
    }
  }

  /** Whether the declaration, as it now stands, can be parsed beyond this token. */
  private boolean getsPast(int index) {
    tokens.restart();
    SyntaxFault fault = attempt();
    return fault == null || fault.index > index;
  }

  private boolean assumeType(SyntaxFault fault) {
    int before = fault.index - 1;
    while (before > 0 && tokens.get(before).getType() == CParser.Star) {
      before--;
    }
    for (int index : new int[] {before, fault.index}) {
      PpToken candidate = tokens.get(Math.max(0, index));
      boolean plausible =
          candidate.getType() == CParser.Identifier && !tokens.get(index + 1).startsLine();
      if (plausible && tokens.assumedTypes().add(candidate)) {
        if (getsPast(fault.index + 1)) {
          return true;
        }
        tokens.assumedTypes().remove(candidate);
      }
    }
    return false;
  }

  private boolean insertCloser(SyntaxFault fault) {
    PpToken offender = tokens.get(fault.index);
    int closer = describer.missingCloser(fault);
    if (closer == Token.INVALID_TYPE || closingOnLine(closer, fault.index) >= 0) {
      return false;
    }
    // In the middle of a line, a guess is believed only if it makes sense of the rest of the
    // clause.
    int reach =
        offender.getType() == Token.EOF
            ? fault.index
            : offender.startsLine() ? fault.index + 1 : endOfClause(fault.index) + 1;
    tokens
        .buffer()
        .add(
            fault.index, new PpToken(closer, offender.location(), Keywords.spelling(closer), null));
    boolean atTop = closer == CParser.Semicolon && describer.startOfItem(fault) == 0;
    boolean plausible = !atTop || offender.startsLine() || offender.getType() == Token.EOF;
    if (plausible && getsPast(reach)) {
      return true;
    }
    tokens.buffer().remove(fault.index);
    return false;
  }

  /** The first semicolon or brace from here on, or the last token of the line. */
  private int endOfClause(int index) {
    int type = tokens.get(index).getType();
    while (type != CParser.Semicolon
        && type != CParser.LeftBrace
        && type != CParser.RightBrace
        && !endsLine(index)) {
      type = tokens.get(++index).getType();
    }
    return index;
  }

  /** Where the rest of the line has a bracket that closes an earlier one; -1 if nowhere. */
  private int closingOnLine(int closer, int index) {
    for (int depth = 1; ; index++) {
      int type = tokens.get(index).getType();
      depth += type == SyntaxErrors.opener(closer) ? 1 : type == closer ? -1 : 0;
      if (depth == 0 || endsLine(index)) {
        return depth == 0 && closer != CParser.Semicolon ? index : -1;
      }
    }
  }

  private boolean endsLine(int index) {
    PpToken next = tokens.get(index + 1);
    return next.startsLine() || next.getType() == Token.EOF;
  }

  private void drop(int start, SyntaxFault fault) {
    int closer = describer.missingCloser(fault);
    int end =
        endOfItem(
            start,
            Math.max(
                fault.index,
                closer == Token.INVALID_TYPE ? 0 : closingOnLine(closer, fault.index)));
    if (end == start && tokens.get(start).getType() == Token.EOF) {
      start = 0;
    } else if (end == start) {
      end++;
    }
    List<PpToken> dropped = tokens.buffer().subList(start, end);
    dropped.stream().filter(PpToken::hasName).map(PpToken::name).forEach(droppedNames::add);
    dropped.clear();
  }

  /** Where the statement or declaration that starts here ends, judging by its punctuation alone. */
  private int endOfItem(int start, int faultIndex) {
    if (tokens.get(start).getType() == CParser.Else) {
      return start + 1;
    }
    int braces = 0;
    int parentheses = 0;
    boolean inBody = false;
    for (int index = start; ; index++) {
      int type = tokens.get(index).getType();
      boolean ends = false;
      switch (type) {
        case Token.EOF -> {
          return index;
        }
        case CParser.LeftParen -> parentheses++;
        case CParser.RightParen -> parentheses--;
        case CParser.LeftBrace -> {
          int previous = index == start ? CParser.Else : tokens.get(index - 1).getType();
          inBody =
              braces++ > 0
                  ? inBody
                  : previous == CParser.RightParen
                      || previous == CParser.Else
                      || previous == CParser.Semicolon;
        }
        case CParser.RightBrace -> {
          if (--braces < 0) {
            return index;
          }
          ends = inBody;
        }
        case CParser.Semicolon ->
            ends = parentheses <= 0 || tokens.get(start).getType() != CParser.For;
        default -> {}
      }
      if (ends
          && braces == 0
          && index >= faultIndex
          && tokens.get(index + 1).getType() != CParser.Else) {
        return index + 1;
      }
    }
  }

  /** Turns ANTLR's first complaint into a {@link SyntaxFault}. */
  private final class GiveUp extends DefaultErrorStrategy {
    @Override
    public void sync(Parser parser) {}

    @Override
    public void reportMatch(Parser parser) {}

    @Override
    public void reportError(Parser parser, RecognitionException cause) {
      int index = tokens.buffer().lastIndexOf(cause.getOffendingToken());
      throw fault(parser, Math.max(index, tokens.index()));
    }

    @Override
    public Token recoverInline(Parser parser) {
      throw fault(parser, tokens.index());
    }

    private SyntaxFault fault(Parser parser, int index) {
      tracker.stop();
      return new SyntaxFault(parser.getContext(), index, parser.getExpectedTokens());
    }
  }
}
