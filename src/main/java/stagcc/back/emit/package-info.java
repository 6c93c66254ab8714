/**
 * Writes listings: a function's instructions from their templates ({@link
 * stagcc.back.emit.FunctionEmitter}), and a unit's data ({@link stagcc.back.emit.DataEmitter}).
 */
package stagcc.back.emit;
