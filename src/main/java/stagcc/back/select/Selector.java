package stagcc.back.select;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Machine;
import stagcc.back.md.Matcher;
import stagcc.back.md.OperandRule;
import stagcc.back.md.Pattern;
import stagcc.back.md.Predicate;
import stagcc.back.regalloc.Moves;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Form;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Placeholder;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.target.Mode;

/**
 * Instruction selection, which is also the combiner. It walks each block backwards, and gives each
 * instruction the cheapest pattern of the machine description. A pattern may absorb the definitions
 * of the instruction's operands; one that has lost all its readers is dropped when the walk reaches
 * it, and any other is selected in its own place. What a pattern needs done first (an operand
 * computed into a register, a copy for a two-address instruction, the parts of an expansion) goes
 * back on the stack of instructions to select.
 */
public final class Selector implements Matcher.Context, Addresses.Context {
  private static final int COPY_COST = 3;
  private static final int MOST_BLOCKS_UP = 4;

  private final RtlFunction function;
  private final Machine machine;
  private final Moves moves;
  private final boolean combines;
  private final Definitions definitions;
  private final Addresses addresses;
  private final Matcher matcher;

  /** The selected instructions of the current block, last first. */
  private final List<Insn> selected = new ArrayList<>();

  private BasicBlock block;
  private Insn current;

  /** The number of the original instructions that write memory, before the current one. */
  private int epoch;

  private Selector(RtlFunction function, Machine machine, Moves moves, boolean combines) {
    this.function = function;
    this.machine = machine;
    this.moves = moves;
    this.combines = combines;
    block = function.entry();
    current = block.terminator();
    definitions = new Definitions(function);
    epoch = definitions.epochs();
    addresses = new Addresses(machine, this);
    matcher =
        new Matcher(
            machine.description,
            machine,
            this,
            machine.settings.level().optimizes() ? Matcher.Effort.THOROUGH : Matcher.Effort.QUICK);
  }

  /** Selects all instructions. Each block must come after those that dominate it. */
  public static void select(RtlFunction function, Machine machine, Moves moves, boolean combines) {
    Selector selector = new Selector(function, machine, moves, combines);
    for (int i = function.blocks.size() - 1; i >= 0; i--) {
      selector.select(function.blocks.get(i));
    }
  }

  /** Names the pattern that an unselected instruction matches by itself, for dumps. */
  public static Function<Insn, String> patternNames(
      RtlFunction function, Machine machine, Moves moves) {
    Matcher matcher = new Selector(function, machine, moves, false).matcher;
    return insn -> {
      Pattern pattern = insn.isSelected() ? null : matcher.match(insn.body());
      return pattern == null ? insn.form.name : pattern.name;
    };
  }

  private void select(BasicBlock next) {
    block = next;
    List<Insn> stack = block.insns;
    selected.clear();
    for (int originals = stack.size(); !stack.isEmpty(); ) {
      current = stack.removeLast();
      if (stack.size() < originals) {
        originals = stack.size();
        epoch -= Definitions.isBarrier(current) ? 1 : 0;
      }
      if (current.isSelected()) {
        selected.add(current);
      } else {
        select((Operation) current.body());
      }
    }
    for (int i = selected.size() - 1; i >= 0; i--) {
      stack.add(selected.get(i));
    }
  }

  private void select(Operation body) {
    Pattern pattern = null;
    if (body.code == Code.SET && body.first() instanceof Reg destination) {
      Definitions.Entry entry = definitions.of(destination);
      if (entry.insn == current && entry.reads == 0) {
        definitions.kill(entry);
        return;
      }
      entry.insn = null;
      if (body.second() instanceof Reg source) {
        definitions.of(source).readIn = block;
        selected.add(moves.move(destination, source, current));
        return;
      }
      if (tryFromStepped(destination, body.second())) {
        definitions.release(body);
        return;
      }
      if (entry.reads == 0 && destination.isPseudo() && body.second().code.hasEffect()) {
        pattern = matcher.match(body.second());
      }
    }
    pattern = pattern != null ? pattern : matcher.match(body);
    if (pattern == null) {
      throw new IllegalStateException("no pattern matches " + body);
    }
    Rtx[] operands = Arrays.copyOf(matcher.operands(), pattern.operandCount());
    current.operator = matcher.operator();
    if (pattern.isRewrite()) {
      expand(pattern, operands);
    } else {
      instantiate(pattern, operands);
    }
    definitions.release(body);
  }

