/**
 * gcc's command line. {@link stagcc.driver.options.Option} is the one table of options; {@link
 * stagcc.driver.options.Request} is what a command line asks for.
 */
package stagcc.driver.options;
