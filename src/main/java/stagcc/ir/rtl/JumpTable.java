package stagcc.ir.rtl;

import stagcc.ir.asm.Label;

/**
 * The targets of an indirect jump: entry n is {@code source}'s successor number {@code entries[n]}.
 *
 * @param relative whether entries are 32-bit distances from the table, or else addresses
 */
@SuppressWarnings("ArrayRecordComponent")
public record JumpTable(Label label, BasicBlock source, int[] entries, boolean relative) {}