  /**
   * Computes an offset from a loop's variable from its new value, so that the old need not be kept.
   */
  private boolean tryFromStepped(Reg destination, Rtx source) {
    if (source.code != Code.PLUS
        || !(((Operation) source).first() instanceof Reg variable)
        || !(((Operation) source).second() instanceof Const offset)) {
      return false;
    }
    Operation step = step(variable);
    long rest =
        step == null ? 0 : offset.value - ((Const) ((Operation) step.second()).second()).value;
    if (step != null && rest != 0) {
      push(Operation.set(destination, Operation.offset(step.first(), rest)));
    }
    return rest != 0;
  }

  private void expand(Pattern pattern, Rtx[] operands) {
    for (int i = 0; i < operands.length; i++) {
      OperandRule rule = pattern.rule(i);
      if (rule.isScratch()) {
        operands[i] = function.newPseudo(rule.mode());
      } else if (operands[i].code != Code.MEM
          && !(operands[i] instanceof Const)
          && rule.predicate().allows(Predicate.REGISTER)) {
        operands[i] = force(operands[i]);
      }
    }
    for (Rtx part : pattern.replacement) {
      push(Placeholder.fill(part, operands, current.operator)).isVolatile = current.isVolatile;
    }
  }

  private void instantiate(Pattern pattern, Rtx[] operands) {
    boolean constrained = false;
    boolean hasMemory = false;
    for (int i = 0; i < operands.length; i++) {
      OperandRule rule = pattern.rule(i);
      constrained |= rule.tiedTo() != OperandRule.NONE || rule.register() != OperandRule.NONE;
      operands[i] = legitimize(operands[i], rule, hasMemory);
      hasMemory |= operands[i].code == Code.MEM && rule.tiedTo() == OperandRule.NONE;
    }
    if (constrained) {
      meetConstraints(pattern, operands);
    }
    current.form = pattern.form();
    current.operands = operands;
    for (int i = 0; i < operands.length; i++) {
      if (current.form.roles[i] == Form.Role.USE || operands[i].code == Code.MEM) {
        definitions.retain(operands[i], block);
      }
    }
    selected.add(current);
  }

  private Rtx legitimize(Rtx operand, OperandRule rule, boolean hasMemory) {
    if (rule.isScratch()) {
      return rule.register() == OperandRule.NONE
          ? function.newPseudo(rule.mode())
          : Reg.of(rule.mode(), rule.register());
    }
    Predicate predicate = rule.predicate();
    if (operand.code == Code.REG || rule.tiedTo() != OperandRule.NONE) {
      return operand;
    }
    if (operand.code == Code.MEM && predicate.allows(Predicate.MEMORY) && !hasMemory) {
      return Operation.mem(
          operand.mode, addresses.select(((Operation) operand).first(), operand.mode));
    }
    if (operand instanceof Const constant && predicate.accepts(constant, machine)) {
      return operand;
    }
    if (operand.code == Code.CONST_BITS && predicate.allows(Predicate.POOL) && !hasMemory) {
      return Operation.mem(operand.mode, Address.at(function.pool((Const) operand), 0));
    }
    if (predicate.allows(Predicate.ADDRESS)) {
      return addresses.select(operand, Mode.VOID);
    }
    return operand.code == Code.SYMBOL_REF && predicate.allows(Predicate.SYMBOL)
        ? operand
        : force(operand);
  }

  /** Adds the copies that put operands where the pattern demands them. */
  private void meetConstraints(Pattern pattern, Rtx[] operands) {
    for (int i = 0; i < operands.length; i++) {
      OperandRule rule = pattern.rule(i);
      Rtx operand = operands[i];
      if (rule.tiedTo() != OperandRule.NONE) {
        Reg output = (Reg) operands[rule.tiedTo()];
        push(
            Operation.set(
                output.as(operand.mode),
                output.isPseudo() || operand instanceof Const ? operand : force(operand)));
        operands[i] = output;
        if (operand.code == Code.REG && writesLast(pattern)) {
          readFromCopy(pattern, operands, (Reg) operand, output);
        }
      } else if (rule.register() != OperandRule.NONE
          && !rule.isScratch()
          && operand instanceof Reg register) {
        Reg hard = Reg.of(register.mode, rule.register());
        operands[i] = hard;
        if (i == 0 && rule.role().writes()) {
          selected.add(
              moves.move(
                  register.as(register.mode.promoted()), hard.as(hard.mode.promoted()), current));
        } else {
          push(Operation.set(hard.as(hard.mode.promoted()), register.as(register.mode.promoted())));
        }
      }
    }
  }

  /** Whether only the last line of an instruction writes its output. */
  private boolean writesLast(Pattern pattern) {
    return pattern.lines(current.operator).size()
        == (pattern.flags() == Pattern.Flags.COMPARED ? 2 : 1);
  }

  /**
   * In {@code x * x} or {@code x < y ? z : x} the copy can serve for both, and the original can
   * end.
   */
  private static void readFromCopy(Pattern pattern, Rtx[] operands, Reg original, Reg copy) {
    for (int i = 0; i < operands.length; i++) {
      if (operands[i].equals(original) && pattern.rule(i).register() == OperandRule.NONE) {
        operands[i] = copy.as(original.mode);
      }
    }
  }

