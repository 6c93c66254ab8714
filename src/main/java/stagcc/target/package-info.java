/** Facts about the machines we compile for. Start at {@link stagcc.target.Target}. */
package stagcc.target;
