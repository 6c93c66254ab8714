/**
 * The back end: GIMPLE in, listings out. {@link stagcc.back.RtlPass} lists the steps that a
 * function goes through, and {@link stagcc.back.BackEnd} runs them.
 */
package stagcc.back;
