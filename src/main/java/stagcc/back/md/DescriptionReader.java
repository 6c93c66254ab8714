package stagcc.back.md;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import stagcc.grammar.MachineDescriptionLexer;
import stagcc.grammar.MachineDescriptionParser;
import stagcc.grammar.MachineDescriptionParser.AlternativesContext;
import stagcc.grammar.MachineDescriptionParser.AttributeContext;
import stagcc.grammar.MachineDescriptionParser.ConstraintContext;
import stagcc.grammar.MachineDescriptionParser.DefinitionContext;
import stagcc.grammar.MachineDescriptionParser.IncludeContext;
import stagcc.grammar.MachineDescriptionParser.IteratorContext;
import stagcc.grammar.MachineDescriptionParser.PredicateContext;
import stagcc.grammar.MachineDescriptionParser.RangeTestContext;
import stagcc.grammar.MachineDescriptionParser.RegisterConstraintContext;
import stagcc.grammar.MachineDescriptionParser.TestContext;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.rtl.Reg;

/** Parses a description, and keeps its definitions of names for the patterns that follow them. */
final class DescriptionReader {
  final Description description = new Description();
  final InstructionSet instructions;
  final Map<String, List<String>> iterators = new HashMap<>();

  /** The text of each file, by its name. */
  private final UnaryOperator<String> files;

  private final List<String> registerNames;
  private final Map<String, Map<String, String>> attributes = new HashMap<>();
  private final Map<String, Predicate> predicates = new HashMap<>(Predicate.BUILT_IN);
  private final Bindings unbound = new Bindings(attributes, Map.of());

  DescriptionReader(
      UnaryOperator<String> files, List<String> registerNames, InstructionSet instructions) {
    this.files = files;
    this.registerNames = registerNames;
    this.instructions = instructions;
  }

  Description read(String file) {
    MachineDescriptionLexer lexer =
        new MachineDescriptionLexer(CharStreams.fromString(files.apply(file)));
    CommonTokenStream tokens = new CommonTokenStream(lexer);
    MachineDescriptionParser parser = new MachineDescriptionParser(tokens);
    BaseErrorListener refuse =
        new BaseErrorListener() {
          @Override
          public void syntaxError(
              Recognizer<?, ?> recognizer,
              Object symbol,
              int line,
              int column,
              String message,
              RecognitionException cause) {
            throw new IllegalArgumentException(file + ":" + line + ": " + message);
          }
        };
    for (Recognizer<?, ?> recognizer : List.<Recognizer<?, ?>>of(lexer, parser)) {
      recognizer.removeErrorListeners();
      recognizer.addErrorListener(refuse);
    }
    // The grammar is LL(1), so recovery's checks are all that this leaves out.
    parser.setErrorHandler(
        new DefaultErrorStrategy() {
          @Override
          public void sync(Parser recognizer) {}
        });
    for (DefinitionContext definition : parser.description().definition()) {
      try {
        define(definition, tokens);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            file + ":" + definition.start.getLine() + ": " + e.getMessage(), e);
      }
    }
    return description;
  }

  private void define(DefinitionContext definition, CommonTokenStream tokens) {
    switch (definition) {
      case IncludeContext include -> read(text(include.file));
      case IteratorContext iterator ->
          iterators.put(iterator.name.getText(), texts(iterator.members));
      case AttributeContext attribute -> {
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < attribute.keys.size(); i++) {
          values.put(attribute.keys.get(i).getText(), text(attribute.values.get(i)));
        }
        attributes.put(attribute.name.getText(), values);
      }
      case PredicateContext predicate ->
          predicates.put(predicate.name.getText(), predicate(predicate.test(), unbound));
      case ConstraintContext constraint ->
          description.constraints.put(
              text(constraint.letters), predicate(constraint.test(), unbound));
      case RegisterConstraintContext constraint ->
          description.registerConstraints.put(
              text(constraint.letters), registers(texts(constraint.registers)));
      default -> instantiate(definition, iteratorsIn(definition, tokens), unbound);
    }
  }

  private void instantiate(DefinitionContext definition, List<String> free, Bindings bindings) {
    if (free.isEmpty()) {
      description.patterns.add(new PatternBuilder(this, bindings).add(definition));
      return;
    }
    for (String member : members(free.getFirst())) {
      instantiate(definition, free.subList(1, free.size()), bindings.with(free.getFirst(), member));
    }
  }

  /**
   * The iterators that a pattern names as a mode or a code, which follow a colon or a parenthesis.
   */
  private List<String> iteratorsIn(DefinitionContext definition, CommonTokenStream tokens) {
    List<String> found = new ArrayList<>();
    for (int i = definition.start.getTokenIndex() + 1; i < definition.stop.getTokenIndex(); i++) {
      Token token = tokens.get(i);
      boolean adjacent = tokens.get(i - 1).getStopIndex() + 1 == token.getStartIndex();
      if (token.getType() == MachineDescriptionLexer.NAME
          && adjacent
          && iterators.containsKey(token.getText())
          && !found.contains(token.getText())) {
        found.add(token.getText());
      }
    }
    return found;
  }

  List<String> members(String iterator) {
    List<String> members = iterators.get(iterator);
    if (members == null) {
      throw new IllegalArgumentException("no iterator " + iterator);
    }
    return members;
  }

  Predicate predicate(TestContext test, Bindings bindings) {
    if (test instanceof RangeTestContext range) {
      return Predicate.range(number(range.low.getText()), number(range.high.getText()));
    }
    if (test instanceof AlternativesContext alternatives) {
      Predicate any = Predicate.of(0);
      for (TestContext alternative : alternatives.test()) {
        any = any.or(predicate(alternative, bindings));
      }
      return any;
    }
    String name = bindings.substitute(test.start.getText());
    Predicate known = predicates.get(name);
    return known != null ? known : new Predicate(0, List.of(), List.of(name));
  }

  /** A name stands for a register; {@code general} and {@code vector} for all of a kind. */
  private long registers(List<String> names) {
    long general = (1L << Reg.FIRST_VECTOR) - 1;
    long mask = 0;
    for (String name : names) {
      if (name.equals("general") || name.equals("vector")) {
        mask |= name.equals("general") ? general : ~general;
      } else if (registerNames.contains(name)) {
        mask |= 1L << registerNames.indexOf(name);
      } else {
        throw new IllegalArgumentException("no register " + name);
      }
    }
    return mask;
  }

  static long number(String text) {
    return text.startsWith("0x")
        ? Long.parseUnsignedLong(text.substring(2), 16)
        : Long.parseLong(text);
  }

  /** A token's text, without its quotes. */
  static String text(Token token) {
    String text = token.getText();
    return token.getType() == MachineDescriptionLexer.STRING
        ? text.substring(1, text.length() - 1)
        : text;
  }

  static List<String> texts(List<Token> tokens) {
    List<String> texts = new ArrayList<>(tokens.size());
    for (Token token : tokens) {
      texts.add(text(token));
    }
    return texts;
  }
}
