/** Passes that look across functions: inlining, and what follows from the call graph. */
package stagcc.middle.ipa;
