/**
 * Register transfer language: what the back end works on between GIMPLE and a listing. An {@link
 * stagcc.ir.rtl.Insn} starts as a tree of {@link stagcc.ir.rtl.Rtx} expressions; instruction
 * selection gives it a {@link stagcc.ir.rtl.Form} and operands. Start at {@link
 * stagcc.ir.rtl.RtlFunction}.
 */
package stagcc.ir.rtl;
