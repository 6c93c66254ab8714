/**
 * GENERIC, the typed tree that a front end hands to the gimplifier. It leaves nothing implicit, and
 * knows nothing of C's syntax. Start at {@link stagcc.ir.generic.TranslationUnit}, then read {@link
 * stagcc.ir.generic.Type}, {@link stagcc.ir.generic.Expr} and {@link stagcc.ir.generic.Stmt}.
 */
package stagcc.ir.generic;
