package stagcc.front.preprocess;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Definition.Element;
import stagcc.front.preprocess.Definition.Kind;
import stagcc.grammar.PreprocessorLexer;
import stagcc.source.SourceMap;

/** Puts arguments into a replacement list, obeying {@code #}, {@code ##} and {@code __VA_OPT__}. */
final class Substitution {
  /** The longest token that {@code #} or {@code ##} may make. */
  private static final int MAX_CHARACTERS = 1 << 24;

  private final UnaryOperator<List<PpToken>> expander;
  private final Names names;
  private final Lexing lexing;
  private final Reporter reporter;

  Substitution(
      UnaryOperator<List<PpToken>> expander, Names names, Lexing lexing, Reporter reporter) {
    this.expander = expander;
    this.names = names;
    this.lexing = lexing;
    this.reporter = reporter;
  }

  List<PpToken> apply(Macro.Defined macro, PpToken name, List<List<PpToken>> arguments) {
    Definition definition = macro.definition;
    if (definition.elements().length == 0) {
      return List.of();
    }
    int start = macro.source.location(definition.bodyStart());
    int length = macro.source.location(definition.bodyEnd()) - start;
    SourceMap sources = reporter.sources();
    if (!sources.hasRoomForExpansion(length)) {
      throw reporter.stop(PreprocessorMessage.EXPANSION_TOO_LARGE, name.location, name);
    }
    int shift = sources.addExpansion(macro.name.text(), name.location, start, length);
    Use use = new Use(macro, arguments, shift);
    use.appendAll(definition.elements());
    return use.result;
  }

  /** One use of a macro. */
  private final class Use {
    private final Macro.Defined macro;
    private final List<List<PpToken>> arguments;
    private final int shift;
    private final List<PpToken> result;
    private @Nullable List<@Nullable List<PpToken>> expandedArguments;

    /** Whether the last operand was empty, so that {@code ##} has nothing on its left. */
    private boolean placemarker = true;

    private boolean pasteNext;
    private int pendingSpacing;

    Use(Macro.Defined macro, List<List<PpToken>> arguments, int shift) {
      this.macro = macro;
      this.arguments = arguments;
      this.shift = shift;
      result = new ArrayList<>(macro.definition.elements().length + 2 * arguments.size());
    }

    void appendAll(Element[] elements) {
      for (Element element : elements) {
        pasteNext |= element.pasted();
        int spacing = macro.source.file.flags[element.token()];
        if (element.kind() == Kind.TOKEN) {
          PpToken token = macro.source.token(element.token());
          token.location += shift;
          appendFirst(token, spacing);
        } else if (element.stringized()) {
          appendFirst(stringize(element), spacing);
        } else if (element.kind() == Kind.EXPANDED_ARGUMENT) {
          append(expanded(element.parameter()), spacing);
        } else if (element.kind() == Kind.RAW_ARGUMENT) {
          appendRaw(element, spacing);
        } else if (isOptionalKept(element)) {
          pendingSpacing |= spacing;
          appendAll(element.content());
        } else {
          append(List.of(), spacing);
        }
      }
    }

    /** In GNU C, {@code , ## __VA_ARGS__} pastes nothing, and drops the comma with no argument. */
    private void appendRaw(Element element, int spacing) {
      List<PpToken> argument = raw(element.parameter());
      if (pasteNext
          && !placemarker
          && element.parameter() == variableParameter()
          && result.getLast().getType() == PreprocessorLexer.Comma) {
        pasteNext = false;
        spacing = argument.isEmpty() ? 0 : argument.getFirst().flags & PpToken.SPACE_BEFORE;
        if (arguments.size() <= element.parameter()) {
          result.removeLast();
        }
      }
      append(argument, spacing);
    }

    private void append(List<PpToken> tokens, int spacing) {
      if (tokens.isEmpty()) {
        if (!pasteNext) {
          placemarker = true;
          pendingSpacing |= spacing;
        }
        pasteNext = false;
        return;
      }
      appendFirst(tokens.getFirst().copy(), spacing);
      for (int i = 1; i < tokens.size(); i++) {
        PpToken token = tokens.get(i).copy();
        token.flags |= PpToken.FROM_MACRO;
        result.add(token);
      }
    }

    private void appendFirst(PpToken token, int spacing) {
      token.flags = (token.flags & ~PpToken.SPACING) | PpToken.FROM_MACRO | pendingSpacing;
      if (!pasteNext) {
        token.flags |= spacing;
        result.add(token);
      } else if (placemarker) {
        result.add(token);
      } else {
        paste(result.removeLast(), token);
      }
      placemarker = false;
      pasteNext = false;
      pendingSpacing = 0;
    }

    private void paste(PpToken left, PpToken right) {
      int type = PreprocessorLexer.Identifier;
      String text = bounded(left.getText() + right.getText(), left.location);
      if (!left.hasName() || !right.hasName()) {
        LexedFile joined = Tokenizer.lex(left.spelling() + right.spelling(), lexing);
        if (joined.size() == 0 || !joined.text(0).equals(text)) {
          if (!lexing.assembly()) {
            reporter.report(PreprocessorMessage.INVALID_PASTE, left.location, left, right);
          }
          result.add(left);
          result.add(right);
          return;
        }
        type = joined.types[0];
      }
      Name name = type == PreprocessorLexer.Identifier ? names.intern(text) : null;
      PpToken pasted = new PpToken(type, left.location, text, name);
      pasted.flags = left.flags & ~PpToken.NO_EXPAND;
      result.add(pasted);
    }

    private PpToken stringize(Element element) {
      List<PpToken> operand = List.of();
      if (element.kind() == Kind.RAW_ARGUMENT) {
        operand = raw(element.parameter());
      } else if (isOptionalKept(element)) {
        Use content = new Use(macro, arguments, shift);
        content.appendAll(element.content());
        operand = content.result;
      }
      int location = macro.source.location(element.token()) + shift;
      return new PpToken(
          PreprocessorLexer.StringLiteral,
          location,
          bounded(Spellings.stringize(operand), location),
          null);
    }

    private String bounded(String text, int location) {
      if (text.length() > MAX_CHARACTERS) {
        throw reporter.stop(PreprocessorMessage.EXPANSION_TOO_LARGE, location, macro.name);
      }
      return text;
    }

    private boolean isOptionalKept(Element optional) {
      return optional.content().length > 0 && !expanded(variableParameter()).isEmpty();
    }

    private int variableParameter() {
      return macro.definition.variadic() ? macro.definition.parameters().size() - 1 : -1;
    }

    private List<PpToken> raw(int parameter) {
      return parameter < arguments.size() ? arguments.get(parameter) : List.of();
    }

    private List<PpToken> expanded(int parameter) {
      List<PpToken> argument = raw(parameter);
      if (!namesAnyMacro(argument)) {
        return argument;
      }
      if (expandedArguments == null) {
        expandedArguments = new ArrayList<>(Collections.nCopies(arguments.size(), null));
      }
      List<PpToken> expanded = expandedArguments.get(parameter);
      if (expanded == null) {
        expanded = expander.apply(argument);
        expandedArguments.set(parameter, expanded);
      }
      return expanded;
    }
  }

  private static boolean namesAnyMacro(List<PpToken> tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).macro() != null) {
        return true;
      }
    }
    return false;
  }
}
