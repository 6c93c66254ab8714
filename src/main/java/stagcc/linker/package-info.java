/**
 * Joins objects and libraries into programs and shared libraries. Start at {@link
 * stagcc.linker.Linker}. There are two linkers of one shape, {@code elf} and {@code macho}; what
 * they share is in {@code common}. {@code tools} has the command lines of ar, ranlib and nm.
 */
package stagcc.linker;
