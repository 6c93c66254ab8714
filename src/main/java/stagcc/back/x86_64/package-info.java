/**
 * The x86-64 CPU: its registers, frames and operand syntax. Its instructions are in {@code
 * x86_64.md}.
 */
package stagcc.back.x86_64;
