/**
 * The commands that build systems expect beside a linker: {@code stag-ar}, {@code stag-ranlib} and
 * {@code stag-nm}.
 */
package stagcc.linker.tools;
