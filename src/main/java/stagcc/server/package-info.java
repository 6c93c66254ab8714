/**
 * The resident process, which keeps the compiler warm between commands. {@code client.c} among the
 * resources is the other end. Start at {@link stagcc.server.Server}.
 */
package stagcc.server;
