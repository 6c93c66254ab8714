package stagcc.front.preprocess;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import stagcc.grammar.PreprocessorLexer;
import stagcc.grammar.PreprocessorParser;
import stagcc.grammar.PreprocessorParser.BinaryContext;
import stagcc.grammar.PreprocessorParser.ConditionalContext;
import stagcc.grammar.PreprocessorParser.ExpressionContext;
import stagcc.grammar.PreprocessorParser.ParenthesizedContext;
import stagcc.grammar.PreprocessorParser.PrefixedContext;
import stagcc.grammar.PreprocessorParser.UnaryContext;
import stagcc.settings.Settings;
import stagcc.settings.Standard;

/** Evaluates the expression of an {@code #if}, in {@code intmax_t} and {@code uintmax_t}. */
final class Condition {
  private record Value(long bits, boolean unsigned) {
    static Value of(boolean truth) {
      return new Value(truth ? 1 : 0, false);
    }

    boolean isTrue() {
      return bits != 0;
    }
  }

  /** The value of an expression that held only numbers and operators once macros were replaced. */
  record Verdict(String[] spellings, boolean holds) {
    boolean isFor(List<PpToken> tokens) {
      boolean same = tokens.size() == spellings.length;
      for (int i = 0; same && i < spellings.length; i++) {
        same = spellings[i].equals(tokens.get(i).getText());
      }
      return same;
    }
  }

  private final MacroExpander expander;
  private final LineParser parser;
  private final Features features;
  private final Settings settings;
  private final Reporter reporter;

  /** Whether the last evaluation could go otherwise, or warn, under other options. */
  private boolean dependsOnOptions;

  Condition(
      MacroExpander expander,
      LineParser parser,
      Features features,
      Settings settings,
      Reporter reporter) {
    this.expander = expander;
    this.parser = parser;
    this.features = features;
    this.settings = settings;
    this.reporter = reporter;
  }

  /** The value of tokens that end at the location {@code end}. */
  long evaluate(List<PpToken> tokens, int end) {
    return valueOf(expand(tokens), end);
  }

  /** The same for a file's directive, which is parsed only if it reads otherwise than last time. */
  boolean holds(LexedFile file, int directive, List<PpToken> tokens, int end) {
    List<PpToken> expanded = expand(tokens);
    Verdict last = file.verdicts[directive];
    if (last != null && last.isFor(expanded)) {
      return last.holds;
    }
    dependsOnOptions = false;
    boolean holds = valueOf(expanded, end) != 0;
    if (!dependsOnOptions) {
      String[] spellings = new String[expanded.size()];
      Arrays.setAll(spellings, i -> expanded.get(i).getText());
      file.verdicts[directive] = new Verdict(spellings, holds);
    }
    return holds;
  }

  private long valueOf(List<PpToken> expanded, int end) {
    ExpressionContext tree =
        parser
            .parse(
                expanded, end, PreprocessorParser::condition, PreprocessorMessage.INVALID_CONDITION)
            .expression();
    return expression(tree, true).bits;
  }

  private List<PpToken> expand(List<PpToken> tokens) {
    List<PpToken> expanded = new ArrayList<>();
    expander.beginOperand(tokens);
    try {
      for (PpToken token = expander.next(); token.getType() != Token.EOF; token = expander.next()) {
        expanded.add(token.isWord("defined") ? defined(token) : token);
      }
    } finally {
      expander.endOperand();
    }
    return expanded;
  }

  private PpToken defined(PpToken operator) {
    PpToken operand = expander.nextUnexpanded();
    boolean parenthesized = operand.getType() == PreprocessorLexer.LeftParen;
    if (parenthesized) {
      operand = expander.nextUnexpanded();
    }
    if (!operand.hasName()
        || (parenthesized && expander.nextUnexpanded().getType() != PreprocessorLexer.RightParen)) {
      throw new BadDirective(
          PreprocessorMessage.MALFORMED_OPERAND, operator.location, operator, "a macro's name");
    }
    String value = operand.macro() != null ? "1" : "0";
    return new PpToken(PreprocessorLexer.Number, operator.location, value, null);
  }

  // `live` is false in an operand that is not evaluated, where dividing by zero is no error.

  private Value expression(ExpressionContext tree, boolean live) {
    Value last = Value.of(false);
    for (ConditionalContext operand : tree.conditional()) {
      last = conditional(operand, live);
    }
    return last;
  }

  private Value conditional(ConditionalContext tree, boolean live) {
    Value test = new Chain(tree.binary()).climb(0, live);
    if (tree.getChildCount() == 1) {
      return test;
    }
    Value then = expression(tree.expression(), live && test.isTrue());
    Value otherwise = conditional(tree.conditional(), live && !test.isTrue());
    return new Value((test.isTrue() ? then : otherwise).bits, then.unsigned || otherwise.unsigned);
  }

  /** Precedence climbing over a flat run of binary operators. */
  private final class Chain {
    private final BinaryContext tree;
    private int next;

    Chain(BinaryContext tree) {
      this.tree = tree;
    }

    Value climb(int weakest, boolean live) {
      Value left = unary(tree.operands.get(next), live);
      while (next < tree.operators.size()) {
        Token operator = tree.operators.get(next);
        int precedence = Precedence.of(operator.getType());
        if (precedence < weakest) {
          break;
        }
        next++;
        boolean decided =
            operator.getType()
                == (left.isTrue() ? PreprocessorLexer.OrOr : PreprocessorLexer.AndAnd);
        left = apply(operator, left, climb(precedence + 1, live && !decided), live);
      }
      return left;
    }
  }

