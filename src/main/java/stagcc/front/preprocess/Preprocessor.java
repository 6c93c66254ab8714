package stagcc.front.preprocess;

import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.FileStack.Frame;
import stagcc.front.preprocess.HeaderSearch.Header;
import stagcc.front.preprocess.PreprocessorOptions.Language;
import stagcc.grammar.PreprocessorLexer;
import stagcc.host.Invocation;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.settings.Standard;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.source.SourceText;

/** Preprocesses one translation unit: {@link #begin} it, then ask for its tokens. */
public final class Preprocessor implements Tokens {
  private final PreprocessorOptions options;
  private final Settings settings;
  private final Invocation invocation;
  private final Reporter reporter;
  private final Names names = new Names();
  private final Lexing lexing;
  private final FileStack files;
  private final MacroExpander expander;
  private final Pragmas pragmas;
  private final Directives directives;
  private final BuiltinMacros builtins;
  private boolean skipsText;

  public Preprocessor(
      PreprocessorOptions options,
      Settings settings,
      Features features,
      Invocation invocation,
      Diagnostics diagnostics,
      PreprocessorObserver observer) {
    this.options = options;
    this.settings = settings;
    this.invocation = invocation;
    reporter = new Reporter(diagnostics);
    boolean assembly = options.language() == Language.ASSEMBLY;
    boolean separators = settings.standard().atLeast(Standard.C23);
    boolean rawStrings =
        !assembly && settings.has(Flag.GNU_EXTENSIONS) && settings.standard().atLeast(Standard.C99);
    lexing =
        new Lexing(
            settings.has(Flag.TRIGRAPHS), separators, assembly, options.keepComments(), rawStrings);
    HeaderSearch search = new HeaderSearch(options.searchPath(), invocation, lexing);
    files = new FileStack(search, names, options.missingHeadersAreGenerated(), reporter, observer);
    expander = new MacroExpander(new Input(), names, lexing, reporter, observer);
    LineParser parser = new LineParser(assembly);
    Condition condition = new Condition(expander, parser, features, settings, reporter);
    Embedding embedding = new Embedding(files, parser, condition);
    pragmas = new Pragmas(files, expander, names, reporter);
    directives =
        new Directives(
            files, expander, parser, condition, embedding, pragmas, assembly, reporter, observer);
    builtins =
        new BuiltinMacros(
            files,
            expander,
            embedding,
            features,
            diagnostics.sources(),
            options.macroPrefixes(),
            invocation);
  }

  /** The tokens of a text, with nothing obeyed or replaced. Their locations are offsets in it. */
  public static List<PpToken> tokenize(String text) {
    LexedFile file = Tokenizer.lex(Spellings.encode(text), Lexing.PLAIN);
    List<PpToken> tokens = new Inclusion(file, 0, new Names()).tokens(0, file.size());
    tokens.removeIf(token -> token.getType() == PreprocessorLexer.Newline);
    return tokens;
  }

  /** Starts on the main file, after the predefined macros and those of the command line. */
  public Preprocessor begin(String name, byte[] content) {
    SourceText text = new SourceText(content);
    LexedFile main = Tokenizer.lexSegment(text, text.start(), lexing);
    files.push(new Header(name, HeaderSearch.OFF_PATH, false), main, SourceMap.NOWHERE);
    if (options.language() == Language.PREPROCESSED_C) {
      return this;
    }
    for (BuiltinMacro macro : BuiltinMacro.values()) {
      boolean clangs = macro == BuiltinMacro.HAS_FEATURE || macro == BuiltinMacro.HAS_EXTENSION;
      if (!clangs || settings.target().isApple()) {
        names.intern(macro.spelling).macro = macro;
      }
    }
    files.pushPrelude("<command-line>", Tokenizer.lex(Spellings.encode(options.prelude()), lexing));
    String predefined = PredefinedMacros.text(settings, options);
    files.pushPrelude("<built-in>", lexedOnce(predefined));
    files.pushPrelude(
        "<built-in>",
        lexedOnce(options.predefines() ? TypeMacros.text(settings, invocation.cache()) : ""));
    return this;
  }

  @Override
  public Names names() {
    return names;
  }

  @Override
  public PpToken next() {
    return expander.next();
  }

  @Override
  public List<PpToken> pragmaWords(PpToken pragma) {
    return pragmas.wordsOf(pragma);
  }

