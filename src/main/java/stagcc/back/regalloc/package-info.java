/**
 * Gives each pseudo-register a hard register or a place in the frame. It knows no CPU: it sees a
 * {@link stagcc.back.regalloc.RegisterFile} and the roles of operands. Start at {@link
 * stagcc.back.regalloc.RegisterAllocator}.
 */
package stagcc.back.regalloc;
