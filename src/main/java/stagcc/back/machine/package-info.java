/**
 * All that the back end asks of a CPU, beyond its {@code .md} file. A CPU's package extends {@link
 * stagcc.back.machine.Machine}, {@link stagcc.back.machine.Frame} and {@link
 * stagcc.back.machine.Syntax}.
 */
package stagcc.back.machine;
