package stagcc.ir.asm;

import java.util.Locale;

/** One line of a {@link Listing}, whose methods explain most of these. */
public sealed interface Item {
  /** An instruction, and the place in the source that it came from. */
  record Instruction(Mnemonic mnemonic, Operand[] operands, int location) implements Item {}

  /** {@code symbol:} */
  record Define(Symbol symbol) implements Item {}

  /** {@code .section} */
  record Enter(Section section) implements Item {}

  /** {@code .globl} and its kin. */
  record Mark(Symbol symbol, Attribute attribute) implements Item {}

  /** {@code .size symbol, .-symbol} */
  record End(Symbol symbol) implements Item {}

  /** {@code .set} */
  record Assign(Symbol symbol, Expression value) implements Item {}

  /** {@code .comm} */
  record Common(Symbol symbol, long size, int alignment) implements Item {}

  /** {@code .ascii} */
  record Bytes(byte[] bytes) implements Item {}

  /** {@code .byte} to {@code .quad} */
  record Value(int size, Expression value) implements Item {}

  /** {@code .uleb128} and {@code .sleb128} */
  record Leb128(boolean signed, Expression value) implements Item {}

  /** {@code .zero} */
  record Zeros(long count) implements Item {}

  /** {@code .p2align} */
  record Align(int alignment, int mostBytes) implements Item {}

  /** {@code .cfi_*} */
  record Frame(FrameOperation operation, int register, long offset) implements Item {}

  /** {@code .file "name"} */
  record SourceName(String name) implements Item {}

  /** {@code .file number "directory" "name"} */
  record LineFile(int number, String directory, String name) implements Item {}

  /** {@code .loc} */
  record Line(int file, int line, int column, boolean statement, boolean prologueEnd)
      implements Item {}

  /** Text for the reader alone. */
  record Comment(String text) implements Item {}

  /** Text to assemble. */
  record InlineAssembly(String text, int location) implements Item {}

  /** What can be said of a symbol. A format ignores what it has no word for. */
  enum Attribute {
    GLOBAL,
    /** A global definition that another may replace. It needs no {@link #GLOBAL}. */
    WEAK_DEFINITION,
    /** A reference that may stay undefined. */
    WEAK_REFERENCE,
    /** On Mach-O this is a private external: say it only of global definitions there. */
    HIDDEN,
    PROTECTED,
    INTERNAL,
    FUNCTION,
    OBJECT,
    INDIRECT_FUNCTION,
    /** Mach-O: {@code -dead_strip} must keep it. */
    USED
  }

  /** The call-frame directives, each named as in the text, with the operands that it takes. */
  enum FrameOperation {
    STARTPROC(false, false),
    ENDPROC(false, false),
    DEF_CFA(true, true),
    DEF_CFA_REGISTER(true, false),
    DEF_CFA_OFFSET(false, true),
    ADJUST_CFA_OFFSET(false, true),
    OFFSET(true, true),
    REL_OFFSET(true, true),
    VAL_OFFSET(true, true),
    /** The offset is the number of the register that holds the value. */
    REGISTER(true, true),
    RESTORE(true, false),
    UNDEFINED(true, false),
    SAME_VALUE(true, false),
    REMEMBER_STATE(false, false),
    RESTORE_STATE(false, false),
    RETURN_COLUMN(true, false),
    SIGNAL_FRAME(false, false),
    NEGATE_RA_STATE(false, false),
    /** The offset is one byte of a DWARF call-frame instruction. */
    ESCAPE(false, true);

    private final boolean hasRegister;
    private final boolean hasOffset;

    FrameOperation(boolean hasRegister, boolean hasOffset) {
      this.hasRegister = hasRegister;
      this.hasOffset = hasOffset;
    }

    public boolean hasRegister() {
      return hasRegister;
    }

    public boolean hasOffset() {
      return hasOffset;
    }

    public String directive() {
      return ".cfi_" + name().toLowerCase(Locale.ROOT);
    }
  }
}
