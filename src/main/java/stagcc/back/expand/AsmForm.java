package stagcc.back.expand;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Form;
import stagcc.ir.rtl.Operation;
import stagcc.target.Mode;

/** The form of one {@code asm} statement. */
public final class AsmForm extends Form {
  /**
   * How the template's {@code %n} is printed.
   *
   * @param operand its index among the instruction's operands
   * @param mode of the C expression, which sizes a register
   * @param fixed the text of an operand that is on the x87 stack
   */
  public record Printed(int operand, Mode mode, @Nullable String fixed) {}

  public final String template;

  /** Whether the template is plain text, with no operands to fill in. */
  public final boolean isBasic;

  public final List<Printed> printed;

  AsmForm(String template, boolean isBasic, Role[] roles, long clobbers, List<Printed> printed) {
    super("asm", Operation.of(Code.ASM, Mode.VOID), roles, 0, clobbers);
    this.template = template;
    this.isBasic = isBasic;
    this.printed = printed;
  }
}
