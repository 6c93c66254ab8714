/**
 * What the toolchain needs from the machine it runs on: the caller's directory and streams, worker
 * threads, files that appear whole, and a cache that outlives a job. Start at {@link
 * stagcc.host.Invocation}.
 */
package stagcc.host;
