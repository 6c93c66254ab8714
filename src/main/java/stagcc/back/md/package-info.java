/**
 * Machine descriptions: reads a CPU's {@code .md} file into patterns, compiles those into decision
 * trees, and matches RTL against the trees. Start at {@link stagcc.back.md.Description}.
 */
package stagcc.back.md;
