/**
 * The command line, and the plan of a run: which inputs go through which stages, and where the
 * results are written. Only this package joins the stages. Start at {@link stagcc.driver.Driver};
 * {@code Compilation} takes one source file from bytes to an object.
 */
package stagcc.driver;
