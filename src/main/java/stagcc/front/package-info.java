/**
 * The C front end: source text in, GENERIC out, by way of {@code preprocess}, {@code parse} and
 * {@code sema}. Start at {@link stagcc.front.FrontEnd}.
 */
package stagcc.front;
