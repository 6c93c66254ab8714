/**
 * Facts about GIMPLE that several passes need: loops, aliasing, known bits, uses and calls. Nothing
 * here changes the code. A pass reaches them through its {@link stagcc.middle.analysis.Context}.
 */
package stagcc.middle.analysis;
