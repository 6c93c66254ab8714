package stagcc.ir.generic;

import java.util.List;

/**
 * What a function shares with those that are nested in it. Each of them takes the address of {@code
 * table} as its first parameter, the static chain, and may then name the table and the shared
 * variables as if they were its own.
 *
 * @param table pointers, filled on entry: the function's own static chain, then one to each of
 *     {@code shared}
 * @param epilogue evaluated last on each return
 */
public record Frame(Variable table, List<Variable> shared, List<Expr> epilogue) {}
