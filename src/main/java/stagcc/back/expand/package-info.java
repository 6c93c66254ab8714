/**
 * Turns GIMPLE into RTL, nearly one instruction for one, and out of SSA form. It knows no CPU.
 * Start at {@link stagcc.back.expand.Expander}.
 */
package stagcc.back.expand;
