/**
 * {@code -fdump-html}: one offline page that sets every stage of a function side by side. The
 * page's script and style are resources; {@link stagcc.views.explorer.Explorer} gathers its data.
 */
package stagcc.views.explorer;
