package stagcc.assembler.text;

import static java.util.Objects.requireNonNull;
import static stagcc.source.SourceMap.NOWHERE;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Definition;
import stagcc.assembler.unit.Evaluator;
import stagcc.grammar.AssemblyLexer;
import stagcc.grammar.AssemblyParser;
import stagcc.grammar.AssemblyParser.ExpressionContext;
import stagcc.grammar.AssemblyParser.UnaryContext;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Symbol;

/**
 * Parses a statement's operands, and turns their expressions into those of a listing, folding what
 * is known already.
 */
public final class Operands {
  private static final Pattern COMPILER_LABEL =
      Pattern.compile("\\.?L(0|[1-9][0-9]{0,8})_(0|[1-9][0-9]{0,8})");

  private final Assembly assembly;
  private final AssemblyLexer lexer = new AssemblyLexer(new StringInput(""));
  private final CommonTokenStream tokens = new CommonTokenStream(lexer);
  private final AssemblyParser parser = new AssemblyParser(tokens);
  private final Map<String, Modifier> modifiers = new HashMap<>();
  private final Map<String, Expression.Operator> operators = new HashMap<>();

  /** For each numeric label, the next definition and the last one. */
  private final Map<Long, Label> forward = new LinkedHashMap<>();

  private final Map<Long, Label> backward = new HashMap<>();

  private boolean inline;
  private int symbolsRead;

  Operands(Assembly assembly) {
    this.assembly = assembly;
    lexer.removeErrorListeners();
    parser.removeErrorListeners();
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    parser.setErrorHandler(new BailErrorStrategy());
    for (Modifier modifier : Modifier.values()) {
      String spelling = modifier.spelling(assembly.target());
      if (spelling != null) {
        modifiers.putIfAbsent(spelling.toLowerCase(Locale.ROOT), modifier);
      }
    }
    for (Expression.Operator operator : Expression.Operator.values()) {
      operators.put(operator.spelling(), operator);
    }
    operators.put("<>", Expression.Operator.NOT_EQUAL);
  }

  /** In inline assembly, the names that the printer gives to labels mean those labels. */
  void setInline(boolean inline) {
    this.inline = inline;
  }

  /**
   * How many symbols expressions have named so far. A text that adds none always means the same.
   */
  public int symbolsRead() {
    return symbolsRead;
  }

  /** Parses a text with one of the grammar's start rules. */
  public <T> T parse(String text, Function<AssemblyParser, T> rule) {
    lexer.setInputStream(new StringInput(text));
    tokens.setTokenSource(lexer);
    parser.setTokenStream(tokens);
    try {
      return rule.apply(parser);
    } catch (ParseCancellationException failure) {
      Token token =
          failure.getCause() instanceof RecognitionException cause
              ? cause.getOffendingToken()
              : parser.getCurrentToken();
      throw AssemblerMessage.ASSEMBLY_SYNTAX.reject(
          token.getType() == Token.EOF ? "the end" : Literals.name(token.getText()),
          Literals.name(text));
    }
  }

  /** The one expression that a text holds. */
  public Expression expression(String text) {
    return expression(text, 0, text.length());
  }

  /** The one expression that a part of a text holds. */
  Expression expression(String text, int from, int to) {
    Expression sum = plainSum(text, from, to);
    return sum != null ? sum : parsedExpression(text.substring(from, to));
  }

  /** Whether a text is one name, and nothing else. */
  public static boolean isName(String text) {
    return !text.isEmpty()
        && startsName(text.charAt(0))
        && Statement.plainWordEnd(text, 0, text.length()) == text.length();
  }

  private static boolean startsName(char c) {
    return c > '9' || c == '.';
  }

