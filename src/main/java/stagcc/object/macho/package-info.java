/**
 * 64-bit Mach-O: its constants, and {@link stagcc.object.macho.MachOFile}, which reads objects and
 * images.
 */
package stagcc.object.macho;
