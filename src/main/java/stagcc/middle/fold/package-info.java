/**
 * Constant folding and algebraic identities, each written once. Passes call {@link
 * stagcc.middle.fold.Simplifier}, which hands an instruction to the rules for its opcode.
 */
package stagcc.middle.fold;
