/**
 * One unit on its way to an object: its sections and symbols, the layout that relaxes branches, and
 * the unwind and line tables. Start at {@link stagcc.assembler.unit.Assembly}.
 */
package stagcc.assembler.unit;
