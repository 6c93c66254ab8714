/**
 * The arm64 CPU: its registers, frames and operand syntax. Its instructions are in {@code
 * aarch64.md}.
 */
package stagcc.back.aarch64;
