package stagcc.front.preprocess;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.HeaderSearch.Header;
import stagcc.grammar.PreprocessorLexer;
import stagcc.source.Position;

/** Obeys the pragmas that concern preprocessing, and wraps each other one in a token. */
final class Pragmas {
  private final FileStack files;
  private final MacroExpander expander;
  private final Names names;
  private final Reporter reporter;
  private final Map<Name, List<@Nullable Macro>> savedMacros = new HashMap<>();
  private final Map<Integer, List<PpToken>> wordsByLocation = new ConcurrentHashMap<>();

  Pragmas(FileStack files, MacroExpander expander, Names names, Reporter reporter) {
    this.files = files;
    this.expander = expander;
    this.names = names;
    this.reporter = reporter;
  }

  /** Returns the token for the parser, if the pragma is for the parser. */
  @Nullable PpToken obey(List<PpToken> words, int location) {
    boolean prefixed = words.size() > 1 && words.getFirst().isWord("GCC");
    int nameLength = Math.min(prefixed ? 2 : 1, words.size());
    List<PpToken> operands = words.subList(nameLength, words.size());
    switch (Spellings.join(words.subList(0, nameLength))) {
      case "once" -> files.includeTopOnlyOnce();
      case "push_macro" -> {
        Name name = names.intern(text(operands, location));
        savedMacros.computeIfAbsent(name, _ -> new ArrayList<>()).add(name.macro);
      }
      case "pop_macro" -> {
        Name name = names.intern(text(operands, location));
        List<@Nullable Macro> saved = savedMacros.getOrDefault(name, List.of());
        if (!saved.isEmpty()) {
          name.macro = saved.removeLast();
        }
      }
      case "GCC system_header" -> makeSystemHeader(location);
      case "GCC poison" ->
          operands.stream()
              .filter(PpToken::hasName)
              .forEach(word -> word.name().macro = BuiltinMacro.POISONED);
      case "GCC warning" -> say(PreprocessorMessage.PRAGMA_WARNING, operands, location);
      case "GCC error" -> say(PreprocessorMessage.PRAGMA_ERROR, operands, location);
      case "message" ->
          say(PreprocessorMessage.PRAGMA_MESSAGE, expander.expand(operands), location);
      default -> {
        wordsByLocation.put(location, words);
        return new PpToken(
            PreprocessorLexer.Pragma, location, "#pragma " + Spellings.join(words), null);
      }
    }
    return null;
  }

  List<PpToken> wordsOf(PpToken pragma) {
    return wordsByLocation.getOrDefault(pragma.location, List.of());
  }

  private void makeSystemHeader(int location) {
    if (files.depth() > 0) {
      FileStack.Frame frame = files.top();
      int here = reporter.sources().inFile(location);
      Position position = reporter.sources().position(here);
      frame.header = new Header(frame.header.name(), frame.header.directory(), true);
      frame.sourceFile.rename(here, position.file(), position.line() + 1, true);
    }
  }

  private void say(PreprocessorMessage message, List<PpToken> operands, int location) {
    reporter.report(message, location, text(operands, location));
  }

  /** The string literals among the operands, joined. */
  private static String text(List<PpToken> operands, int location) {
    List<String> parts = new ArrayList<>();
    for (PpToken token : operands) {
      if (token.getType() == PreprocessorLexer.StringLiteral) {
        parts.add(Spellings.decode(Spellings.unquote(token.getText())));
      }
    }
    if (parts.isEmpty()) {
      throw new BadDirective(
          PreprocessorMessage.MALFORMED_OPERAND, location, "#pragma", "a string");
    }
    return String.join("", parts);
  }
}
