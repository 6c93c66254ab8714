package stagcc.front.parse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Spellings;
import stagcc.front.preprocess.Tokens;
import stagcc.grammar.CParser;
import stagcc.settings.Visibility;
import stagcc.source.Diagnostics;
import stagcc.source.WarningHistory;

/**
 * Takes out of the token stream what may stand anywhere and so is not in the grammar: pragmas,
 * {@code __extension__} and stray characters. It keeps what they said for semantic analysis.
 */
public final class PragmaState implements Predicate<PpToken> {
  private static final int LARGEST_PACKING = 16;

  /** {@code #pragma weak name}, perhaps with {@code = target}. */
  public record Weak(PpToken name, @Nullable PpToken target) {}

  private record SavedPacking(String name, int packing) {}

  private final Tokens source;
  private final Diagnostics diagnostics;
  private final WarningHistory history;
  private final Demands demands;
  private final Deque<SavedPacking> savedPackings = new ArrayDeque<>();
  private final Map<Token, Integer> packingAtBrace = new IdentityHashMap<>();
  private Deque<Visibility> visibilities = new ArrayDeque<>();
  private final List<Weak> weakNames = new ArrayList<>();
  private final Map<Name, String> externalNames = new LinkedHashMap<>();
  private final Deque<String> savedOptions = new ArrayDeque<>();
  private String optimizeOptions = "";
  private int packing;
  private boolean extension;

  public PragmaState(Tokens source, Diagnostics diagnostics) {
    this.source = source;
    this.diagnostics = diagnostics;
    history = diagnostics.history();
    demands = new Demands(diagnostics);
  }

  /** The greatest alignment of the members of the record that this brace closes; 0 for any. */
  public int packingAt(Token closingBrace) {
    return packingAtBrace.getOrDefault(closingBrace, 0);
  }

  public @Nullable Visibility visibility() {
    return visibilities.peek();
  }

  /** The operands of each {@code #pragma GCC optimize} in force. */
  public String optimizeOptions() {
    return optimizeOptions;
  }

  public Demands demands() {
    return demands;
  }

  public List<Weak> weakNames() {
    return weakNames;
  }

  /** What {@code #pragma redefine_extname} asked for. */
  public Map<Name, String> externalNames() {
    return externalNames;
  }

  /** Whether {@code __extension__} has been seen since this was last asked. */
  public boolean takeExtension() {
    boolean seen = extension;
    extension = false;
    return seen;
  }

  /** Runs the analysis of a postponed declaration, to which none of this applies. */
  void setAsideDuring(Runnable analysis) {
    Deque<Visibility> inForce = visibilities;
    boolean seen = takeExtension();
    visibilities = new ArrayDeque<>(0);
    analysis.run();
    visibilities = inForce;
    extension = seen;
  }

  /** Whether a token is for the parser. */
  @Override
  public boolean test(PpToken token) {
    switch (token.getType()) {
      case CParser.Pragma -> obey(source.pragmaWords(token), token.location());
      case CParser.Extension -> extension = true;
      case CParser.Other, CParser.Hash, CParser.HashHash -> reportStray(token);
      default -> {
        if (packing != 0 && token.getType() == CParser.RightBrace) {
          packingAtBrace.put(token, packing);
        }
        history.tokenRead(token.location());
        return true;
      }
    }
    return false;
  }

  private void reportStray(PpToken token) {
    String text = Spellings.decode(token.spelling());
    if (text.startsWith("\"") || text.startsWith("'")) {
      diagnostics.report(SyntaxMessage.UNTERMINATED_LITERAL, token.location(), text.charAt(0));
    }
    diagnostics.report(
        SyntaxMessage.STRAY_CHARACTER,
        token.location(),
        text.charAt(0) < ' ' ? "\\" + Integer.toOctalString(text.charAt(0)) : text);
  }