  /**
   * Reads names and short numbers between plus and minus signs, which is nearly all that compilers
   * write, without the parser. Gives null for anything else.
   */
  private @Nullable Expression plainSum(String text, int from, int to) {
    boolean negated = from < to && text.charAt(from) == '-';
    Expression sum = negated ? Expression.ZERO : null;
    for (int start = negated ? from + 1 : from; ; ) {
      int end = Statement.plainWordEnd(text, start, to);
      if (end == start || (end < to && text.charAt(end) != '-' && text.charAt(end) != '+')) {
        return null;
      }
      Expression term;
      if (startsName(text.charAt(start))) {
        term = named(text, start, end);
      } else {
        long number = Literals.shortInteger(text, start, end);
        if (number < 0) {
          return null;
        }
        term = Expression.of(number);
      }
      sum =
          sum == null
              ? term
              : combine(
                  text.charAt(start - 1) == '-'
                      ? Expression.Operator.SUBTRACT
                      : Expression.Operator.ADD,
                  sum,
                  term);
      if (end == to) {
        return sum;
      }
      start = end + 1;
    }
  }

  private Expression parsedExpression(String text) {
    if (text.startsWith("0x") && Statement.wordEnd(text) == text.length()) {
      return Expression.of(Literals.integer(text));
    }
    List<ExpressionContext> values = parse(text, AssemblyParser::values).expression();
    if (values.size() != 1) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("one expression");
    }
    return expression(values.getFirst());
  }

  public long constant(String text) {
    return constant(expression(text));
  }

  public long constant(Expression expression) {
    return assembly.evaluator().constant(expression);
  }

  /** A constant that must lie between 0 and a limit. */
  public int bounded(Expression expression, int most) {
    long value = constant(expression);
    if (value < 0 || value > most) {
      throw AssemblerMessage.VALUE_OUT_OF_RANGE.reject(value);
    }
    return (int) value;
  }

  public Expression expression(ExpressionContext context) {
    return context.getChildCount() == 1
        ? unary((UnaryContext) context.getChild(0))
        : new Chain(context).climb(0);
  }

  /** Applies a modifier that was written before an expression, as {@code :lo12:} is. */
  public Expression modified(Expression expression, String spelling) {
    Modifier modifier = modifiers.get(spelling.toLowerCase(Locale.ROOT));
    if (modifier == null) {
      throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("modifier", spelling);
    }
    if (expression instanceof Expression.Reference reference) {
      return reference.symbol().reference(reference.addend(), modifier);
    }
    Label alias = assembly.symbols().newLabel();
    assembly.assign(alias, expression, NOWHERE);
    return alias.reference(0, modifier);
  }

  /** The symbol that a directive or a label names. */
  Symbol symbol(String text) {
    if (text.isEmpty() || Statement.wordEnd(text) != text.length()) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("a symbol");
    }
    return symbolNamed(Literals.name(text));
  }

  void defineNumericLabel(long number) {
    Label label = forward.remove(number);
    label = label != null ? label : assembly.symbols().newLabel();
    backward.put(number, label);
    assembly.define(label);
  }

  /** Reports the forward references that no numeric label followed. */
  void finish(int location) {
    forward
        .keySet()
        .forEach(
            number ->
                assembly
                    .diagnostics()
                    .report(AssemblerMessage.UNDEFINED_LOCAL_LABEL, location, number + "f"));
  }

  private Symbol symbolNamed(String name) {
    Matcher label = inline ? COMPILER_LABEL.matcher(name) : null;
    return label != null && label.matches()
        ? new Label(Integer.parseInt(label.group(1)), Integer.parseInt(label.group(2)))
        : Symbol.verbatim(name);
  }

  private Expression unary(UnaryContext context) {
    if (context.prefix != null) {
      Expression operand = unary(context.unary());
      return switch (context.prefix.getText()) {
        case "-" -> combine(Expression.Operator.SUBTRACT, Expression.ZERO, operand);
        case "~" -> combine(Expression.Operator.XOR, operand, Expression.of(-1));
        case "!" ->
            combine(
                Expression.Operator.AND,
                combine(Expression.Operator.EQUAL, operand, Expression.ZERO),
                Expression.of(1));
        default -> operand;
      };
    }
    Expression value = context.atom == null ? expression(context.expression()) : atom(context.atom);
    return context.stop.getType() == AssemblyLexer.MODIFIER
        ? modified(value, context.stop.getText())
        : value;
  }

  private Expression atom(Token token) {
    String text = token.getText();
    return switch (token.getType()) {
      case AssemblyLexer.INTEGER -> Expression.of(Literals.integer(text));
      case AssemblyLexer.CHARACTER -> Expression.of(Literals.character(text));
      case AssemblyLexer.LOCAL_LABEL -> numericLabel(text).reference();
      default -> named(Literals.name(text));
    };
  }

  private Label numericLabel(String text) {
    symbolsRead++;
    long number = Literals.integer(text.substring(0, text.length() - 1));
    Label label =
        text.endsWith("f")
            ? forward.computeIfAbsent(number, _ -> assembly.symbols().newLabel())
            : backward.get(number);
    if (label == null) {
      throw AssemblerMessage.UNDEFINED_LOCAL_LABEL.reject(text);
    }
    return label;
  }

  private Expression named(String text, int from, int to) {
    Definition numbered = assembly.symbols().numbered(text, from, to);
    return numbered != null
        ? valueOf(assembly.symbols().pin(numbered))
        : named(Literals.name(text.substring(from, to)));
  }

  private Expression named(String name) {
    return valueOf(
        name.equals(".") ? assembly.labelHere() : assembly.symbols().shortcut(symbolNamed(name)));
  }

  /** A symbol that may be assigned again stands for the value that it has now. */
  private Expression valueOf(Symbol symbol) {
    symbolsRead++;
    Definition definition = assembly.symbols().find(symbol);
    if (definition == null || definition.weakAlias || definition.value == null) {
      return symbol.reference();
    }
    // An alias of a name is not that name: a local one, for instance, cannot be replaced by another
    // image.
    boolean keepsName =
        definition.value instanceof Expression.Reference reference
            ? definition.isExternal() || !(reference.symbol() instanceof Label)
            : definition.isExternal() && !(definition.value instanceof Expression.Constant);
    return keepsName ? assembly.symbols().pin(definition).reference() : definition.value;
  }

  private Expression combine(Expression.Operator operator, Expression left, Expression right) {
    boolean adds = operator == Expression.Operator.ADD;
    boolean subtracts = operator == Expression.Operator.SUBTRACT;
    if (right instanceof Expression.Constant(long number)) {
      if (left instanceof Expression.Constant constant) {
        return Expression.of(Evaluator.apply(operator, constant.value(), number));
      }
      if ((adds || subtracts) && left instanceof Expression.Reference reference) {
        return reference
            .symbol()
            .reference(operator.apply(reference.addend(), number), reference.modifier());
      }
    } else if (right instanceof Expression.Reference second) {
      if (adds && left instanceof Expression.Constant) {
        return combine(operator, right, left);
      }
      if (subtracts
          && left instanceof Expression.Reference first
          && first.modifier() == Modifier.NONE
          && second.modifier() == Modifier.NONE) {
        Definition end = assembly.symbols().find(first.symbol());
        Definition start = assembly.symbols().find(second.symbol());
        if (end != null
            && start != null
            && assembly.evaluator().isDistanceKnown(end, start, false)) {
          return Expression.of(end.address() + first.addend() - start.address() - second.addend());
        }
      }
    }
    return new Expression.Binary(operator, left, right);
  }

  private int precedence(Expression.Operator operator) {
    boolean apple = assembly.target().isApple();
    return switch (operator) {
      case LOGICAL_OR -> 1;
      case LOGICAL_AND -> 2;
      case AND, OR, XOR -> apple ? 3 : 7;
      case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> 4;
      case SHIFT_LEFT, SHIFT_RIGHT -> apple ? 5 : 8;
      case ADD, SUBTRACT -> 6;
      case MULTIPLY, DIVIDE, REMAINDER -> 8;
    };
  }

  /**
   * Groups a flat expression by precedence climbing. Its children are operands and operators in
   * turn.
   */
  private final class Chain {
    private final ExpressionContext context;
    private int next;

    Chain(ExpressionContext context) {
      this.context = context;
    }

    Expression climb(int weakest) {
      Expression left = unary((UnaryContext) context.getChild(next++));
      while (next < context.getChildCount()) {
        Expression.Operator operator =
            requireNonNull(operators.get(context.getChild(next).getText()));
        if (precedence(operator) <= weakest) {
          break;
        }
        next++;
        left = combine(operator, left, climb(precedence(operator)));
      }
      return left;
    }
  }
}
