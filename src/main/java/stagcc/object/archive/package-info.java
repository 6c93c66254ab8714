/**
 * Static libraries: {@code ar} archives in GNU's form, thin or not, and in BSD's form, which macOS
 * uses.
 */
package stagcc.object.archive;
