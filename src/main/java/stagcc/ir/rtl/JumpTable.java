package stagcc.ir.rtl;

import java.util.List;
import stagcc.ir.asm.Label;

/**
 * The targets of an indirect jump: entry n is {@code successors.get(entries[n])}.
 *
 * @param successors the jump's own list, so that the table follows when an edge is redirected
 * @param relative whether entries are 32-bit distances from the table, or else addresses
 */
@SuppressWarnings("ArrayRecordComponent")
public record JumpTable(
    Label label, List<BasicBlock> successors, int[] entries, boolean relative) {}
