/** Passes over the values and the branches of one function. */
package stagcc.middle.scalar;
