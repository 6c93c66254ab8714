package stagcc.back.select;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Machine;
import stagcc.back.md.Matcher;
import stagcc.back.md.OperandRule;
import stagcc.back.md.Pattern;
import stagcc.back.regalloc.Moves;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Form;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.Rtx;
import stagcc.target.Mode;

/** Finds the pattern for an instruction whose operands are settled. It serves one thread. */
public final class Recognizer implements Moves, Matcher.Context {
  private static final int KINDS_OF_MOVE = 4;

  private final Machine machine;
  private final Matcher matcher;
  private final @Nullable Form[] moves = new Form[Mode.values().length * KINDS_OF_MOVE];

  public Recognizer(Machine machine) {
    this.machine = machine;
    matcher = new Matcher(machine.description, machine, this, Matcher.Effort.EXACT);
  }

  /** The instruction that has this body, and the same place in the source as another. */
  public @Nullable Insn recognize(Rtx body, Insn place) {
    Pattern pattern = matcher.match(body);
    if (pattern == null && body.code == Code.SET) {
      pattern = matcher.match(withAddress((Operation) body));
    }
    if (pattern == null) {
      return null;
    }
    Insn insn =
        place.derive(pattern.form(), Arrays.copyOf(matcher.operands(), pattern.operandCount()));
    insn.operator = matcher.operator();
    return insn;
  }

  /** A set of a sum of a register and one more term, with that sum as an addressing mode. */
  private Rtx withAddress(Operation set) {
    if (set.second() instanceof Operation sum
        && sum.code == Code.PLUS
        && sum.first() instanceof Reg base) {
      long offset = sum.second() instanceof Const constant ? constant.value : 0;
      Reg index = sum.second() instanceof Reg register ? register : null;
      if (sum.second().code != Code.MEM
          && machine.allowsAddress(Mode.VOID, Code.REG, index != null, offset)) {
        return Operation.set(
            set.first(), new Address(sum.mode, null, base, index, false, 0, offset));
      }
    }
    return set;
  }

  @Override
  public Insn move(Rtx to, Rtx from, Insn place) {
    int kind =
        to.mode.ordinal() * KINDS_OF_MOVE
            + (to.code == Code.MEM ? 2 : 0)
            + (from.code == Code.MEM ? 1 : 0);
    Form form = moves[kind];
    if (form == null) {
      Pattern pattern = matcher.match(Operation.set(to, from));
      if (pattern == null) {
        throw new IllegalStateException("no pattern moves " + from + " to " + to);
      }
      form = pattern.form();
      moves[kind] = form;
    }
    return place.derive(form, to, from);
  }

  @Override
  public Insn jump(Insn place) {
    return requireNonNull(recognize(Operation.of(Code.JUMP, Mode.VOID), place));
  }

  @Override
  public boolean permits(Pattern pattern, Rtx[] operands) {
    boolean fits = !pattern.isRewrite();
    for (int i = 0; fits && i < pattern.operandCount(); i++) {
      OperandRule rule = pattern.rule(i);
      int wanted =
          rule.tiedTo() != OperandRule.NONE && operands[rule.tiedTo()] instanceof Reg output
              ? output.number
              : rule.register();
      fits =
          !rule.isScratch()
              && (wanted == OperandRule.NONE
                  || (operands[i] instanceof Reg register && register.number == wanted));
      // An early output cannot be checked against the registers inside other operands.
      fits &= rule.role() != Form.Role.EARLY_DEFINITION;
    }
    return fits;
  }
}
