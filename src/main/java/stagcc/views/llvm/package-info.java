/** {@code -S -emit-llvm}: GIMPLE as LLVM IR. Start at {@link stagcc.views.llvm.LlvmPrinter}. */
package stagcc.views.llvm;
