/**
 * Passes over loops. {@link stagcc.middle.loop.LoopForm} gives each a preheader and one latch;
 * {@link stagcc.middle.loop.Evolutions} and {@link stagcc.middle.loop.CountedLoop} say how values
 * change and how often a loop runs.
 */
package stagcc.middle.loop;
