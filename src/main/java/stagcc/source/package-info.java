/**
 * Source files as bytes, locations as single numbers, and the messages that point at them. Start at
 * {@link stagcc.source.SourceMap} and {@link stagcc.source.Diagnostics}.
 */
package stagcc.source;