  private void obey(List<PpToken> words, int location) {
    List<String> texts = words.stream().map(PpToken::getText).toList();
    int nameLength = Math.min(texts.size(), texts.indexOf("GCC") == 0 ? 2 : 1);
    String name = String.join(" ", texts.subList(0, nameLength));
    List<String> operands = texts.subList(nameLength, texts.size());
    boolean understood =
        switch (name) {
          case "pack" -> pack(operands);
          case "weak" -> weak(words.subList(1, words.size()));
          case "redefine_extname" -> {
            boolean wellFormed = operands.size() == 2 && words.get(1).hasName();
            if (wellFormed) {
              externalNames.put(words.get(1).name(), operands.get(1));
            }
            yield wellFormed;
          }
          case "GCC diagnostic" -> diagnostic(operands);
          case "GCC visibility" -> visibility(operands);
          case "GCC optimize", "GCC push_options", "GCC pop_options", "GCC reset_options" -> {
            changeOptions(name, String.join("", operands));
            yield true;
          }
          case "STDC" -> demands.addStandard(operands, location);
          case "GCC target" -> !demands.add(String.join("", operands), location).isEmpty();
          case "scalar_storage_order" -> {
            if (operands.contains("big")) {
              diagnostics.report(SyntaxMessage.UNSUPPORTED_PRAGMA, location, Spellings.join(words));
            }
            yield true;
          }
          // These advise the optimizer, or ask for what it does anyway.
          case "",
              "GCC unroll",
              "GCC ivdep",
              "GCC novector",
              "GCC dependency",
              "region",
              "endregion" ->
              true;
          default -> {
            diagnostics.report(SyntaxMessage.UNKNOWN_PRAGMA, location, name);
            yield true;
          }
        };
    if (!understood) {
      diagnostics.report(
          SyntaxMessage.MALFORMED_PRAGMA, location, Spellings.decode(Spellings.join(words)));
    }
  }

  private void changeOptions(String pragma, String given) {
    switch (pragma) {
      case "GCC optimize" -> optimizeOptions += given;
      case "GCC push_options" -> savedOptions.push(optimizeOptions);
      case "GCC pop_options" -> optimizeOptions = savedOptions.isEmpty() ? "" : savedOptions.pop();
      default -> optimizeOptions = "";
    }
  }

  private boolean pack(List<String> operands) {
    String text = String.join("", operands);
    if (!text.matches("\\((|\\d\\d?|push(,[A-Za-z_]\\w*)?(,\\d\\d?)?|pop(,[A-Za-z_]\\w*)?)\\)")) {
      return false;
    }
    List<String> items = List.of(text.substring(1, text.length() - 1).split(",", -1));
    boolean hasNumber = items.getLast().matches("\\d+");
    int number = hasNumber ? Integer.parseInt(items.getLast()) : 0;
    if (Integer.bitCount(number) > 1 || number > LARGEST_PACKING) {
      return false;
    }
    String name = items.size() > (hasNumber ? 2 : 1) ? items.get(1) : "";
    switch (items.getFirst()) {
      case "push" -> {
        savedPackings.push(new SavedPacking(name, packing));
        packing = hasNumber ? number : packing;
      }
      case "pop" -> {
        while (!name.isEmpty()
            && savedPackings.size() > 1
            && !savedPackings.getFirst().name.equals(name)) {
          savedPackings.pop();
        }
        if (savedPackings.isEmpty()) {
          return false;
        }
        packing = savedPackings.pop().packing;
      }
      default -> packing = number;
    }
    return true;
  }

  private boolean weak(List<PpToken> operands) {
    boolean alias =
        operands.size() == 3
            && operands.get(1).getType() == CParser.Assign
            && operands.get(2).hasName();
    return (alias || operands.size() == 1)
        && operands.getFirst().hasName()
        && weakNames.add(new Weak(operands.getFirst(), alias ? operands.get(2) : null));
  }

  private boolean diagnostic(List<String> operands) {
    if (operands.equals(List.of("push"))) {
      history.push();
    } else if (operands.equals(List.of("pop"))) {
      history.pop();
    } else {
      return operands.size() == 2
          && history.change(operands.get(0), operands.get(1).replace("\"", ""));
    }
    return true;
  }

  private boolean visibility(List<String> operands) {
    for (Visibility visibility : Visibility.values()) {
      if (operands.equals(List.of("push", "(", visibility.name().toLowerCase(Locale.ROOT), ")"))) {
        visibilities.push(visibility);
        return true;
      }
    }
    return operands.equals(List.of("pop")) && visibilities.poll() != null;
  }
}
