/**
 * ELF64 for little-endian machines. {@link stagcc.object.elf.ElfFile} reads any kind of file, and
 * {@link stagcc.object.elf.RelocatableWriter} writes objects.
 */
package stagcc.object.elf;
