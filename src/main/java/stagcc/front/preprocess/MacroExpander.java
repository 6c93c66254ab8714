package stagcc.front.preprocess;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.PreprocessorLexer;

/**
 * Replaces macros (C23 6.10.5).
 *
 * <p>Tokens waiting to be rescanned lie on one stack, above the rest of the file. Replacing a macro
 * pushes a marker and then the replacement, last token first. The macro is active until its marker
 * is popped; its name, met in that time, is painted so that it is never replaced. To expand an
 * argument or a directive's operand on its own, an end-of-file token goes beneath it.
 */
final class MacroExpander {
  /** The most tokens that one use of a macro may lead to, counting each rescan. */
  static final int MAX_TOKENS = 30_000_000;

  /** The most of those that may be left for the parser, which keeps far more of each. */
  static final int MAX_RESULTING_TOKENS = 4_000_000;

  private static final int MARKER = -2;
  private static final PpToken END_OF_REPLACEMENT = new PpToken(MARKER, 0, "", null);
  private static final PpToken END_OF_OPERAND = new PpToken(Token.EOF, 0, "", null);

  /** What lies beneath the stack, and the macros that are computed. */
  interface Input {
    PpToken nextFromFile();

    /** Whether the file goes on with {@code (}, with no directive or end of file first. */
    boolean fileHasParenthesisNext();

    /** The token that replaces a built-in macro, or null if none does. */
    @Nullable PpToken replace(BuiltinMacro macro, PpToken name);
  }

  private final Input input;
  private final Substitution substitution;
  private final Reporter reporter;
  private final PreprocessorObserver observer;

  private PpToken[] stack = new PpToken[256];
  private int height;
  private final List<Macro.Defined> active = new ArrayList<>();
  private int operandDepth;
  private long tokensMade;
  private int tokensLeft;

  /** The spacing of a macro's name, which the next token inherits if the macro left none. */
  private int inheritedSpacing;

  MacroExpander(
      Input input, Names names, Lexing lexing, Reporter reporter, PreprocessorObserver observer) {
    this.input = input;
    this.reporter = reporter;
    this.observer = observer;
    substitution = new Substitution(this::expand, names, lexing, reporter);
  }

  /** The next token after all replacement. */
  PpToken next() {
    while (true) {
      PpToken token = nextUnexpanded();
      Macro macro = token.macro();
      if (macro == null || (token.flags & PpToken.NO_EXPAND) != 0) {
        tokensLeft += operandDepth == 0 ? 1 : 0;
        return token;
      } else if (macro instanceof Macro.Defined defined) {
        if (!replace(defined, token)) {
          return token;
        }
      } else {
        PpToken replacement = input.replace((BuiltinMacro) macro, token);
        if (replacement != null) {
          return replacement;
        }
      }
    }
  }

  PpToken nextUnexpanded() {
    PpToken token;
    if (popMarkers()) {
      token = stack[height - 1];
      if (token == END_OF_OPERAND) {
        return token;
      }
      height--;
      if (token.macro() instanceof Macro.Defined macro && macro.active) {
        token.flags |= PpToken.NO_EXPAND;
      }
    } else {
      tokensMade = 0;
      tokensLeft = 0;
      token = input.nextFromFile();
    }
    token.flags |= inheritedSpacing;
    inheritedSpacing = 0;
    return token;
  }

  /** Whether what is being read is an argument or a directive's operand, not the program. */
  boolean isInOperand() {
    return operandDepth > 0;
  }

  /** Makes {@code tokens} come next, followed by end of file until {@link #endOperand}. */
  void beginOperand(List<PpToken> tokens) {
    operandDepth++;
    push(END_OF_OPERAND);
    pushAll(tokens);
  }

  void endOperand() {
    while (popMarkers() && stack[--height] != END_OF_OPERAND) {
      tokensMade++;
    }
    operandDepth--;
  }

