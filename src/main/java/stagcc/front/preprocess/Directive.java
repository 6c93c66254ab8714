package stagcc.front.preprocess;

import org.jspecify.annotations.Nullable;

/**
 * A parsed directive. Its numbers are indices of tokens in its file.
 *
 * @param rest the first token that the grammar left unread
 * @param end the newline
 * @param definition what a {@code #define} says
 */
record Directive(int rest, int end, @Nullable Definition definition) {}
