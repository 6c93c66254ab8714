/**
 * Writes a laid-out unit as an ELF or Mach-O object, and knows how each format names its sections.
 */
package stagcc.assembler.format;
