package stagcc.front.preprocess;

import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.FileStack.Frame;
import stagcc.grammar.PreprocessorLexer;
import stagcc.grammar.PreprocessorParser;
import stagcc.grammar.PreprocessorParser.LineControlContext;

/** Obeys one directive at a time (C23 6.10). */
final class Directives {
  private static final String SYSTEM_HEADER_FLAG = "3";

  private final FileStack files;
  private final MacroExpander expander;
  private final LineParser parser;
  private final Condition condition;
  private final Embedding embedding;
  private final Pragmas pragmas;
  private final Conditionals conditionals;
  private final boolean assembly;
  private final Reporter reporter;
  private final PreprocessorObserver observer;

  Directives(
      FileStack files,
      MacroExpander expander,
      LineParser parser,
      Condition condition,
      Embedding embedding,
      Pragmas pragmas,
      boolean assembly,
      Reporter reporter,
      PreprocessorObserver observer) {
    this.files = files;
    this.expander = expander;
    this.parser = parser;
    this.condition = condition;
    this.embedding = embedding;
    this.pragmas = pragmas;
    this.assembly = assembly;
    this.reporter = reporter;
    this.observer = observer;
    conditionals = new Conditionals(reporter);
  }

  void endOfFile(Frame frame) {
    conditionals.endOfFile(frame);
  }

  /** Obeys the directive that {@code frame} has reached, and returns the tokens it stands for. */
  List<PpToken> obey(Frame frame) {
    int number = frame.nextDirective++;
    LexedFile file = frame.source.file;
    int word = file.directives[number] + 1;
    Directive known = file.parsed[number];
    frame.nextToken = (known != null ? known.end() : file.endOfDirective(word)) + 1;
    try {
      return obey(frame, number, word);
    } catch (BadDirective error) {
      error.reportTo(reporter);
      return List.of();
    }
  }

  private List<PpToken> obey(Frame frame, int number, int word) {
    Inclusion source = frame.source;
    int keyword = source.file.keywords[number];
    int location = source.location(word);
    int end = frame.nextToken - 1;
    switch (keyword) {
      case PreprocessorLexer.Newline -> {}
      case PreprocessorParser.Define -> define(source, parser.directive(source, number), word + 1);
      case PreprocessorParser.Undef -> {
        Name name = macroName(source, number);
        redefine(name, null, source.location(word + 1));
        observer.macroChanged(location, () -> "#undef " + Spellings.encode(name.text()));
      }
      case PreprocessorParser.If, PreprocessorParser.Elif ->
          conditionals.obey(
              frame,
              number,
              () ->
                  condition.holds(source.file, number, rest(source, number), source.location(end)));
      case PreprocessorParser.Ifdef, PreprocessorParser.Elifdef ->
          conditionals.obey(frame, number, () -> macroName(source, number).macro != null);
      case PreprocessorParser.Ifndef, PreprocessorParser.Elifndef ->
          conditionals.obey(frame, number, () -> macroName(source, number).macro == null);
      case PreprocessorParser.Else, PreprocessorParser.Endif -> {
        expectEnd(source, number, rest(source, number));
        conditionals.obey(frame, number, () -> true);
      }
      case PreprocessorParser.Include,
          PreprocessorParser.IncludeNext,
          PreprocessorParser.Import -> {
        int at = source.location(word + 1);
        HeaderOperand operand = HeaderOperand.read(rest(source, number), expander, at);
        expectEnd(source, number, operand.rest());
        boolean next = keyword == PreprocessorParser.IncludeNext;
        files.include(operand.name(), next, keyword == PreprocessorParser.Import, at);
      }
      case PreprocessorParser.Embed -> {
        HeaderOperand operand = HeaderOperand.read(rest(source, number), expander, location);
        return embedding.embed(operand.name(), operand.rest(), location);
      }
      case PreprocessorParser.Line -> renumber(frame, expander.expand(rest(source, number)), false);
      case PreprocessorParser.Error -> say(PreprocessorMessage.ERROR_DIRECTIVE, source, number);
      case PreprocessorParser.Warning -> say(PreprocessorMessage.WARNING_DIRECTIVE, source, number);
      case PreprocessorParser.PragmaWord -> {
        PpToken pragma = pragmas.obey(rest(source, number), location);
        return pragma == null ? List.of() : List.of(pragma);
      }
      case PreprocessorParser.Ident -> {} // Only a comment in the object.
      default -> {
        if (assembly) {
          return source.tokens(word - 1, end);
        } else if (keyword != PreprocessorLexer.Number) {
          throw new BadDirective(
              PreprocessorMessage.INVALID_DIRECTIVE, location, source.file.text(word));
        }
        renumber(frame, source.tokens(word, end), true);
      }
    }
    return List.of();
  }

