/**
 * Turns listings or text into an object file. Start at {@link stagcc.assembler.Assembler}.
 *
 * <p>Both ways in lead to one {@code unit.Assembly}, which holds sections and symbols. An encoder
 * for each CPU interprets that CPU's instruction table, {@code text} reads the source form, and
 * {@code format} writes ELF or Mach-O.
 */
package stagcc.assembler;
