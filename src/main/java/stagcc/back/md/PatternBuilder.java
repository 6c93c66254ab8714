package stagcc.back.md;

import static stagcc.back.md.DescriptionReader.number;
import static stagcc.back.md.DescriptionReader.text;
import static stagcc.back.md.DescriptionReader.texts;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.MachineDescriptionParser.BitsContext;
import stagcc.grammar.MachineDescriptionParser.ClauseContext;
import stagcc.grammar.MachineDescriptionParser.ConditionContext;
import stagcc.grammar.MachineDescriptionParser.CostContext;
import stagcc.grammar.MachineDescriptionParser.DeadContext;
import stagcc.grammar.MachineDescriptionParser.DefinitionContext;
import stagcc.grammar.MachineDescriptionParser.DuplicateContext;
import stagcc.grammar.MachineDescriptionParser.ExpansionContext;
import stagcc.grammar.MachineDescriptionParser.FlagsContext;
import stagcc.grammar.MachineDescriptionParser.InstructionContext;
import stagcc.grammar.MachineDescriptionParser.IntegerContext;
import stagcc.grammar.MachineDescriptionParser.ModeSuffixContext;
import stagcc.grammar.MachineDescriptionParser.OperandContext;
import stagcc.grammar.MachineDescriptionParser.OperationContext;
import stagcc.grammar.MachineDescriptionParser.OperatorContext;
import stagcc.grammar.MachineDescriptionParser.PeepholeContext;
import stagcc.grammar.MachineDescriptionParser.RtxContext;
import stagcc.grammar.MachineDescriptionParser.ScratchContext;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Form;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Placeholder;
import stagcc.ir.rtl.Rtx;
import stagcc.target.Mode;

/** Makes one pattern from a definition and a choice of its iterators' members. */
final class PatternBuilder {
  private final DescriptionReader reader;
  private final Description description;
  private final Bindings bindings;
  private final @Nullable OperandRule[] rules = new OperandRule[Matcher.MOST_OPERANDS];
  private final Set<Code> operators = EnumSet.noneOf(Code.class);
  private int operations;

  PatternBuilder(DescriptionReader reader, Bindings bindings) {
    this.reader = reader;
    this.description = reader.description;
    this.bindings = bindings;
  }

  /** Builds the pattern, and adds it to its decision tree. */
  Pattern add(DefinitionContext definition) {
    if (definition instanceof PeepholeContext peephole) {
      Pattern pattern =
          build(peephole.name, peephole.matched, peephole.clause(), peephole.replacement, 0);
      Code start = ((Operation) pattern.matched.getFirst()).second().code;
      description.peepholeStarts[pattern.matched.size() - 1].set(start.ordinal());
      description.peepholes[pattern.matched.size() - 1].add(pattern, pattern.matched);
      return pattern;
    }
    Pattern pattern;
    if (definition instanceof InstructionContext instruction) {
      pattern =
          build(
              instruction.name,
              List.of(instruction.rtx()),
              instruction.clause(),
              List.of(),
              instruction.lines.size());
      pattern.define(
          new Templates(
              texts(instruction.lines), bindings, !operators.isEmpty(), reader.instructions));
    } else {
      ExpansionContext expansion = (ExpansionContext) definition;
      pattern =
          build(
              expansion.name,
              List.of(expansion.rtx(0)),
              expansion.clause(),
              expansion.replacement,
              0);
    }
    Operation body = (Operation) pattern.matched.getFirst();
    if (body.code == Code.SET && pattern.rule(0).predicate().allows(Predicate.REGISTER)) {
      description.registerSets[body.first().mode.ordinal()].add(pattern, List.of(body.second()));
    }
    if (body.code != Code.SET || !pattern.rule(0).predicate().allows(Predicate.REGISTER)) {
      description.others.add(pattern, pattern.matched);
    }
    return pattern;
  }

  private Pattern build(
      Token name,
      List<RtxContext> matched,
      List<ClauseContext> clauses,
      List<RtxContext> replacement,
      int lines) {
    Pattern pattern = new Pattern(bindings.substitute(text(name)));
    for (RtxContext expression : matched) {
      pattern.matched.add(rtx(expression));
    }
    pattern.cost = -1;
    for (ClauseContext clause : clauses) {
      apply(clause, pattern);
    }
    operations = 0;
    for (RtxContext expression : replacement) {
      pattern.replacement.add(rtx(expression));
    }
    if (pattern.cost < 0) {
      pattern.cost = Pattern.UNIT_COST * (lines + operations);
    }
    pattern.operators.addAll(operators);
    int count = rules.length;
    while (count > 0 && rules[count - 1] == null) {
      count--;
    }
    pattern.rules = new OperandRule[count];
    for (int i = 0; i < count; i++) {
      pattern.rules[i] = rule(i);
    }
    return pattern;
  }

