package stagcc.back.regalloc;

import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Rtx;

/**
 * Makes the few instructions that passes add after selection. Each takes its place from another.
 */
public interface Moves {
  /** A move between two registers, or a register and memory. */
  Insn move(Rtx to, Rtx from, Insn place);

  Insn jump(Insn place);
}
