/**
 * The passes that work on a function's control-flow graph, before and after register allocation.
 */
package stagcc.back.flow;
