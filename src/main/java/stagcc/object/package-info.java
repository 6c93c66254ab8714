/**
 * Object files, libraries and archives as formats: their constants, readers and writers. The
 * assembler and the linkers share them, and {@link stagcc.object.Field}, which knows how an address
 * sits in an instruction.
 */
package stagcc.object;
