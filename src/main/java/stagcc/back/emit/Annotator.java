package stagcc.back.emit;

import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Insn;

/** Adds to a function's listing what changes no instruction: debug information, or comments. */
public interface Annotator {
  /** At the function's first instruction, which may be the prologue's. */
  void begin();

  /** Before each block that has been laid out, and after its label. */
  default void beforeBlock(BasicBlock block) {}

  void before(Insn insn);

  /** After the last instruction. */
  default void end() {}
}
