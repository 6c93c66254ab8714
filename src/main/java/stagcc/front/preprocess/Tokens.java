package stagcc.front.preprocess;

import java.util.List;
import java.util.function.Consumer;

/** Preprocessed tokens, made as they are asked for. */
public interface Tokens {
  Names names();

  /** The next token; at the end, an {@code EOF} token each time. */
  PpToken next();

  /** The words of a {@code Pragma} token that {@link #next} returned, without {@code #pragma}. */
  List<PpToken> pragmaWords(PpToken pragma);

  /** The same tokens, each of which is shown to {@code watcher} as it passes. */
  default Tokens watched(Consumer<PpToken> watcher) {
    Tokens source = this;
    return new Tokens() {
      @Override
      public Names names() {
        return source.names();
      }

      @Override
      public PpToken next() {
        PpToken token = source.next();
        watcher.accept(token);
        return token;
      }

      @Override
      public List<PpToken> pragmaWords(PpToken pragma) {
        return source.pragmaWords(pragma);
      }
    };
  }
}
