/**
 * GIMPLE as text, in the look of gcc's dumps. {@link stagcc.ir.gimple.text.GimplePrinter} writes
 * it, and what it writes reads back by {@code grammar/Gimple.g4}.
 */
package stagcc.ir.gimple.text;
