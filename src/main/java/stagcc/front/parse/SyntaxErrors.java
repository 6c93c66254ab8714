package stagcc.front.parse;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.Vocabulary;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Spellings;
import stagcc.grammar.CParser;
import stagcc.source.SourceMap;

/** Puts a parser's failure into the words of C. */
final class SyntaxErrors {
  private static final Set<String> LISTS = Set.of("bracedInitializer", "enumerators");

  private final ParserTokens tokens;
  private final String[] ruleNames;
  private final Vocabulary vocabulary;

  SyntaxErrors(ParserTokens tokens, String[] ruleNames, Vocabulary vocabulary) {
    this.tokens = tokens;
    this.ruleNames = ruleNames;
    this.vocabulary = vocabulary;
  }

  SyntaxError describe(SyntaxFault fault) {
    PpToken token = tokens.get(fault.index);
    if (fault.expected.isNil()) {
      return error(SyntaxMessage.NESTED_TOO_DEEP, token);
    }
    if (token.getType() == CParser.Else && rule(fault).equals("compoundStatement")) {
      return error(SyntaxMessage.ELSE_WITHOUT_IF, token);
    }
    int closer = missingCloser(fault);
    if (closer == CParser.Semicolon) {
      return new SyntaxError(
          SyntaxMessage.EXPECTED_SEMICOLON,
          endOfPrevious(fault),
          List.of(semicolonPlace(fault)),
          token,
          null);
    }
    String found =
        token.getType() == Token.EOF
            ? "at end of input"
            : "before '" + Spellings.decode(token.spelling()) + "'";
    if (closer != Token.INVALID_TYPE) {
      int location = token.startsLine() ? endOfPrevious(fault) : token.location();
      return new SyntaxError(
          SyntaxMessage.EXPECTED,
          location,
          List.of(
              (closer == CParser.RightBrace && LISTS.contains(rule(fault)) ? "',' or " : "")
                  + vocabulary.getDisplayName(closer),
              found),
          token,
          opener(closer, fault.index));
    }
    return error(SyntaxMessage.EXPECTED, token, wanted(fault), found);
  }

  /** Whether only the semicolon before a struct's closing brace is missing, which gcc tolerates. */
  boolean lacksLastSemicolon(SyntaxFault fault) {
    return rule(fault).equals("memberDeclaration")
        && tokens.get(fault.index).getType() == CParser.RightBrace
        && missingCloser(fault) == CParser.Semicolon;
  }

  /** The closing token that is most likely missing, or {@code INVALID_TYPE}. */
  int missingCloser(SyntaxFault fault) {
    IntervalSet expected = fault.expected;
    int type = tokens.get(fault.index).getType();
    boolean inList = rule(fault).equals("compoundStatement") || rule(fault).equals("members");
    if (expected.contains(CParser.RightBrace) && (type == Token.EOF || !inList)) {
      return CParser.RightBrace;
    }
    if (expected.contains(CParser.Number)
        || expected.contains(CParser.Identifier)
        || rule(fault).equals("memberDeclaration") && expected.size() > 1) {
      return rule(fault).equals("declaration") && tokens.get(fault.index).startsLine()
          ? CParser.Semicolon
          : Token.INVALID_TYPE;
    }
    if (lacksExpression(fault)
        || (type == CParser.Comma
            && tokens.get(Math.max(0, fault.index - 1)).getType() == CParser.LeftParen)) {
      return Token.INVALID_TYPE;
    }
    for (int closer : new int[] {CParser.Semicolon, CParser.RightParen, CParser.RightBracket}) {
      if (expected.contains(closer)) {
        return closer;
      }
    }
    return Token.INVALID_TYPE;
  }

  /**
   * Whether the parser took an expression for left out, where the line goes on with something else.
   */
  private boolean lacksExpression(SyntaxFault fault) {
    PpToken offender = tokens.get(fault.index);
    int previous = tokens.get(Math.max(0, fault.index - 1)).getType();
    boolean opens =
        previous == CParser.Return
            || previous == CParser.LeftBracket
            || (previous == CParser.LeftParen && rule(fault).equals("postfixOperator"));
    return opens
        && !offender.startsLine()
        && offender.getType() != CParser.Semicolon
        && offender.getType() != CParser.RightBrace
        && offender.getType() != Token.EOF;
  }

  /** The index at which the statement, member or declaration around a fault starts. */
  int startOfItem(SyntaxFault fault) {
    if (rule(fault).equals("compoundStatement") || rule(fault).equals("members")) {
      return fault.context.start == tokens.get(fault.index)
          ? startOfItem(fault.context)
          : fault.index;
    }
    return startOfItem(fault.context);
  }

  private int startOfItem(ParserRuleContext context) {
    for (; context != null; context = context.getParent()) {
      String rule = ruleNames[context.getRuleIndex()];
      if (rule.equals("blockItem") || rule.equals("memberDeclaration")) {
        return Math.max(0, tokens.buffer().lastIndexOf(context.start));
      }
    }
    return 0;
  }

  private String wanted(SyntaxFault fault) {
    IntervalSet expected = fault.expected;
    if (expected.contains(CParser.Return)
        || (rule(fault).equals("compoundStatement") && expected.contains(CParser.RightBrace))) {
      return "a statement";
    } else if (expected.contains(CParser.Number) || lacksExpression(fault)) {
      return "an expression";
    } else if (rule(fault).equals("members") || expected.contains(CParser.StaticAssert)) {
      return "a declaration";
    } else if (expected.contains(CParser.Int)) {
      return "a type";
    } else if (expected.contains(CParser.Identifier)) {
      return "an identifier";
    } else if (expected.contains(CParser.StringLiteral)) {
      return "a string literal";
    }
    return expected.toList().stream()
        .limit(3)
        .map(vocabulary::getDisplayName)
        .collect(Collectors.joining(" or "));
  }

  private String semicolonPlace(SyntaxFault fault) {
    int first = fault.context.start.getType();
    return switch (rule(fault)) {
      case "statement" ->
          switch (first) {
            case CParser.Return,
                CParser.Break,
                CParser.Continue,
                CParser.Goto,
                CParser.Do,
                CParser.Asm ->
                "after " + Keywords.spelling(first) + " statement";
            case CParser.For -> "in 'for' statement";
            default -> "after expression";
          };
      case "memberDeclaration" -> "at end of member declaration";
      default -> "at end of declaration";
    };
  }

  private int endOfPrevious(SyntaxFault fault) {
    PpToken previous = tokens.get(Math.max(0, fault.index - 1));
    int location = previous.location();
    return SourceMap.isFromMacro(location) ? location : location + previous.spelling().length();
  }

  /** In the vocabulary, each opening bracket comes just before its closing one. */
  static int opener(int closer) {
    return closer - 1;
  }

  private @Nullable PpToken opener(int closer, int index) {
    int depth = 1;
    while (--index >= 0) {
      int type = tokens.get(index).getType();
      depth += type == closer ? 1 : type == opener(closer) ? -1 : 0;
      if (depth == 0) {
        return tokens.get(index);
      }
    }
    return null;
  }

  private String rule(SyntaxFault fault) {
    return ruleNames[fault.context.getRuleIndex()];
  }

  private static SyntaxError error(SyntaxMessage message, PpToken token, String... arguments) {
    return new SyntaxError(message, token.location(), List.of(arguments), token, null);
  }
}
