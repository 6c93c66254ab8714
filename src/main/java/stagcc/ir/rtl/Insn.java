package stagcc.ir.rtl;

import java.util.List;
import stagcc.ir.gimple.Scope;

/** An instruction. Before selection it has only a body; afterwards, a form and operands. */
public final class Insn {
  private static final Rtx[] NO_OPERANDS = {};

  public final int location;
  public final Scope scope;

  public Form form = Form.NONE;
  public Rtx[] operands = NO_OPERANDS;

  /** What stands for the form's {@link Code#MATCH_OPERATOR}. */
  public Code operator = Code.UNDEFINED;

  /** The hard registers that a call or a return reads without naming them. */
  public long uses;

  /** The hard registers that a call overwrites, its results among them. */
  public long clobbers;

  /** Whether its access to memory must happen exactly as written. */
  public boolean isVolatile;

  /** Whether the flags already hold the outcome of the comparison that it begins with. */
  public boolean reusesFlags;

  /** For {@code -fverbose-asm}: the variables that its registers stand for. */
  public List<String> variables = List.of();

  private final Rtx unselected;

  public Insn(Rtx body, int location, Scope scope) {
    this.unselected = body;
    this.location = location;
    this.scope = scope;
  }

  /** A selected instruction from the same place in the source as this. */
  public Insn derive(Form newForm, Rtx... newOperands) {
    Insn insn = new Insn(newForm.body, location, scope);
    insn.form = newForm;
    insn.operands = newOperands;
    return insn;
  }

  /** An unselected instruction from the same place in the source as this. */
  public Insn derive(Rtx body) {
    return new Insn(body, location, scope);
  }

  public Insn copy() {
    Insn insn = derive(form, operands.clone());
    insn.operator = operator;
    insn.uses = uses;
    insn.clobbers = clobbers;
    insn.isVolatile = isVolatile;
    return insn;
  }

  public boolean isSelected() {
    return form != Form.NONE;
  }

  /** The meaning, as one expression. */
  public Rtx body() {
    return isSelected() ? Placeholder.fill(form.body, operands, operator) : unselected;
  }

  /** The outermost operator. */
  public Code code() {
    return isSelected() ? form.body.code : unselected.code;
  }

  /** Whether this is selected, and only moves operand 1 to operand 0. */
  public boolean isMove() {
    return form.code == Code.MATCH_OPERAND;
  }

  /** Whether this moves one register to another. */
  public boolean isCopy() {
    return isMove() && operands[0].code == Code.REG && operands[1].code == Code.REG;
  }

  /** Whether this gives register operand 0 the same value wherever in the function it runs. */
  public boolean isConstant() {
    if (!form.isPure || isVolatile || operands[0].code != Code.REG || form.roles[0].reads()) {
      return false;
    }
    for (int i = 1; i < operands.length; i++) {
      Address address = operands[i].address();
      if (address == null
          ? operands[i].code == Code.REG
          : address.base instanceof Reg || address.index != null) {
        return false;
      }
      if (address != null
          && operands[i].code == Code.MEM
          && (address.symbol == null || address.symbol.kind != SymbolRef.Kind.CONSTANT)) {
        return false;
      }
    }
    return true;
  }
}
