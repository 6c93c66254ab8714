/**
 * The Mach-O linker. {@link stagcc.linker.macho.MachOLinker} is the whole story. Objects are cut
 * into atoms, the blocks that start at symbols, and everything after that works on atoms and their
 * references. {@code input} reads the command line and the libraries.
 */
package stagcc.linker.macho;
