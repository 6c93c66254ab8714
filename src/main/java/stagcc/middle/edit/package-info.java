/** Changes to the control-flow graph that keep SSA form: moving edges, and copying blocks. */
package stagcc.middle.edit;
