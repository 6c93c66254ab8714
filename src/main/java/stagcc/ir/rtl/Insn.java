package stagcc.ir.rtl;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Scope;

/** An instruction. Before selection it has only a body; afterwards, a form and operands. */
public final class Insn {
  private static final Rtx[] NO_OPERANDS = {};

  public int location;
  public Scope scope;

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

  /** Whether this is a copy that is there to let its two sides have different registers. */
  public boolean separates;

  /** For {@code -fverbose-asm}: the variables that its registers stand for. */
  public List<String> variables = List.of();

  public @Nullable Whereabout whereabouts;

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

  /** Moves this out to a scope that also holds another, for which it now runs too. */
  public void standInFor(Insn other) {
    Scope common = scope.commonAncestor(other.scope);
    location = scope.seenFrom(common, location);
    scope = common;
  }

  public Insn copy() {
    Insn insn = derive(form, operands.clone());
    insn.operator = operator;
    insn.uses = uses;
    insn.clobbers = clobbers;
    insn.isVolatile = isVolatile;
    insn.whereabouts = whereabouts;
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

  /** Replaces each register that it names, in addresses too. */
  public void replaceRegisters(UnaryOperator<Reg> replacement) {
    for (int i = 0; i < operands.length; i++) {
      Address address = operands[i].address();
      if (form.roles[i] == Form.Role.NONE) {
        continue;
      }
      if (operands[i] instanceof Reg register) {
        operands[i] = replacement.apply(register);
      } else if (address != null) {
        Rtx base =
            address.base instanceof Reg register ? replacement.apply(register) : address.base;
        Reg index = address.index == null ? null : replacement.apply(address.index);
        if (!Objects.equals(base, address.base) || !Objects.equals(index, address.index)) {
          operands[i] =
              operands[i].code == Code.MEM
                  ? Operation.mem(operands[i].mode, address.with(base, index))
                  : address.with(base, index);
        }
      }
    }
  }

  /** The mask of the hard registers that it reads. */
  public long reads() {
    long mask = uses;
    for (int i = 0; i < operands.length; i++) {
      Address address = operands[i].address();
      if (form.roles[i] != Form.Role.NONE) {
        mask |=
            address != null
                ? mask(address.base) | mask(address.index)
                : form.roles[i].reads() ? mask(operands[i]) : 0;
      }
    }
    return mask;
  }

  /** The mask of the hard registers that it writes. */
  public long writes() {
    long mask = clobbers | form.clobbers;
    for (int i = 0; i < operands.length; i++) {
      mask |= form.roles[i].writes() ? mask(operands[i]) : 0;
    }
    return mask;
  }

  private static long mask(@Nullable Rtx operand) {
    return operand instanceof Reg register && !register.isPseudo() ? 1L << register.number : 0;
  }

  /** Whether the two would assemble to the same bytes. */
  public boolean isLike(Insn other) {
    boolean alike = form == other.form && operator == other.operator && uses == other.uses;
    for (int i = 0; alike && i < operands.length; i++) {
      alike = form.roles[i] == Form.Role.NONE || operands[i].equals(other.operands[i]);
    }
    return alike;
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
