package stagcc.source;

/**
 * The source from the token at {@code first} through the token at {@code last}. Among the arguments
 * of a diagnostic, after those of its text, it is underlined.
 */
public record Range(int first, int last) {}
