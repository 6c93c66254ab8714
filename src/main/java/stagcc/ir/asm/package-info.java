/**
 * Instructions and directives in memory: what the back end writes and the assembler reads. Start at
 * {@link stagcc.ir.asm.Listing}. {@link stagcc.ir.asm.Printer} gives the same listing as text.
 */
package stagcc.ir.asm;
