package stagcc.back.machine;

import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Printer;
import stagcc.ir.rtl.Rtx;
import stagcc.ir.rtl.SymbolRef;

/** Turns RTL operands into the assembler's, for templates and for {@code asm} statements alike. */
public abstract class Syntax {
  protected final Frame frame;

  protected Syntax(Frame frame) {
    this.frame = frame;
  }

  /**
   * An operand, as a modifier such as the {@code k} of {@code %k1} asks. It may first emit
   * instructions that bring an address into reach. Null if the modifier does not apply.
   */
  public abstract @Nullable Operand operand(Rtx value, char modifier, Modifier relocation);

  /** An argument of a template, from its text with {@code _} for each of these operands. */
  public abstract Operand compose(String shape, Operand[] parts);

  /**
   * Emits the instructions for a line such as {@code @constant}, which no template can spell out.
   */
  public abstract void perform(String directive, Rtx[] operands);

  /** An operand's text in an {@code asm} statement; null if the modifier does not apply. */
  public abstract @Nullable String text(Rtx value, char modifier, Printer printer);

  /** Whether braces in an {@code asm} statement enclose a choice of dialects. */
  public abstract boolean hasDialects();

  protected static Expression reference(SymbolRef symbol, long offset, Modifier relocation) {
    return symbol.symbol.reference(offset, relocation);
  }
}
