package stagcc.assembler.unit;

import stagcc.ir.asm.Label;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Section;

/** What differs between the objects that the assembler writes. */
public interface ObjectFormat {
  Contents.Header header(Section section);

  /** The section of the unwind tables. */
  Contents.Header frameSection();

  /** Takes note of a function that has an entry in the unwind tables. */
  default void indexFrame(Assembly assembly, Label function, long size) {}

  /** Says what holds for all that the compiler writes, as the last line of its text does. */
  void markCompiled(Assembly assembly);

  /** Whether a reference from the symbol's own section needs no relocation. */
  boolean bindsLocally(Definition symbol, Modifier modifier, boolean isJump);

  /** Resolves the fixups of a unit that has been laid out, and writes it. */
  byte[] write(Assembly assembly);
}
