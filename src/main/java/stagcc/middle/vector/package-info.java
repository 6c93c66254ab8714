/** The vectorizers: one for loops, and one for runs of stores in straight-line code. */
package stagcc.middle.vector;
