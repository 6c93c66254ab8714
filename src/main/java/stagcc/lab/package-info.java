/**
 * The grammar laboratory. ANTLR's interpreter runs an edited or extended grammar over the real
 * tokens and scopes, rewrites what the extensions added, and hands plain C on to the front end. An
 * ordinary compile loads none of this. Start at {@link stagcc.lab.Experiment}.
 */
package stagcc.lab;
