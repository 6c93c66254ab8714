package stagcc.ir.asm;

import java.util.List;

/**
 * The name of an instruction, with the rows of its CPU's table that encode it. Get one from {@link
 * InstructionSet#mnemonic} and keep it.
 *
 * @param id dense among the mnemonics of its table; -1 if the table lacks it
 * @param suffixSize the operand size in bytes that an x86 suffix gives, or 0
 */
public record Mnemonic(String name, int id, int suffixSize, List<Row> rows) {
  /**
   * A row of a table. The CPU's encoder gives meaning to its text.
   *
   * @param parameter the number that this name has among those that share the row
   */
  public record Row(String operands, String encoding, long parameter) {}

  public boolean isKnown() {
    return id >= 0;
  }

  /** x86-64: whether a bare address is a target, and any other operand takes a star. */
  public boolean isBranch() {
    return name.startsWith("j")
        || name.startsWith("call")
        || name.startsWith("loop")
        || name.equals("xbegin");
  }

  @Override
  public String toString() {
    return name;
  }
}
