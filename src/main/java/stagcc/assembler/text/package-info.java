/**
 * Reads assembly text. {@link stagcc.assembler.text.TextReader} splits it into statements and
 * expands macros; the grammar {@code Assembly.g4} parses their operands; and the directives act on
 * the unit.
 */
package stagcc.assembler.text;
