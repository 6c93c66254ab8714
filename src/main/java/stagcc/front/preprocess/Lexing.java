package stagcc.front.preprocess;

/**
 * The options that change how bytes become tokens.
 *
 * @param assembly whether {@code $} stands apart from the name that follows it
 * @param comments whether comments outside directives are kept as tokens
 */
record Lexing(
    boolean trigraphs,
    boolean digitSeparators,
    boolean assembly,
    boolean comments,
    boolean rawStrings) {
  static final int VARIANTS = 32;
  static final Lexing PLAIN = new Lexing(false, true, false, false, false);

  int variant() {
    return (trigraphs ? 1 : 0)
        | (digitSeparators ? 2 : 0)
        | (assembly ? 4 : 0)
        | (comments ? 8 : 0)
        | (rawStrings ? 16 : 0);
  }
}
