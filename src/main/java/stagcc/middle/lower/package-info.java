/** The last passes, which run at every level: they leave only what the back end can expand. */
package stagcc.middle.lower;
