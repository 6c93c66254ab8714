package stagcc.back.md;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Form;
import stagcc.ir.rtl.Placeholder;
import stagcc.ir.rtl.Rtx;

/** One instruction, expansion or peephole of a description, with its iterators resolved. */
public final class Pattern {
  /** The cost of a simple instruction. */
  public static final int UNIT_COST = 10;

  /** What an instruction leaves in the condition flags. */
  public enum Flags {
    /** Nothing of use. */
    CLOBBERED,
    KEPT,
    /** Whether operand 0 is now zero. */
    ZERO,
    /** The outcome of its first line, which is a comparison and writes nothing else. */
    COMPARED
  }

  /** The form of the instructions that a pattern selects, with the way back to that pattern. */
  public static final class Selected extends Form {
    public final Pattern pattern;

    private Selected(Pattern pattern, Rtx body, Role[] roles, int memoryOperands) {
      super(pattern.name, body, roles, memoryOperands, 0);
      this.pattern = pattern;
    }
  }

  public final String name;
  public final List<Rtx> matched = new ArrayList<>(1);
  public final List<Rtx> replacement = new ArrayList<>(0);
  public final List<String> conditions = new ArrayList<>(0);

  /** What its {@code match_operator} stands for. */
  public final Set<Code> operators = EnumSet.noneOf(Code.class);

  OperandRule[] rules = {};
  int cost;
  int tiedInput = OperandRule.NONE;
  int deadOperands;
  Flags flags = Flags.CLOBBERED;

  /** Null for a rewrite. */
  @Nullable Selected form;

  @Nullable Templates templates;

  Pattern(String name) {
    this.name = name;
  }

  public int operandCount() {
    return rules.length;
  }

  public OperandRule rule(int operand) {
    return rules[operand];
  }

  public boolean isRewrite() {
    return form == null;
  }

  public Selected form() {
    return requireNonNull(form);
  }

  public Flags flags() {
    return flags;
  }

  /** A mask of the operands whose registers a peephole needs to be dead. */
  public int deadOperands() {
    return deadOperands;
  }

  /** The lines of assembly for an instruction with this operator. */
  public List<Line> lines(Code operator) {
    return requireNonNull(templates).lines(operator);
  }

  /** Makes this an instruction. */
  void define(Templates text) {
    templates = text;
    Form.Role[] roles = new Form.Role[rules.length];
    Rtx[] places = new Rtx[rules.length];
    int memoryOperands = 0;
    for (int i = 0; i < rules.length; i++) {
      int output = rules[i].tiedTo();
      if (output != OperandRule.NONE) {
        tiedInput = i;
        roles[output] = Form.Role.UPDATE;
      }
      roles[i] = rules[i].role();
      places[i] = new Placeholder(rules[i].mode(), output == OperandRule.NONE ? i : output);
      memoryOperands |= rules[i].mayBeSpilled() ? 1 << i : 0;
    }
    Rtx body = matched.getFirst();
    form =
        new Selected(
            this,
            tiedInput == OperandRule.NONE
                ? body
                : Placeholder.fill(body, places, Code.MATCH_OPERATOR),
            roles,
            memoryOperands);
  }
}
