/**
 * x86-64: an encoder that interprets the instruction table, and the AT&amp;T syntax of operands.
 */
package stagcc.assembler.x86_64;
