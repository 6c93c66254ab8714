/**
 * DWARF 5. A {@link stagcc.back.debug.FunctionRecorder} watches each function being emitted, and
 * {@link stagcc.back.debug.DebugInformation} then describes the unit. The assembler makes the line
 * table and the call-frame information from directives.
 */
package stagcc.back.debug;