  /** Replaces the macros in {@code tokens}, as if they were all of the file. */
  List<PpToken> expand(List<PpToken> tokens) {
    List<PpToken> expanded = new ArrayList<>();
    int outerSpacing = inheritedSpacing;
    inheritedSpacing = 0;
    beginOperand(tokens);
    for (PpToken token = next(); token != END_OF_OPERAND; token = next()) {
      expanded.add(token);
    }
    endOperand();
    inheritedSpacing = outerSpacing;
    return expanded;
  }

  void pushAll(List<PpToken> tokens) {
    for (int i = tokens.size() - 1; i >= 0; i--) {
      push(tokens.get(i));
    }
  }

  private void push(PpToken token) {
    if (height == stack.length) {
      stack = Arrays.copyOf(stack, height * 2);
    }
    stack[height++] = token;
  }

  /** Ends the replacements that have been read, and says whether any token is left waiting. */
  private boolean popMarkers() {
    while (height > 0 && stack[height - 1] == END_OF_REPLACEMENT) {
      height--;
      active.removeLast().active = false;
    }
    return height > 0;
  }

  private boolean replace(Macro.Defined macro, PpToken name) {
    List<List<PpToken>> arguments = List.of();
    if (macro.definition.functionLike()) {
      boolean called =
          popMarkers()
              ? stack[height - 1].getType() == PreprocessorLexer.LeftParen
              : input.fileHasParenthesisNext();
      arguments = called ? readArguments(macro, name) : null;
      if (arguments == null) {
        return false;
      }
    }
    List<PpToken> replacement = substitution.apply(macro, name, arguments);
    tokensMade += replacement.size() + 1;
    if (tokensMade > MAX_TOKENS || tokensLeft > MAX_RESULTING_TOKENS) {
      throw reporter.stop(PreprocessorMessage.EXPANSION_TOO_LARGE, name.location, name);
    }
    observer.expanded(name, macro.definition.functionLike() ? arguments : null, replacement);
    if (!replacement.isEmpty()) {
      replacement.getFirst().flags &= ~PpToken.SPACING;
    }
    inheritedSpacing = name.flags & PpToken.SPACING;
    macro.active = true;
    active.add(macro);
    push(END_OF_REPLACEMENT);
    pushAll(replacement);
    return true;
  }

  /** Reads from {@code (} to its {@code )}. An omitted variable argument is left out. */
  private @Nullable List<List<PpToken>> readArguments(Macro.Defined macro, PpToken name) {
    int expected = macro.definition.parameters().size();
    boolean variadic = macro.definition.variadic();
    List<List<PpToken>> arguments = new ArrayList<>(expected);
    List<PpToken> argument = new ArrayList<>();
    nextUnexpanded();
    for (int depth = 0; ; tokensMade++) {
      PpToken token = nextUnexpanded();
      int type = token.getType();
      if (type == Token.EOF) {
        reporter.report(PreprocessorMessage.UNTERMINATED_ARGUMENTS, name.location, name);
        return null;
      } else if (type == PreprocessorLexer.RightParen && depth-- == 0) {
        break;
      } else if (type == PreprocessorLexer.Comma
          && depth == 0
          && !(variadic && arguments.size() == expected - 1)) {
        arguments.add(argument);
        argument = new ArrayList<>();
      } else if (type != PreprocessorLexer.BlockComment && type != PreprocessorLexer.LineComment) {
        depth += type == PreprocessorLexer.LeftParen ? 1 : 0;
        if (token.startsLine()) {
          token.flags = (token.flags & ~PpToken.LINE_START) | PpToken.SPACE_BEFORE;
        }
        argument.add(token);
      }
    }
    boolean none = arguments.isEmpty() && argument.isEmpty();
    if (!(none && expected == (variadic ? 1 : 0))) {
      arguments.add(argument);
    }
    int given = arguments.size();
    if (given == expected || (variadic && given == expected - 1)) {
      return arguments;
    }
    String fault = given < expected ? "few" : "many";
    reporter.report(
        PreprocessorMessage.WRONG_ARGUMENT_COUNT, name.location, fault, name, expected, given);
    reporter.report(PreprocessorMessage.MACRO_DEFINED_HERE, macro.location, name);
    return null;
  }
}
