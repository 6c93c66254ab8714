package stagcc.back.expand;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.BackMessage;
import stagcc.back.machine.Machine;
import stagcc.back.md.Predicate;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.InlineAssembly;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Form;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.Rtx;
import stagcc.settings.Flag;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.target.FloatFormat;
import stagcc.target.Mode;

/** Expands {@code asm} statements: puts each operand where its constraint asks. */
final class AsmStatements {
  private static final List<String> X87_NAMES = List.of("%st", "%st(1)");

  private static final String FLAG_OUTPUT = "=@cc";

  private final RtlBuilder out;
  private final Machine machine;
  private final Diagnostics diagnostics;

  /** For each statement, where it leaves its outputs. */
  private final Map<Instruction, Rtx[]> outputs = new IdentityHashMap<>(2);

  AsmStatements(RtlBuilder out, Diagnostics diagnostics) {
    this.out = out;
    this.machine = out.machine;
    this.diagnostics = diagnostics;
  }

  void expand(Instruction instruction) {
    outputs.put(instruction, new Statement(instruction).expand());
  }

  void result(Instruction result) {
    Rtx output =
        requireNonNull(outputs.get((Instruction) result.operand(0)))[(int) result.immediate()];
    out.bind(result, convert(out.compute(out.view(output, output.mode.promoted())), result.mode()));
  }

  /** A value in the mode of another kind of register, if need be. */
  private Rtx convert(Rtx value, Mode mode) {
    return value.mode.isInteger() == mode.isInteger()
        ? out.view(value, mode)
        : out.compute(Operation.of(Code.BIT_CAST, mode, value));
  }

  /** The expansion of one statement. */
  private final class Statement {
    private final Instruction instruction;
    private final InlineAssembly assembly;
    private final StringBuilder template;
    private final Rtx[] operands;
    private final Form.Role[] roles;
    private final List<AsmForm.Printed> printed = new ArrayList<>();

    /** Copies to hard registers, which come last so that nothing is computed among them. */
    private final List<Rtx> lateCopies = new ArrayList<>();

    /** By depth, what is on the x87 stack at the start, and whether the statement takes it off. */
    private final @Nullable Rtx[] x87Inputs = new Rtx[X87_NAMES.size()];

    private final boolean[] x87Consumed = new boolean[X87_NAMES.size()];
    private long clobbers;

    /** The registers that are named or have been chosen. */
    private long taken;

    private int nextValue;

    Statement(Instruction instruction) {
      this.instruction = instruction;
      assembly = instruction.assembly();
      template = new StringBuilder(assembly.template());
      operands = new Rtx[assembly.outputs().size() + assembly.inputs().size()];
      roles = new Form.Role[operands.length];
    }

    Rtx[] expand() {
      assembly.clobbers().forEach(this::clobber);
      taken = clobbers;
      for (int i = 0; i < operands.length; i++) {
        long allowed = registers(operand(i));
        taken |= Long.bitCount(allowed) == 1 ? allowed : 0;
      }
      for (int i = 0; i < operands.length; i++) {
        place(i);
      }
      for (int depth = x87Inputs.length - 1; depth >= 0; depth--) {
        Rtx input = x87Inputs[depth];
        if (input != null) {
          out.emit(Operation.of(Code.X87_PUSH, Mode.VOID, input));
        }
      }
      lateCopies.forEach(out::emit);
      Insn insn = out.emit(Operation.of(Code.ASM, Mode.VOID));
      insn.form = new AsmForm(template.toString(), assembly.basic(), roles, clobbers, printed);
      insn.operands = operands.clone();
      if (instruction.opcode() == Opcode.ASM) {
        collectOutputs();
      }
      return operands;
    }

    private InlineAssembly.Operand operand(int index) {
      int outputCount = assembly.outputs().size();
      return index < outputCount
          ? assembly.outputs().get(index)
          : assembly.inputs().get(index - outputCount);
    }

    private void clobber(String name) {
      int depth = X87_NAMES.indexOf(name.replace("(0)", "").replaceFirst("^%?", "%"));
      if (depth >= 0) {
        x87Consumed[depth] = true;
      } else if (!name.equals("memory") && !name.equals("cc")) {
        clobbers |= named(name) & ~(1L << machine.convention.stackPointer());
      }
    }

    /** The mask of a register, which is empty if the allocator has no interest in it. */
    private long named(String name) {
      int register =
          machine.register(name.startsWith("%") || name.startsWith("#") ? name.substring(1) : name);
      if (register == Machine.NONE) {
        throw diagnostics.stop(BackMessage.ASM_UNKNOWN_REGISTER, instruction.location(), name);
      }
      if (register == machine.convention.framePointer()
          && !machine.settings.has(Flag.OMIT_FRAME_POINTER)) {
        throw diagnostics.stop(BackMessage.ASM_RESERVED_REGISTER, instruction.location(), name);
      }
      return register == Machine.UNTRACKED ? 0 : 1L << register;
    }

