/**
 * Ways to look inside: dumps of each stage, LLVM IR, and the HTML explorer. A view only watches,
 * and changes no byte of the output. Start at {@link stagcc.views.View}.
 */
package stagcc.views;
