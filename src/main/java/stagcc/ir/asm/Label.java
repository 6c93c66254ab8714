package stagcc.ir.asm;

/**
 * A label private to the object, printed as {@code .L<scope>_<number>}. Labels are values: any
 * listing may define or name any label. Both numbers should be small and dense, since the assembler
 * indexes arrays by them. Threads stay apart by using a scope each.
 */
public record Label(int scope, int number) implements Symbol {}
