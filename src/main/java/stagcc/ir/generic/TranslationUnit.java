package stagcc.ir.generic;

import java.util.List;

/**
 * A checked source file.
 *
 * @param symbols the functions and static variables that it defines (static locals and aliases
 *     too), in order. A symbol that is only declared, and an {@linkplain Attribute#ANONYMOUS
 *     anonymous} variable, is found by following references.
 * @param assembly the text of each {@code asm} at file scope, one {@code char} for each byte
 */
public record TranslationUnit(Types types, List<Symbol> symbols, List<String> assembly) {}