    private long registers(InlineAssembly.Operand operand) {
      if (operand.register() != null && !operand.inMemory()) {
        return named(operand.register());
      }
      long allowed = 0;
      if (operand.constraint().startsWith(FLAG_OUTPUT)) {
        return allowed;
      }
      for (char letter : operand.constraint().toCharArray()) {
        allowed |= machine.description.registerConstraint(String.valueOf(letter));
      }
      return allowed;
    }

    private void place(int index) {
      InlineAssembly.Operand operand = operand(index);
      String constraint = operand.constraint();
      boolean isOutput = index < assembly.outputs().size();
      Value value = isOutput && !operand.inMemory() ? null : instruction.operand(nextValue++);
      printed.add(new AsmForm.Printed(index, operand.mode(), null));
      roles[index] = Form.Role.USE;
      String digits = constraint.replaceAll("\\D*(\\d*).*", "$1");
      if (constraint.contains("@")) {
        placeFlag(index);
      } else if (value != null && operand.inMemory()) {
        operands[index] = memory(out.value(value));
      } else if (value != null && !digits.isEmpty()) {
        tie(index, Integer.parseInt(digits), out.value(value));
      } else if (x87Depth(index) >= 0) {
        placeOnX87(index, value);
      } else if (value == null) {
        roles[index] = constraint.contains("&") ? Form.Role.EARLY_DEFINITION : Form.Role.DEFINITION;
        operands[index] = register(operand);
      } else {
        operands[index] = input(operand, value);
      }
    }

    /** An output such as {@code =@ccz}, which a few more lines turn from the flags into 0 or 1. */
    private void placeFlag(int index) {
      InlineAssembly.Operand operand = operand(index);
      String lines =
          operand.constraint().startsWith(FLAG_OUTPUT)
              ? machine.flagOutput(operand.constraint().substring(FLAG_OUTPUT.length()), index)
              : null;
      if (lines == null || !operand.mode().isInteger() || instruction.opcode() == Opcode.ASM_GOTO) {
        throw impossible(operand);
      }
      template.append('\n').append(lines);
      roles[index] = Form.Role.DEFINITION;
      operands[index] = out.function.newPseudo(operand.mode().promoted());
    }

    private Rtx input(InlineAssembly.Operand operand, Value value) {
      Rtx immediate = immediate(value);
      boolean mayBeInMemory = false;
      for (char letter : operand.constraint().toCharArray()) {
        Predicate predicate = machine.description.constraint(String.valueOf(letter));
        if (predicate != null
            && immediate != null
            && operand.register() == null
            && (immediate instanceof Const constant
                ? predicate.accepts(constant, machine)
                : predicate.allows(Predicate.SYMBOL))) {
          return immediate;
        }
        mayBeInMemory |= predicate != null && predicate.allows(Predicate.MEMORY);
      }
      if (mayBeInMemory && (registers(operand) == 0 || value.mode() == Mode.F80)) {
        FrameSlot slot =
            out.function.newSlot(
                FrameSlot.Kind.LOCAL, "", value.mode().size(), value.mode().size());
        out.store(value.mode(), slot, out.value(value));
        return memory(slot);
      }
      Reg register = register(operand);
      copy(register, out.value(value));
      return register;
    }

    /** An integer, or an offset from a symbol; otherwise null. */
    private @Nullable Rtx immediate(Value value) {
      if (value instanceof Symbol symbol) {
        return Address.at(out.symbols.of(symbol), 0);
      }
      if (value instanceof Instruction sum
          && sum.opcode() == Opcode.ADD
          && sum.operand(1) instanceof Constant offset
          && immediate(sum.operand(0)) instanceof Address address) {
        return address.plus(offset.value());
      }
      Rtx known = out.value(value);
      return known.code == Code.CONST_INT
          ? known
          : known.code == Code.SYMBOL_REF ? Address.at(known, 0) : null;
    }

    private Rtx memory(Rtx address) {
      boolean direct =
          machine.reachesSymbolsFreely()
              && (address.code == Code.FRAME_SLOT || address.code == Code.SYMBOL_REF);
      return Operation.mem(Mode.VOID, Address.at(direct ? address : out.inRegister(address), 0));
    }

