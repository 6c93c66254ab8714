/** Passes that turn memory into values, and remove loads and stores. */
package stagcc.middle.memory;