  private static Value apply(Token operator, Value left, Value right, boolean live) {
    boolean unsigned = left.unsigned || right.unsigned;
    long a = left.bits;
    long b = right.bits;
    int order = unsigned ? Long.compareUnsigned(a, b) : Long.compare(a, b);
    int type = operator.getType();
    if (b == 0 && (type == PreprocessorLexer.Slash || type == PreprocessorLexer.Percent)) {
      if (live) {
        throw new BadDirective(
            PreprocessorMessage.CONDITION_DIVIDES_BY_ZERO, operator.getStartIndex());
      }
      b = 1;
    }
    return switch (type) {
      case PreprocessorLexer.Star -> new Value(a * b, unsigned);
      case PreprocessorLexer.Slash ->
          new Value(unsigned ? Long.divideUnsigned(a, b) : a / b, unsigned);
      case PreprocessorLexer.Percent ->
          new Value(unsigned ? Long.remainderUnsigned(a, b) : a % b, unsigned);
      case PreprocessorLexer.Plus -> new Value(a + b, unsigned);
      case PreprocessorLexer.Minus -> new Value(a - b, unsigned);
      case PreprocessorLexer.ShiftLeft -> shiftLeft(left, b);
      case PreprocessorLexer.ShiftRight -> shiftLeft(left, -b);
      case PreprocessorLexer.Less -> Value.of(order < 0);
      case PreprocessorLexer.Greater -> Value.of(order > 0);
      case PreprocessorLexer.LessEqual -> Value.of(order <= 0);
      case PreprocessorLexer.GreaterEqual -> Value.of(order >= 0);
      case PreprocessorLexer.Equal -> Value.of(order == 0);
      case PreprocessorLexer.NotEqual -> Value.of(order != 0);
      case PreprocessorLexer.Ampersand -> new Value(a & b, unsigned);
      case PreprocessorLexer.Caret -> new Value(a ^ b, unsigned);
      case PreprocessorLexer.Bar -> new Value(a | b, unsigned);
      case PreprocessorLexer.AndAnd -> Value.of(left.isTrue() && right.isTrue());
      default -> Value.of(left.isTrue() || right.isTrue());
    };
  }

  /** A negative count shifts right. */
  private static Value shiftLeft(Value value, long count) {
    long bits;
    if (count >= 0) {
      bits = count < Long.SIZE ? value.bits << count : 0;
    } else if (count > -Long.SIZE) {
      bits = value.unsigned ? value.bits >>> -count : value.bits >> -count;
    } else {
      bits = value.unsigned || value.bits >= 0 ? 0 : -1;
    }
    return new Value(bits, value.unsigned);
  }

  private Value unary(UnaryContext tree, boolean live) {
    if (tree instanceof ParenthesizedContext parenthesized) {
      return expression(parenthesized.expression(), live);
    } else if (tree instanceof PrefixedContext prefixed) {
      Value operand = unary(prefixed.unary(), live);
      return switch (tree.start.getType()) {
        case PreprocessorLexer.Minus -> new Value(-operand.bits, operand.unsigned);
        case PreprocessorLexer.Tilde -> new Value(~operand.bits, operand.unsigned);
        case PreprocessorLexer.Not -> Value.of(!operand.isTrue());
        default -> operand;
      };
    }
    PpToken token = (PpToken) tree.start;
    dependsOnOptions |= token.hasName() ? live : token.getType() != PreprocessorLexer.Number;
    return switch (token.getType()) {
      case PreprocessorLexer.Number -> number(token);
      case PreprocessorLexer.CharacterConstant ->
          new Value(
              features.characterValue(token, reporter.inTurn()),
              Character.toLowerCase(token.getText().charAt(0)) == 'u');
      default -> identifier(token, live);
    };
  }

  private Value identifier(PpToken token, boolean live) {
    if (settings.standard().atLeast(Standard.C23)
        && (token.isWord("true") || token.isWord("false"))) {
      return Value.of(token.isWord("true"));
    } else if (live) {
      reporter.report(PreprocessorMessage.UNDEFINED_IN_CONDITION, token.location, token);
    }
    return Value.of(false);
  }

  private static Value number(PpToken token) {
    String text = token.getText();
    if (text.length() == 1) {
      return new Value(text.charAt(0) - '0', false);
    }
    text = text.replace("'", "").toLowerCase(Locale.ROOT);
    int radix =
        text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : text.startsWith("0") ? 8 : 10;
    int start = radix == 16 || radix == 2 ? 2 : 0;
    int end = start;
    while (end < text.length() && Character.digit(text.charAt(end), radix) >= 0) {
      end++;
    }
    String suffix = text.substring(end);
    boolean validSuffix =
        switch (suffix) {
          case "", "u", "l", "ul", "lu", "ll", "ull", "llu", "wb", "uwb", "wbu" -> true;
          default -> false;
        };
    if (end > start && validSuffix) {
      BigInteger value = new BigInteger(text.substring(start, end), radix);
      if (value.bitLength() <= Long.SIZE) {
        return new Value(value.longValue(), suffix.contains("u") || value.longValue() < 0);
      }
    }
    throw new BadDirective(PreprocessorMessage.INVALID_CONDITION_CONSTANT, token.location, token);
  }
}
