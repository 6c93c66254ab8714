/**
 * The ELF linker. {@link stagcc.linker.elf.ElfLinker} is the whole story, one step to a line; the
 * steps are the other classes here, and {@code input} reads the command line and the files.
 */
package stagcc.linker.elf;
