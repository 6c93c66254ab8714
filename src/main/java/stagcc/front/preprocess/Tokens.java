package stagcc.front.preprocess;

import java.util.List;

/** Preprocessed tokens, made as they are asked for. */
public interface Tokens {
  Names names();

  /** The next token; at the end, an {@code EOF} token each time. */
  PpToken next();

  /** The words of a {@code Pragma} token that {@link #next} returned, without {@code #pragma}. */
  List<PpToken> pragmaWords(PpToken pragma);
}
