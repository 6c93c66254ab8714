package stagcc.assembler.unit;

import stagcc.ir.asm.Expression;
import stagcc.object.ByteWriter;

/** Where an {@link Encoder} puts an instruction. */
public interface CodeSink {
  ByteWriter bytes();

  /**
   * Says that the next bytes hold a value that is not known yet.
   *
   * @param bias how far past the field's first byte the program counter stands, for a relative use
   */
  void fixup(Use use, Expression value, int bias, int location);

  /** Adds a branch whose length the layout will choose. */
  void branch(Branch branch);
}
