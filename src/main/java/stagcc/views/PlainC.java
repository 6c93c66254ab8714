package stagcc.views;

import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Spellings;
import stagcc.front.preprocess.Tokens;
import stagcc.grammar.PreprocessorLexer;

/**
 * {@code -fdump-desugared}: the program after preprocessing and rewriting, indented by its braces.
 */
public final class PlainC implements View {
  private final StringBuilder text = new StringBuilder();
  private int braces;
  private int parentheses;
  private @Nullable PpToken previous;

  @Override
  public Tokens rewritten(Tokens tokens) {
    return tokens.watched(this::add);
  }

  private void add(PpToken token) {
    int type = token.getType();
    if (type == Token.EOF) {
      return;
    }
    String last = previous == null ? "" : previous.getText();
    String next = token.getText();
    braces -= next.equals("}") ? 1 : 0;
    boolean breaks =
        type == PreprocessorLexer.Pragma
            || last.startsWith("#pragma")
            || next.equals("}")
            || last.equals("{")
            || (last.equals(";") && parentheses <= 0)
            || (last.equals("}") && !Set.of(";", ",", ")", "else").contains(next));
    if (breaks) {
      text.append('\n').repeat("  ", Math.clamp(braces, 0, Byte.MAX_VALUE));
    } else if (previous != null && needsSpace(previous, token)) {
      text.append(' ');
    }
    text.append(Spellings.decode(token.spelling()));
    braces += next.equals("{") ? 1 : 0;
    parentheses += next.equals("(") ? 1 : next.equals(")") ? -1 : 0;
    previous = token;
  }

  private static boolean needsSpace(PpToken left, PpToken right) {
    boolean hugs =
        Set.of("(", "[").contains(left.getText())
            || Set.of(")", "]", ",", ";").contains(right.getText());
    return !hugs
        && (right.hasSpaceBefore() || right.startsLine() || Spellings.wouldJoin(left, right));
  }

  @Override
  public void write(Sink sink) {
    sink.add(STANDARD_OUTPUT, text + "\n");
  }
}
