package stagcc.assembler.unit;

import stagcc.ir.asm.Item;
import stagcc.object.ByteWriter;
import stagcc.source.Diagnostics;

/** What the assembler needs of a CPU. One encoder serves all threads. */
public interface Encoder {
  /** Encodes an instruction, or throws a {@link Rejection}. */
  void encode(Item.Instruction instruction, CodeSink out, Diagnostics diagnostics);

  /** Pads code with instructions that do nothing. */
  void pad(ByteWriter out, int count);

  FrameConventions frameConventions();

  /**
   * The state of a frame on entry to a function, in DWARF's register numbers.
   *
   * @param pushedBytes how much a call pushes: the return address, or nothing
   */
  record FrameConventions(
      int codeAlignment, int stackPointer, int returnAddress, int pushedBytes) {}
}
