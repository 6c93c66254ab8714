/**
 * GIMPLE: three-address code in basic blocks, in SSA form. Start at {@link
 * stagcc.ir.gimple.Opcode}, which says what each instruction means, and at {@link
 * stagcc.ir.gimple.Builder}, which makes them. A {@link stagcc.ir.gimple.GimpleUnit} holds the
 * symbols, data and functions of one translation unit.
 */
package stagcc.ir.gimple;
