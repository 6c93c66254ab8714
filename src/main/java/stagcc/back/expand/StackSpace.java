package stagcc.back.expand;

import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Machine;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.target.Mode;

/** Expands all that concerns the frame: slots, {@code alloca}, and the stack protector. */
final class StackSpace {
  private static final int WORD = Long.BYTES;
  private static final int VECTOR_BYTES = 16;

  /** The least array that plain {@code -fstack-protector} protects. */
  private static final int PROTECTED_BUFFER = 8;

  private final GimpleFunction source;
  private final RtlBuilder out;
  private final RtlFunction function;
  private final Settings settings;

  private @Nullable FrameSlot guard;
  private @Nullable BasicBlock smashed;
  private @Nullable FrameSlot incoming;
  private @Nullable FrameSlot saveArea;
  private int reservedForCalls = -1;

  StackSpace(GimpleFunction source, RtlBuilder out) {
    this.source = source;
    this.out = out;
    function = out.function;
    settings = out.machine.settings;
  }

  void allocateSlots() {
    if (needsProtection()) {
      guard = function.newSlot(FrameSlot.Kind.GUARD, "canary", WORD, WORD);
    }
    for (Slot slot : source.slots()) {
      // The frame is never realigned: an over-aligned slot is found within a larger one.
      int padding = Math.max(0, slot.alignment() - Machine.STACK_ALIGNMENT);
      FrameSlot space =
          function.newSlot(
              slot.holdsArray() ? FrameSlot.Kind.ARRAY : FrameSlot.Kind.LOCAL,
              slot.name(),
              slot.size() + padding,
              slot.alignment() - padding);
      space.origin = slot;
      out.bind(slot, space);
    }
  }

  /** What follows the parameters. */
  void enter() {
    for (Slot slot : source.slots()) {
      if (slot.alignment() > Machine.STACK_ALIGNMENT) {
        out.bind(slot, alignUp(out.value(slot), slot.alignment()));
      }
    }
    if (guard != null) {
      out.store(Mode.I64, guard, canary()).isVolatile = true;
    }
  }

  boolean isProtected() {
    return guard != null;
  }

  /** What precedes a return. */
  void leave() {
    if (guard != null) {
      smashed = smashed != null ? smashed : function.newBlock();
      Reg kept = out.compute(Operation.mem(Mode.I64, guard));
      out.block().insns.getLast().isVolatile = true;
      BasicBlock intact = function.newBlock();
      out.branch(Operation.of(Code.NE, Mode.VOID, kept, canary()), smashed, intact, 0);
      out.start(intact);
    }
  }

  void finish() {
    if (smashed != null) {
      out.start(smashed);
      smashed.isCold = true;
      Calls.emitCall(out, out.symbols.library("__stack_chk_fail"), 0);
      out.emit(Operation.of(Code.UNREACHABLE, Mode.VOID));
    }
  }

  FrameSlot incoming() {
    incoming =
        incoming != null
            ? incoming
            : function.newSlot(FrameSlot.Kind.INCOMING, "arguments", 0, WORD);
    return incoming;
  }

  /** The area for a variadic function's argument registers. */
  FrameSlot saveArea() {
    int size =
        WORD * out.machine.convention.integerArguments().size()
            + VECTOR_BYTES * Signature.VECTOR_REGISTERS;
    saveArea =
        saveArea != null
            ? saveArea
            : function.newSlot(FrameSlot.Kind.LOCAL, "saved_arguments", size, VECTOR_BYTES);
    return saveArea;
  }