    private void tie(int input, int output, Rtx value) {
      if (output >= assembly.outputs().size()) {
        throw impossible(operand(input));
      }
      printed.set(
          input, new AsmForm.Printed(output, operand(input).mode(), printed.get(output).fixed()));
      operands[input] = Const.of(Mode.I32, 0);
      if (x87Depth(output) >= 0) {
        x87Inputs[x87Depth(output)] = asLongDouble(value);
        x87Consumed[x87Depth(output)] = true;
      } else if (operands[output] instanceof Reg register) {
        roles[output] = Form.Role.UPDATE;
        copy(register, value);
      } else {
        out.store(operand(input).mode(), requireNonNull(operands[output].address()), value);
      }
    }

    private void copy(Reg register, Rtx value) {
      Mode mode = inKind(value.mode, register.mode.isInteger());
      Rtx converted = out.inRegister(convert(value, mode));
      if (register.isPseudo()) {
        out.function.widen(register.number, mode);
        out.set(register.as(mode), converted);
      } else if (register.number != machine.convention.stackPointer()) {
        // A variable in the stack pointer only names it.
        lateCopies.add(Operation.set(register.as(mode), converted));
      }
    }

    /** A pseudo-register if any of a kind will do, or else one of those allowed. */
    private Reg register(InlineAssembly.Operand operand) {
      long general = machine.description.registerConstraint("r");
      long allowed = registers(operand);
      Mode natural = operand.mode().promoted();
      boolean integer =
          (allowed & general) != 0 && (natural.isInteger() || (allowed & ~general) == 0);
      long kind = integer ? general : ~general;
      allowed &= kind;
      if (allowed == 0 || natural == Mode.F80 || (integer && natural.size() > Long.BYTES)) {
        throw impossible(operand);
      }
      Mode mode = inKind(natural, integer);
      if (allowed == kind) {
        return out.function.newPseudo(mode);
      }
      long free = Long.bitCount(allowed) == 1 ? allowed : allowed & ~taken;
      if (free == 0) {
        throw diagnostics.stop(BackMessage.ASM_OUT_OF_REGISTERS, instruction.location());
      }
      taken |= Long.lowestOneBit(free);
      return Reg.of(mode, Long.numberOfTrailingZeros(free));
    }

    private static Mode inKind(Mode mode, boolean integer) {
      if (mode.isInteger() == integer) {
        return mode;
      }
      return integer ? Mode.integer(mode.size()) : mode == Mode.I32 ? Mode.F32 : Mode.F64;
    }

    /** 0 for the constraint {@code t}, 1 for {@code u}, and otherwise -1. */
    private int x87Depth(int index) {
      String constraint = operand(index).constraint();
      boolean hasX87 = machine.settings.target().longDouble() == FloatFormat.X87;
      return !hasX87 ? -1 : constraint.contains("t") ? 0 : constraint.contains("u") ? 1 : -1;
    }

    private void placeOnX87(int index, @Nullable Value value) {
      if (instruction.opcode() == Opcode.ASM_GOTO || !operand(index).mode().isFloat()) {
        throw impossible(operand(index));
      }
      printed.set(index, new AsmForm.Printed(index, Mode.F80, X87_NAMES.get(x87Depth(index))));
      operands[index] = Const.of(Mode.I32, 0);
      if (value != null) {
        x87Inputs[x87Depth(index)] = asLongDouble(out.value(value));
      }
    }

    private Rtx asLongDouble(Rtx value) {
      return value.mode == Mode.F80
          ? value
          : out.compute(Operation.of(Code.FLOAT_CONVERT, Mode.F80, value));
    }

    /** Frees the hard registers and the x87 stack at once. */
    private void collectOutputs() {
      for (int i = 0; i < assembly.outputs().size(); i++) {
        if (operands[i] instanceof Reg register && !register.isPseudo()) {
          operands[i] = out.compute(register);
        }
      }
      for (int depth = 0; depth < X87_NAMES.size(); depth++) {
        for (int i = 0; i < assembly.outputs().size(); i++) {
          if (x87Depth(i) == depth && !operand(i).inMemory()) {
            Reg popped = out.compute(Operation.of(Code.X87_POP, Mode.F80));
            Mode mode = operand(i).mode();
            operands[i] =
                mode == Mode.F80
                    ? popped
                    : out.compute(Operation.of(Code.FLOAT_CONVERT, mode, popped));
          }
        }
      }
      for (int depth = 0; depth < X87_NAMES.size(); depth++) {
        if (x87Inputs[depth] != null && !x87Consumed[depth]) {
          out.compute(Operation.of(Code.X87_POP, Mode.F80));
        }
      }
    }

    private CompilationStopped impossible(InlineAssembly.Operand operand) {
      return diagnostics.stop(
          BackMessage.ASM_IMPOSSIBLE_CONSTRAINT, instruction.location(), operand.constraint());
    }
  }
}
