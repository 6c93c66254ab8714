package stagcc.ir.rtl;

import stagcc.target.Mode;

/** What the instructions of one pattern have in common: all that a pass needs to know of them. */
public class Form {
  /** What an instruction does with the register in an operand. An address's are always read. */
  public enum Role {
    /** The operand only repeats another. */
    NONE,
    USE,
    DEFINITION,
    /** Written before all inputs are read, so that it shares a register with none. */
    EARLY_DEFINITION,
    UPDATE;

    public boolean reads() {
      return this == USE || this == UPDATE;
    }

    public boolean writes() {
      return this != NONE && this != USE;
    }
  }

  /** The form of an instruction that has not been selected yet. */
  public static final Form NONE =
      new Form("", Operation.of(Code.UNDEFINED, Mode.VOID), new Role[0], 0, 0);

  public final String name;

  /** The meaning, with placeholders for the operands. */
  public final Rtx body;

  public final Role[] roles;

  /** Bit n says that operand n may be in memory, provided that no other operand is. */
  public final int memoryOperands;

  /** Hard registers that are overwritten at any time during the instruction. */
  public final long clobbers;

  /** The body's operator or, for a set, its source's. */
  public final Code code;

  /** Whether it does nothing but give operand 0 a value. */
  public final boolean isPure;

  public Form(String name, Rtx body, Role[] roles, int memoryOperands, long clobbers) {
    this.name = name;
    this.body = body;
    this.roles = roles;
    this.memoryOperands = memoryOperands;
    this.clobbers = clobbers;
    this.code = body.code == Code.SET ? ((Operation) body).second().code : body.code;
    this.isPure = body.code == Code.SET && !code.hasEffect() && clobbers == 0;
  }
}
