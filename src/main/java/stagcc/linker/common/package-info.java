/**
 * What both linkers use: their surroundings, their diagnostics, and the reading of archives and
 * options.
 */
package stagcc.linker.common;
