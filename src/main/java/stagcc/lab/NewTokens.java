package stagcc.lab;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import stagcc.front.preprocess.Names;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Tokens;
import stagcc.source.SourceMap;

/**
 * Gives a dialect's new keywords and operators their types. An operator is made of the
 * preprocessor's tokens, written with no space between. System headers are left as they are.
 */
final class NewTokens implements Tokens {
  private final Tokens source;
  private final Map<String, Integer> types;
  private final Set<String> operatorStarts = new HashSet<>();
  private final SourceMap sources;
  private final List<PpToken> ahead = new ArrayList<>();

  NewTokens(Tokens source, Map<String, Integer> types, SourceMap sources) {
    this.source = source;
    this.types = types;
    this.sources = sources;
    for (String text : types.keySet()) {
      IntStream.rangeClosed(1, text.length())
          .forEach(length -> operatorStarts.add(text.substring(0, length)));
    }
  }

  /** The same for a list. */
  List<PpToken> classify(List<PpToken> tokens) {
    Deque<PpToken> rest = new ArrayDeque<>(tokens);
    List<PpToken> waiting = new ArrayList<>();
    List<PpToken> classified = new ArrayList<>();
    PpToken end = new PpToken(Token.EOF, SourceMap.NOWHERE, "", null);
    while (!rest.isEmpty() || (!waiting.isEmpty() && waiting.getFirst() != end)) {
      classified.add(next(waiting, () -> rest.isEmpty() ? end : rest.remove()));
    }
    return classified;
  }

  @Override
  public PpToken next() {
    return next(ahead, source::next);
  }

  private PpToken next(List<PpToken> waiting, Supplier<PpToken> supply) {
    PpToken first = waiting.isEmpty() ? supply.get() : waiting.removeFirst();
    String text = first.getText();
    if (!operatorStarts.contains(text) || sources.isSystem(first.location())) {
      return first;
    }
    String longest = text;
    int taken = 0;
    for (int count = 1; !first.hasName() && operatorStarts.contains(text); count++) {
      if (waiting.size() < count) {
        waiting.add(supply.get());
      }
      PpToken next = waiting.get(count - 1);
      if (next.hasSpaceBefore() || next.startsLine() || next.getType() == Token.EOF) {
        break;
      }
      text += next.getText();
      if (types.containsKey(text)) {
        longest = text;
        taken = count;
      }
    }
    Integer type = types.get(longest);
    if (type == null) {
      return first;
    } else if (taken == 0) {
      first.setType(type);
      return first;
    }
    waiting.subList(0, taken).clear();
    return first.as(type, longest, null);
  }

  @Override
  public Names names() {
    return source.names();
  }

  @Override
  public List<PpToken> pragmaWords(PpToken pragma) {
    return source.pragmaWords(pragma);
  }
}
