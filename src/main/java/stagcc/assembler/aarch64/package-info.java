/** arm64: an encoder that interprets the instruction table, and the syntax of operands. */
package stagcc.assembler.aarch64;
