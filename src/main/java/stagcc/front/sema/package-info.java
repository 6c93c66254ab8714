/**
 * Semantic analysis: parse trees in, GENERIC out, and a message for each broken constraint. {@link
 * stagcc.front.sema.Analyzer} introduces the topics to each other; each {@link
 * stagcc.front.sema.Topic} is one part of the standard. What is wrong becomes an error type or an
 * invalid expression, about which nothing more is said.
 */
package stagcc.front.sema;
