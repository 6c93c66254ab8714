package stagcc.back.expand;

import java.util.ArrayList;
import java.util.List;
import stagcc.back.machine.Machine;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.Rtx;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/** Expands parameters, calls and returns. Each value already has its {@link Place}. */
final class Calls {
  private static final int WORD = Long.BYTES;

  /** A larger argument is copied by {@code memcpy}. */
  private static final int MOST_COPIED_INLINE = 256;

  private static final List<Mode> COPY_MODES =
      List.of(Mode.V16I8, Mode.I64, Mode.I32, Mode.I16, Mode.I8);

  private final GimpleFunction source;
  private final RtlBuilder out;
  private final StackSpace stack;
  private final Machine.Convention convention;

  /** The results of the last call. */
  private final List<Reg> results = new ArrayList<>();

  Calls(GimpleFunction source, RtlBuilder out, StackSpace stack) {
    this.source = source;
    this.out = out;
    this.stack = stack;
    convention = out.machine.convention;
  }

  /** Saves the argument registers that no named parameter takes. */
  void saveVariadicRegisters() {
    Signature signature = source.signature();
    if (!signature.variadic() || !stack.contains(Opcode.REGISTER_SAVE_AREA)) {
      return;
    }
    List<Integer> integers = convention.integerArguments();
    for (int i = signature.registers(Place.Kind.INTEGER); i < integers.size(); i++) {
      out.store(
          Mode.I64,
          Operation.offset(stack.saveArea(), (long) WORD * i),
          Reg.of(Mode.I64, integers.get(i)));
    }
    for (int i = signature.registers(Place.Kind.VECTOR);
        source.readsVectorArguments() && i < Signature.VECTOR_REGISTERS;
        i++) {
      long offset = (long) WORD * integers.size() + (long) Mode.V16I8.size() * i;
      out.store(
          Mode.V16I8,
          Operation.offset(stack.saveArea(), offset),
          Reg.of(Mode.V16I8, Reg.FIRST_VECTOR + i));
    }
  }

  void parameter(Instruction parameter) {
    Place place = source.signature().parameters().get((int) parameter.immediate());
    if (!place.isOnStack()) {
      out.define(parameter, register(place, convention.integerArguments()));
      return;
    }
    Rtx address = Operation.offset(stack.incoming(), place.index());
    if (place.kind() == Place.Kind.STACK_COPY) {
      out.bind(parameter, address);
    } else {
      out.define(parameter, RtlBuilder.load(width(place), place.mode(), address, false));
    }
  }

  void call(Instruction call) {
    Symbol callee = call.callee();
    out.function.callsSetjmp |= call.has(Instruction.RETURNS_TWICE);
    out.block().isCold |= callee != null && callee.has(Symbol.Attribute.COLD);
    out.function.outgoingBytes =
        Math.max(out.function.outgoingBytes, call.signature().stackBytes());
    passOnStack(call);
    emitCall(out, target(call), passInRegisters(call));
    results.clear();
    List<Place> places = call.signature().results();
    for (int i = 0; i < places.size(); i++) {
      Place place = places.get(i);
      Rtx result =
          place.kind() == Place.Kind.X87
              ? Operation.of(Code.X87_POP, Mode.F80)
              : register(place, convention.integerResults());
      if (i == 0) {
        out.define(call, result);
      }
      results.add(i == 0 ? (Reg) out.value(call) : out.compute(result));
    }
  }

  void result(Instruction result) {
    out.bind(result, results.get((int) result.immediate()));
  }

  /** If a call can be a jump, ends the block with that. */
  boolean tryTailCall(Instruction call) {
    Signature signature = call.signature();
    if (!call.has(Instruction.TAIL)
        || stack.isProtected()
        || signature.stackBytes() > 0
        || call.block().terminator().opcode() != Opcode.RETURN
        || (signature.resultMode() == Mode.F80
            && signature.results().size() != source.signature().results().size())) {
      return false;
    }
    Rtx target = target(call);
    long uses = passInRegisters(call);
    if (target.code != Code.SYMBOL_REF) {
      Reg register = Reg.of(Mode.I64, convention.tailCallTarget());
      out.set(register, target);
      target = register;
    }
    out.emit(Operation.of(Code.SIBLING_CALL, Mode.VOID, target)).uses = uses;
    return true;
  }

