package stagcc.back.md;

import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Rtx;

/** The tests and conditions that a description names, but that only code can answer. */
public interface Facts {
  /** Whether a constant passes a test such as {@code logical_immediate}. */
  boolean passes(String test, Const constant);

  /** Whether a condition such as {@code elf} holds for a pattern with these operands. */
  boolean holds(String condition, Rtx[] operands);
}
