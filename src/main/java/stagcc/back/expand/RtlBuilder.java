package stagcc.back.expand;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Machine;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.ir.rtl.SymbolRef;
import stagcc.target.Mode;

/** Appends RTL to a block, and knows what stands for each GIMPLE value. */
final class RtlBuilder {
  final RtlFunction function;
  final Machine machine;
  final Symbols symbols;

  private final @Nullable Rtx[] values;
  private final @Nullable Rtx[] slots;
  private BasicBlock block;
  private int location;
  private Scope scope;

  /** The blocks in the order in which they were filled. */
  private final List<BasicBlock> order = new ArrayList<>();

  RtlBuilder(GimpleFunction source, RtlFunction function, Machine machine, Symbols symbols) {
    this.function = function;
    this.machine = machine;
    this.symbols = symbols;
    values = new Rtx[source.valueLimit()];
    slots = new Rtx[source.slotLimit()];
    block = function.newBlock();
    order.add(block);
    location = source.symbol().location();
    scope = source.scope();
  }

  BasicBlock block() {
    return block;
  }

  /** Goes on in a block that is still empty. */
  void start(BasicBlock next) {
    block = next;
    order.add(next);
  }

  void finish() {
    function.blocks.clear();
    function.blocks.addAll(order);
    function.renumber();
  }

  void at(Instruction instruction) {
    location = instruction.location();
    scope = instruction.scope();
  }

  Insn emit(Rtx body) {
    Insn insn = new Insn(body, location, scope);
    block.insns.add(insn);
    return insn;
  }

  Insn set(Rtx destination, Rtx source) {
    return emit(Operation.set(destination, source));
  }

  /** A new register that holds an expression. */
  Reg compute(Rtx expression) {
    Reg register = function.newPseudo(expression.mode);
    set(register, expression);
    return register;
  }

  Reg inRegister(Rtx expression) {
    return expression instanceof Reg register ? register : compute(expression);
  }

  void jump(BasicBlock target) {
    emit(Operation.of(Code.JUMP, Mode.VOID));
    block.addSuccessor(target);
  }

  /** Ends the block with a branch that goes to {@code taken} with some probability. */
  void branch(Rtx comparison, BasicBlock taken, BasicBlock untaken, float probability) {
    if (taken == untaken) {
      jump(taken);
      return;
    }
    emit(Operation.of(Code.BRANCH, Mode.VOID, comparison));
    block.addSuccessor(taken);
    block.addSuccessor(untaken);
    block.probabilities = new float[] {probability, 1 - probability};
  }

  /** Computes an instruction's value into a new register. */
  void define(Instruction instruction, Rtx expression) {
    bind(instruction, named(compute(expression), instruction));
  }

  /** Says that an instruction's value is already there, as a register or a constant. */
  void bind(Instruction instruction, Rtx value) {
    values[instruction.id()] = value;
  }

  void bind(Slot slot, Rtx address) {
    slots[slot.id()] = address;
  }

  /** The address of a slot, or null if it takes no space. */
  @Nullable Rtx address(Slot slot) {
    return slots[slot.id()];
  }

  /** What stands for an instruction, if it has been expanded. */
  @Nullable Rtx find(Instruction instruction) {
    return values[instruction.id()];
  }

  Rtx operand(Instruction instruction, int index) {
    return value(instruction.operand(index));
  }

  Rtx value(Value value) {
    if (value instanceof Instruction instruction) {
      Rtx known = values[instruction.id()];
      if (known == null) {
        // Only a phi is named before it is reached.
        known = named(function.newPseudo(instruction.mode()), instruction);
        values[instruction.id()] = known;
      }
      return known;
    }
    if (value instanceof Slot slot) {
      return requireNonNull(slots[slot.id()]);
    }
    if (value instanceof Constant constant) {
      return new Const(constant.mode(), constant.value(), constant.high());
    }
    if (value instanceof Symbol symbol) {
      return address(symbols.of(symbol));
    }
    return new SymbolRef(symbols.of((Label) value), SymbolRef.Kind.LOCAL, 1);
  }

  static Rtx address(SymbolRef symbol) {
    return symbol.kind == SymbolRef.Kind.PREEMPTIBLE
        ? Operation.of(Code.GOT, Mode.I64, symbol)
        : symbol;
  }

  /** The same bits in another mode that the same kind of register holds. */
  Rtx view(Rtx value, Mode mode) {
    if (value.mode == mode) {
      return value;
    }
    return value instanceof Const constant
        ? new Const(mode, constant.value, constant.high)
        : inRegister(value).as(mode);
  }

  /** The low {@code width} of a value, to be stored or extended. */
  Rtx narrow(Rtx value, Mode width) {
    return width == width.promoted() || value instanceof Const
        ? view(value, width)
        : Operation.of(Code.TRUNCATE, width, view(value, Mode.I32));
  }

  static Rtx load(Mode width, Mode mode, Rtx address, boolean signed) {
    Rtx memory = Operation.mem(width, address);
    return width == mode
        ? memory
        : Operation.of(signed ? Code.SIGN_EXTEND : Code.ZERO_EXTEND, mode, memory);
  }

  Insn store(Mode width, Rtx address, Rtx value) {
    return set(Operation.mem(width, address), narrow(value, width));
  }

  Reg stackPointer() {
    return Reg.of(Mode.I64, machine.convention.stackPointer());
  }

  private Reg named(Reg register, Instruction instruction) {
    Slot variable = instruction.variable();
    if (variable != null && !variable.name().isEmpty()) {
      function.setVariable(register.number, variable.name());
    }
    return register;
  }
}
