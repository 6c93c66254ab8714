/** The public interface for JVM programs: {@link stagcc.api.Toolchain}. All else may change. */
package stagcc.api;
