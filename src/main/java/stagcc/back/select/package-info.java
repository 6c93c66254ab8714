/**
 * Chooses instructions by the machine description: {@link stagcc.back.select.Selector} before
 * register allocation, and {@link stagcc.back.select.Recognizer} for what later passes make.
 */
package stagcc.back.select;
