package stagcc.assembler.text;

import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Rejection;

/** How one CPU's instructions are written. An instance serves one unit. */
public interface Syntax {
  /** Assembles an instruction, or throws a {@link Rejection}. */
  void instruction(Statement statement, Operands operands, Assembly assembly);

  /** Carries out a directive that only this CPU has, and says whether it was one. */
  boolean directive(Statement statement, Operands operands, Assembly assembly);

  /** The DWARF number of a register, or -1. */
  int dwarfRegister(String name);

  /** The bytes of {@code .word}. */
  int wordSize();

  /** Whether ELF's {@code .align} takes an exponent rather than a number of bytes. */
  boolean alignsByExponent();

  /** Emits what was held back until the end of the unit. */
  default void finish(Assembly assembly) {}
}