  private List<PpToken> rest(Inclusion source, int number) {
    Directive directive = parser.directive(source, number);
    return directive.rest() == directive.end()
        ? List.of()
        : source.tokens(directive.rest(), directive.end());
  }

  private Name macroName(Inclusion source, int number) {
    expectEnd(source, number, rest(source, number));
    return source.name(source.file.directives[number] + 2);
  }

  private void expectEnd(Inclusion source, int number, List<PpToken> rest) {
    if (!rest.isEmpty() && !assembly) {
      String keyword = source.file.text(source.file.directives[number] + 1);
      reporter.report(PreprocessorMessage.EXTRA_TOKENS, rest.getFirst().location, keyword);
    }
  }

  private void say(PreprocessorMessage message, Inclusion source, int number) {
    String text = Spellings.decode(Spellings.join(rest(source, number)));
    reporter.report(message, source.location(source.file.directives[number] + 1), text);
  }

  private void define(Inclusion source, Directive directive, int nameToken) {
    Name name = source.name(nameToken);
    int location = source.location(nameToken);
    Macro.Defined macro =
        new Macro.Defined(name, location, Objects.requireNonNull(directive.definition()), source);
    redefine(name, macro, location);
    observer.macroChanged(location, macro::spelling);
  }

  private void redefine(Name name, Macro.@Nullable Defined macro, int location) {
    switch (name.macro) {
      case null -> {}
      case BuiltinMacro.POISONED ->
          throw new BadDirective(PreprocessorMessage.POISONED, location, name);
      case BuiltinMacro _ ->
          reporter.report(PreprocessorMessage.BUILTIN_MACRO_CHANGED, location, name);
      case Macro.Defined old -> {
        if (macro != null
            && old.definition != macro.definition
            && !old.spelling().equals(macro.spelling())
            && reporter.report(PreprocessorMessage.MACRO_REDEFINED, location, name)) {
          reporter.report(PreprocessorMessage.PREVIOUS_MACRO_DEFINITION, old.location);
        }
      }
    }
    name.macro = macro;
  }

  private void renumber(Frame frame, List<PpToken> operands, boolean marker) {
    int end = frame.source.location(frame.nextToken - 1);
    LineControlContext tree =
        parser.parse(
            operands, end, PreprocessorParser::lineControl, PreprocessorMessage.INVALID_LINE);
    List<TerminalNode> numbers = tree.Number();
    int line;
    try {
      line = Integer.parseInt(numbers.getFirst().getText().replace("'", ""));
    } catch (NumberFormatException e) {
      throw new BadDirective(PreprocessorMessage.INVALID_LINE, tree.start.getStartIndex());
    }
    String name = reporter.sources().position(end).file();
    boolean system = reporter.sources().isSystem(end);
    if (tree.StringLiteral() != null) {
      name = Spellings.decode(Spellings.unquote(tree.StringLiteral().getText()));
      system &= !marker;
    }
    for (TerminalNode flag : numbers.subList(1, numbers.size())) {
      system |= flag.getText().equals(SYSTEM_HEADER_FLAG);
    }
    frame.sourceFile.rename(end, name, line, system);
    observer.renamed(frame.startOfNextLine());
  }
}
