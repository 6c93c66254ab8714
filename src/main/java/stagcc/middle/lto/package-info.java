/**
 * Link-time optimization: GIMPLE as bytes in an object file, and the merging of many units into
 * one. Start at {@link stagcc.middle.lto.LinkTime}.
 */
package stagcc.middle.lto;