  private void apply(ClauseContext clause, Pattern pattern) {
    if (clause instanceof CostContext cost) {
      pattern.cost = (int) number(cost.INTEGER().getText());
    } else if (clause instanceof ConditionContext condition) {
      pattern.conditions.addAll(texts(condition.conditions));
    } else if (clause instanceof FlagsContext flags) {
      pattern.flags =
          Pattern.Flags.valueOf(
              bindings.substitute(flags.NAME().getText()).toUpperCase(Locale.ROOT));
    } else if (clause instanceof DeadContext dead) {
      pattern.deadOperands |= 1 << number(dead.INTEGER().getText());
    } else if (clause instanceof ScratchContext scratch) {
      declare(
          scratch.index,
          mode(scratch.modeSuffix()),
          Predicate.of(Predicate.REGISTER),
          scratch.letters,
          true);
    }
  }

  private Rtx rtx(RtxContext context) {
    if (context instanceof OperandContext operand) {
      return declare(
          operand.index,
          mode(operand.modeSuffix()),
          reader.predicate(operand.test(), bindings),
          operand.letters,
          false);
    }
    if (context instanceof DuplicateContext duplicate) {
      return new Placeholder(mode(duplicate.modeSuffix()), (int) number(duplicate.index.getText()));
    }
    if (context instanceof IntegerContext integer) {
      return Const.of(
          mode(integer.modeSuffix()), number(bindings.substitute(integer.value.getText())));
    }
    if (context instanceof BitsContext bits) {
      Mode mode = mode(bits.modeSuffix());
      long high = number(bindings.substitute(bits.halves.getLast().getText()));
      return new Const(
          mode,
          number(bindings.substitute(bits.halves.getFirst().getText())),
          mode.size() > Long.BYTES ? high : 0);
    }
    if (context instanceof OperatorContext operator) {
      for (String member : reader.members(operator.codes.getText())) {
        operators.add(code(member));
      }
      return operation(Code.MATCH_OPERATOR, mode(operator.modeSuffix()), operator.rtx());
    }
    OperationContext operation = (OperationContext) context;
    return operation(
        code(bindings.resolve(operation.code.getText())),
        mode(operation.modeSuffix()),
        operation.rtx());
  }

  private Rtx operation(Code code, Mode mode, List<RtxContext> operands) {
    int arity = operands.size();
    if (arity != code.arity()) {
      throw new IllegalArgumentException(code.spelling() + " takes " + code.arity() + " operands");
    }
    operations += code == Code.SET ? 0 : 1;
    return new Operation(
        code,
        mode,
        arity > 0 ? rtx(operands.get(0)) : null,
        arity > 1 ? rtx(operands.get(1)) : null,
        arity > 2 ? rtx(operands.get(2)) : null);
  }

  private Rtx declare(
      Token number, Mode mode, Predicate predicate, @Nullable Token letters, boolean isScratch) {
    int index = (int) number(number.getText());
    Form.Role role = isScratch ? Form.Role.EARLY_DEFINITION : Form.Role.USE;
    int tiedTo = OperandRule.NONE;
    int register = OperandRule.NONE;
    boolean mayBeSpilled = false;
    for (char letter : (letters == null ? "" : bindings.substitute(text(letters))).toCharArray()) {
      switch (letter) {
        case '=' -> role = Form.Role.DEFINITION;
        case '&' -> role = Form.Role.EARLY_DEFINITION;
        case '+' -> role = Form.Role.UPDATE;
        case 'm' -> mayBeSpilled = true;
        case '0' -> {
          tiedTo = 0;
          role = Form.Role.NONE;
        }
        default -> {
          long allowed = description.registerConstraint(String.valueOf(letter));
          if (allowed == 0) {
            throw new IllegalArgumentException("no register constraint " + letter);
          }
          register =
              Long.bitCount(allowed) == 1 ? Long.numberOfTrailingZeros(allowed) : OperandRule.NONE;
        }
      }
    }
    rules[index] =
        new OperandRule(mode, predicate, role, tiedTo, register, mayBeSpilled, isScratch);
    return new Placeholder(mode, index);
  }

  private OperandRule rule(int index) {
    OperandRule rule = rules[index];
    if (rule == null) {
      throw new IllegalArgumentException("no operand " + index);
    }
    return rule;
  }

  private Mode mode(@Nullable ModeSuffixContext mode) {
    return mode == null ? Mode.VOID : Mode.valueOf(bindings.resolve(mode.stop.getText()));
  }

  private static Code code(String name) {
    return Code.valueOf(name.toUpperCase(Locale.ROOT));
  }
}