  /**
   * Obeys the rest of the directives, for a caller that has no use for the tokens. As in gcc, no
   * macro is replaced among those.
   */
  public void skipToEnd() {
    skipsText = true;
    PpToken token;
    do {
      token = expander.nextUnexpanded();
    } while (token.getType() != Token.EOF);
  }

  /** The name of each file that was read besides the main one, and whether it is the system's. */
  public Map<String, Boolean> dependencies() {
    return files.dependencies();
  }

  /** The spelling of a {@code #define} for each macro that is defined now, sorted. */
  public List<String> definitions() {
    return names.all().stream()
        .<String>mapMulti(
            (name, lines) -> {
              if (name.macro instanceof Macro.Defined macro) {
                lines.accept(macro.spelling());
              }
            })
        .sorted()
        .toList();
  }

  Reporter reporter() {
    return reporter;
  }

  private LexedFile lexedOnce(String text) {
    return invocation
        .cache()
        .derive(text, LexedFile.class, () -> Tokenizer.lex(text, lexing).interned());
  }

  /** What the macro expander reads. */
  private final class Input implements MacroExpander.Input {
    private List<PpToken> fromDirective = List.of();
    private int taken;

    @Override
    public PpToken nextFromFile() {
      while (true) {
        if (taken < fromDirective.size()) {
          return fromDirective.get(taken++);
        }
        Frame frame = files.top();
        LexedFile file = frame.source.file;
        int index = frame.nextToken;
        if (index == file.size() && file.rest >= 0) {
          files.advance(lexing);
        } else if (index == file.size()) {
          directives.endOfFile(frame);
          if (files.depth() == 0) {
            return endOfFile(frame);
          }
          files.pop();
        } else if (file.types[index] == PreprocessorLexer.Hash
            && (file.flags[index] & PpToken.LINE_START) != 0) {
          fromDirective = directives.obey(frame);
          taken = 0;
        } else if (skipsText) {
          frame.goToDirective(frame.nextDirective);
        } else {
          frame.nextToken++;
          return frame.source.token(index);
        }
      }
    }

    @Override
    public boolean fileHasParenthesisNext() {
      Frame frame = files.top();
      LexedFile file = frame.source.file;
      return taken < fromDirective.size()
          ? fromDirective.get(taken).getType() == PreprocessorLexer.LeftParen
          : frame.nextToken < file.size()
              && file.types[frame.nextToken] == PreprocessorLexer.LeftParen;
    }

    @Override
    public @Nullable PpToken replace(BuiltinMacro macro, PpToken name) {
      try {
        if (macro == BuiltinMacro.POISONED && !SourceMap.isFromMacro(name.location)) {
          name.flags |= PpToken.NO_EXPAND;
          reporter.report(PreprocessorMessage.POISONED, name.location, name);
        }
        return macro == BuiltinMacro.PRAGMA && !expander.isInOperand()
            ? pragmaOperator(name)
            : builtins.replace(macro, name);
      } catch (BadDirective error) {
        error.reportTo(reporter);
        return new PpToken(PreprocessorLexer.Number, name.location, "0", null);
      }
    }

    /** C23 6.10.11. Inside an argument the operator waits until the argument has been placed. */
    private @Nullable PpToken pragmaOperator(PpToken name) {
      List<PpToken> operand = expander.expand(builtins.operand(name));
      if (operand.size() != 1 || operand.getFirst().getType() != PreprocessorLexer.StringLiteral) {
        throw new BadDirective(
            PreprocessorMessage.MALFORMED_OPERAND, name.location, name, "a string");
      }
      LexedFile line = Tokenizer.lex(Spellings.unquote(operand.getFirst().getText()), lexing);
      List<PpToken> words = new Inclusion(line, 0, names).tokens(0, line.size());
      words.forEach(word -> word.location = name.location);
      return pragmas.obey(words, name.location);
    }

    /** It stands just after the last token, where a missing one is best reported. */
    private static PpToken endOfFile(Frame frame) {
      LexedFile file = frame.source.file;
      int last = file.size() - 1;
      int offset = last < 0 ? 0 : file.offsets[last] + file.text(last).length();
      int location = frame.sourceFile.base() + Math.min(offset, file.text.bytes().length);
      return new PpToken(Token.EOF, location, "", null);
    }
  }
}
