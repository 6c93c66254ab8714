/**
 * The middle end: GENERIC in, optimized GIMPLE out. After {@code gimplify}, start at {@link
 * stagcc.middle.Passes}, the table of all passes, which {@link stagcc.middle.Optimizer} runs.
 */
package stagcc.middle;
