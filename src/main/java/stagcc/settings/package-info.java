/**
 * What the command line chose, as the stages see it. The driver fills in one {@link
 * stagcc.settings.Settings}; everything else only reads it.
 */
package stagcc.settings;