  void leave(Instruction instruction) {
    stack.leave();
    List<Place> places = source.signature().results();
    long uses = 0;
    for (int i = instruction.operandCount() - 1; i >= 0; i--) {
      Value value = instruction.operand(i);
      if (places.get(i).kind() == Place.Kind.X87) {
        out.emit(Operation.of(Code.X87_PUSH, Mode.VOID, out.value(value)));
      } else if (!(value instanceof Constant constant && constant.isUndefined())) {
        Reg register = register(places.get(i), convention.integerResults());
        out.set(register, out.view(out.value(value), register.mode));
        uses |= 1L << register.number;
      }
    }
    out.emit(Operation.of(Code.RETURN, Mode.VOID)).uses = uses;
  }

  static void emitCall(RtlBuilder out, Rtx target, long uses) {
    Insn call = out.emit(Operation.of(Code.CALL, Mode.VOID, target));
    call.uses = uses;
    call.clobbers = out.machine.callClobbers();
    out.function.makesCalls = true;
  }

  private Rtx target(Instruction call) {
    Symbol callee = call.callee();
    return callee != null && out.machine.settings.has(Flag.PLT)
        ? out.symbols.of(callee)
        : out.operand(call, 0);
  }

  private void passOnStack(Instruction call) {
    List<Place> places = call.signature().parameters();
    for (int i = 0; call.signature().stackBytes() > 0 && i < places.size(); i++) {
      Place place = places.get(i);
      if (place.kind() == Place.Kind.STACK_COPY) {
        copyToStack(place, out.operand(call, i + 1));
      } else if (place.kind() == Place.Kind.STACK) {
        out.store(
            width(place),
            Operation.offset(out.stackPointer(), place.index()),
            out.operand(call, i + 1));
      }
    }
  }

  private void copyToStack(Place place, Rtx from) {
    if (place.size() > MOST_COPIED_INLINE) {
      Rtx[] arguments = {
        out.compute(Operation.offset(out.compute(out.stackPointer()), place.index())),
        from,
        Const.of(Mode.I64, place.size())
      };
      long uses = 0;
      for (int i = 0; i < arguments.length; i++) {
        out.set(Reg.of(Mode.I64, convention.integerArguments().get(i)), arguments[i]);
        uses |= 1L << convention.integerArguments().get(i);
      }
      emitCall(out, out.symbols.library("memcpy"), uses);
      return;
    }
    int done = 0;
    for (Mode width : COPY_MODES) {
      for (; done + width.size() <= place.size(); done += width.size()) {
        Reg piece =
            out.compute(
                RtlBuilder.load(width, width.promoted(), Operation.offset(from, done), false));
        out.store(width, Operation.offset(out.stackPointer(), place.index() + done), piece);
      }
    }
  }

  /** Returns the mask of the registers. */
  private long passInRegisters(Instruction call) {
    Signature signature = call.signature();
    long uses = 0;
    // Values first and constants last, so that no constant takes a register that a value is still
    // in.
    for (int round = 0; round < 2; round++) {
      for (int i = signature.parameters().size() - 1; i >= 0; i--) {
        Place place = signature.parameters().get(i);
        if (!place.isOnStack() && (call.operand(i + 1) instanceof Instruction) == (round == 0)) {
          Reg register = register(place, convention.integerArguments());
          out.set(register, out.view(out.operand(call, i + 1), register.mode));
          uses |= 1L << register.number;
        }
      }
    }
    if (signature.variadic() && convention.vectorCount() != Machine.NONE) {
      out.set(
          Reg.of(Mode.I32, convention.vectorCount()),
          Const.of(Mode.I32, signature.registers(Place.Kind.VECTOR)));
      uses |= 1L << convention.vectorCount();
    }
    return uses;
  }

  private Reg register(Place place, List<Integer> integers) {
    int number =
        switch (place.kind()) {
          case INTEGER -> integers.get(place.index());
          case VECTOR -> Reg.FIRST_VECTOR + place.index();
          case STATIC_CHAIN -> convention.staticChain();
          default -> convention.resultAddress();
        };
    return Reg.of(place.mode(), number);
  }

  /** The mode in memory of an argument on the stack. */
  private static Mode width(Place place) {
    return place.mode().isInteger() && place.size() < place.mode().size()
        ? Mode.integer(place.size())
        : place.mode();
  }
}