  boolean contains(Opcode opcode) {
    for (Block block : source.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() == opcode) {
          return true;
        }
      }
    }
    return false;
  }

  void expand(Instruction instruction) {
    switch (instruction.opcode()) {
      case ALLOCA -> alloca(instruction);
      case STACK_SAVE -> out.define(instruction, movableStackPointer());
      case STACK_RESTORE ->
          out.set(movableStackPointer(), out.inRegister(out.operand(instruction, 0))).isVolatile =
              true;
      case FRAME_ADDRESS -> out.define(instruction, framePointer());
      case RETURN_ADDRESS ->
          out.define(instruction, Operation.mem(Mode.I64, Operation.offset(framePointer(), WORD)));
      case INCOMING_ARGUMENTS -> out.bind(instruction, incoming());
      default -> out.bind(instruction, saveArea());
    }
  }

  private Reg framePointer() {
    function.needsFramePointer = true;
    return Reg.of(Mode.I64, out.machine.convention.framePointer());
  }

  private Reg movableStackPointer() {
    function.movesStackPointer = true;
    function.needsFramePointer = true;
    return out.stackPointer();
  }

  /** The new space lies above the arguments of calls, which stay at the stack pointer. */
  private void alloca(Instruction instruction) {
    int alignment = Math.max(Machine.STACK_ALIGNMENT, (int) instruction.immediate());
    Reg size =
        alignUp(
            Operation.offset(out.operand(instruction, 0), alignment - Machine.STACK_ALIGNMENT),
            Machine.STACK_ALIGNMENT);
    Reg lowered =
        out.compute(Operation.of(Code.MINUS, Mode.I64, out.compute(movableStackPointer()), size));
    if (settings.has(Flag.STACK_CLASH_PROTECTION)) {
      out.emit(Operation.of(Code.PROBE_STACK, Mode.VOID, lowered));
    }
    out.set(out.stackPointer(), lowered).isVolatile = true;
    Rtx start = Operation.offset(lowered, reservedForCalls());
    out.bind(
        instruction,
        alignment > Machine.STACK_ALIGNMENT ? alignUp(start, alignment) : out.inRegister(start));
  }

  private int reservedForCalls() {
    if (reservedForCalls < 0) {
      int most = 0;
      for (Block block : source.blocks()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          most = Math.max(most, at.opcode() == Opcode.CALL ? at.signature().stackBytes() : 0);
        }
      }
      reservedForCalls = Math.ceilDiv(most, Machine.STACK_ALIGNMENT) * Machine.STACK_ALIGNMENT;
      function.outgoingBytes = Math.max(function.outgoingBytes, reservedForCalls);
    }
    return reservedForCalls;
  }

  private Reg alignUp(Rtx value, int alignment) {
    return out.compute(
        Operation.of(
            Code.AND,
            Mode.I64,
            out.compute(Operation.offset(value, alignment - 1)),
            Const.of(Mode.I64, -alignment)));
  }

  private Reg canary() {
    if (out.machine.hasThreadCanary()) {
      return out.compute(Operation.of(Code.STACK_GUARD, Mode.I64));
    }
    Reg canary =
        out.compute(
            Operation.mem(Mode.I64, RtlBuilder.address(out.symbols.library("__stack_chk_guard"))));
    out.block().insns.getLast().isVolatile = true;
    return canary;
  }

  private boolean needsProtection() {
    boolean strong = settings.has(Flag.STACK_PROTECTOR_STRONG);
    if (source.symbol().has(Symbol.Attribute.NO_STACK_PROTECTOR)) {
      return false;
    }
    if (settings.has(Flag.STACK_PROTECTOR_ALL) || !(strong || settings.has(Flag.STACK_PROTECTOR))) {
      return settings.has(Flag.STACK_PROTECTOR_ALL);
    }
    for (Slot slot : source.slots()) {
      if (slot.holdsArray() && (strong || slot.size() >= PROTECTED_BUFFER)) {
        return true;
      }
    }
    return contains(Opcode.ALLOCA) || (strong && takesAddressOfSlot());
  }

  private boolean takesAddressOfSlot() {
    for (Block block : source.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE ? 1 : 0;
            i < at.operandCount();
            i++) {
          if (at.operand(i) instanceof Slot) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
