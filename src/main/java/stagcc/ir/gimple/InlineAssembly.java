package stagcc.ir.gimple;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.target.Mode;

/**
 * An {@code asm} statement. Its template names operands by number only: outputs, then inputs, then
 * labels. An in-out operand is an output and, after the user's inputs, an input tied to it by a
 * digit.
 *
 * <p>The instruction's operands are the addresses of the outputs in memory, then one for each
 * input. Output n, if it is not in memory, is read by a {@link Opcode#RESULT} with immediate n.
 *
 * @param basic written without colons, so that {@code %} in the template is plain text
 * @param clobbers register names, {@code cc} and {@code memory}
 */
public record InlineAssembly(
    String template,
    List<Operand> outputs,
    List<Operand> inputs,
    List<String> clobbers,
    boolean isVolatile,
    boolean basic) {
  /**
   * An output or an input.
   *
   * @param constraint as written, with {@code =} and {@code &}
   * @param mode of the C operand, so possibly I8 or I16; VOID in memory
   * @param inMemory whether the instruction's operand is its address
   * @param register from {@code register int x asm("name")}
   */
  public record Operand(
      String constraint, Mode mode, boolean inMemory, @Nullable String register) {}

  /** Whether it may change memory. */
  public boolean writesMemory() {
    for (Operand output : outputs) {
      if (output.inMemory) {
        return true;
      }
    }
    return basic || clobbers.contains("memory");
  }
}