  /** Adds an instruction, to be selected in its turn, just before the current one. */
  private Insn push(Rtx body) {
    Insn insn = current.derive(promoted(body));
    definitions.retain(insn.body(), null);
    block.insns.add(insn);
    return insn;
  }

  /** Registers are moved, and given constants, in whole words. */
  private static Rtx promoted(Rtx body) {
    if (body.code != Code.SET
        || !(((Operation) body).first() instanceof Reg to)
        || to.mode == to.mode.promoted()) {
      return body;
    }
    Rtx source = ((Operation) body).second();
    Rtx wide =
        source instanceof Const constant
            ? Const.of(Mode.I32, constant.value)
            : source instanceof Reg from
                ? from.as(Mode.I32)
                : source.code == Code.TRUNCATE
                    ? ((Operation) source).first()
                    : source.code == Code.MEM
                        ? Operation.of(Code.ZERO_EXTEND, Mode.I32, source)
                        : source;
    return Operation.set(to.as(wide.mode), wide);
  }

  @Override
  public Reg force(Rtx expression) {
    if (expression instanceof Reg register) {
      return register;
    }
    if (expression.code == Code.TRUNCATE) {
      return force(((Operation) expression).first()).as(expression.mode);
    }
    Reg temporary = function.newPseudo(expression.mode);
    push(Operation.set(temporary, expression)).isVolatile =
        current.isVolatile && expression.code == Code.MEM;
    return temporary;
  }

  @Override
  public @Nullable Rtx definition(Reg register) {
    Definitions.Entry entry = definitions.of(register);
    boolean absorbable =
        combines
            && entry.reads == 1
            && entry.block == block
            && (entry.epoch < 0 || entry.epoch == epoch);
    return absorbable ? Definitions.source(entry, register) : null;
  }

  @Override
  public @Nullable Operation term(Reg register, boolean ofAccess) {
    Definitions.Entry entry = definitions.of(register);
    Operation source = combines && entry.epoch < 0 ? Definitions.source(entry, register) : null;
    if (source == null || entry.block == null) {
      return null;
    }
    if (!ofAccess) {
      return entry.reads == 1 && entry.block == block ? source : null;
    }
    if (source.code != Code.PLUS) {
      return entry.block.loop == block.loop ? source : null;
    }
    // A sum is worth repeating only if it then goes, and if no more registers stay alive for it.
    boolean disappears = entry.originalReads == 1 || entry.originalReads == entry.addressReads;
    if (source.second().code == Code.CONST_INT) {
      return disappears || source.first().code == Code.FRAME_SLOT ? source : null;
    }
    return disappears
            && (entry.block == block
                || (entry.block.loop == block.loop && isInvariant(source.first())))
        ? source
        : null;
  }

  /** Whether a loop's every block has it at hand. */
  private boolean isInvariant(Rtx term) {
    if (!(term instanceof Reg register)) {
      return block.loop != null;
    }
    Definitions.Entry entry = definitions.of(register);
    return block.loop != null
        && entry.block != null
        && entry.writes == 1
        && !block.loop.contains(entry.block);
  }

  @Override
  public @Nullable Operation step(Reg variable) {
    Reg next = combines ? definitions.of(variable).successor : null;
    Definitions.Entry entry =
        next == null || next.mode != variable.mode ? null : definitions.of(next);
    // The walk is backwards, so a definition that has not been selected yet comes earlier.
    if (entry == null || entry.insn == null) {
      return null;
    }
    BasicBlock above = block;
    for (int steps = 0;
        steps < MOST_BLOCKS_UP && above != entry.block && above.predecessors.size() == 1;
        steps++) {
      above = above.predecessors.getFirst();
    }
    return above == entry.block ? (Operation) entry.insn.body() : null;
  }

  @Override
  public boolean avoidsSymbols() {
    return block.loop != null && !machine.reachesSymbolsFreely();
  }

  @Override
  public int addressCost(Rtx expression) {
    return addresses.cost(expression);
  }

  @Override
  public int tieCost(Reg register) {
    Definitions.Entry entry = definitions.of(register);
    if (entry.readIn == block) {
      return COPY_COST;
    }
    // A register that is written again is most likely the one that the result is bound for.
    if (entry.writes > 1) {
      return 0;
    }
    return entry.block != null
            && (entry.block.loopDepth() < block.loopDepth()
                || (entry.block == block && entry.readIn != null))
        ? COPY_COST
        : 1;
  }

  @Override
  public boolean permits(Pattern pattern, Rtx[] operands) {
    return true;
  }
}
