package stagcc.back.x86_64;

import static stagcc.back.x86_64.X86Machine.BP;
import static stagcc.back.x86_64.X86Machine.SP;

import stagcc.back.machine.Frame;
import stagcc.back.machine.Machine;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item.FrameOperation;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Register;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.IntList;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/**
 * From the top: the return address, the caller's frame pointer if one is kept, saved registers,
 * slots, and the arguments of calls. A function that calls nothing may keep its slots below the
 * stack pointer, in the red zone.
 */
final class X86Frame extends Frame {
  private static final int WORD = 8;
  private static final int RED_ZONE = 128;
  private static final int MOST_UNROLLED_PROBES = 4;

  /** No argument travels in r11, so a prologue may use it. */
  private static final int SCRATCH = 11;

  private static final Register STACK_POINTER = quad(SP);

  private final boolean hasFramePointer;

  /** In the order of their pushes. */
  private final IntList saved = new IntList();

  /**
   * The bytes from the canonical frame address to the stack pointer: after the pushes, and in the
   * end.
   */
  private final long pushed;

  private final long depth;

  X86Frame(X86Machine machine, RtlFunction function) {
    super(machine, function);
    hasFramePointer = machine.keepsFramePointer(function);
    if (hasFramePointer) {
      saved.add(BP);
    }
    long toSave =
        function.writtenRegisters
            & machine.registers(function).calleeSaved()
            & ~(hasFramePointer ? 1L << BP : 0);
    for (; toSave != 0; toSave &= toSave - 1) {
      saved.add(Long.numberOfTrailingZeros(toSave));
    }
    pushed = WORD * (1L + saved.size());
    long needed = placeSlots(pushed) + function.outgoingBytes;
    if (function.makesCalls || function.movesStackPointer) {
      depth = alignUp(needed, Machine.STACK_ALIGNMENT);
    } else {
      depth =
          needed - pushed <= RED_ZONE && machine.settings.has(Flag.RED_ZONE)
              ? pushed
              : alignUp(needed, WORD);
    }
  }

  @Override
  public long size() {
    return depth;
  }

  @Override
  public boolean isEmpty() {
    return depth == WORD;
  }

  @Override
  public int epilogueLength() {
    return saved.size() + (depth > pushed ? 1 : 0);
  }

  @Override
  protected boolean isAddressedFromAbove() {
    return hasFramePointer;
  }

  @Override
  public Address resolve(FrameSlot slot, Address address) {
    long base = hasFramePointer ? 2 * WORD : depth;
    return address
        .with(Reg.of(Mode.I64, hasFramePointer ? BP : SP), address.index)
        .plus(base + slot.offset);
  }

  @Override
  public void prologue() {
    for (int i = 0; i < saved.size(); i++) {
      emit("pushq", quad(saved.get(i)));
      if (i == 0 || !hasFramePointer) {
        note(FrameOperation.DEF_CFA_OFFSET, SP, WORD * (i + 2L));
      }
      note(FrameOperation.OFFSET, saved.get(i), -WORD * (i + 2L));
      if (i == 0 && hasFramePointer) {
        emit("movq", STACK_POINTER, quad(BP));
        note(FrameOperation.DEF_CFA_REGISTER, BP, 0);
      }
    }
    long reached = probesStack() ? probe() : pushed;
    if (depth > reached) {
      lower(depth - reached, depth);
    }
  }

  /** Lowers the stack pointer by whole pages, touching each, and returns the depth reached. */
  private long probe() {
    long pages = (depth - pushed) / PAGE;
    long reached = pushed + pages * PAGE;
    Operand top = Operand.Memory.at(STACK_POINTER, 0);
    if (pages <= MOST_UNROLLED_PROBES) {
      for (long page = 1; page <= pages; page++) {
        lower(PAGE, pushed + page * PAGE);
        emit("orq", Expression.ZERO, top);
      }
      return reached;
    }
    Label loop = listing.newLabel();
    emit("leaq", Operand.Memory.at(STACK_POINTER, -pages * PAGE), quad(SCRATCH));
    noteUnlessFramed(FrameOperation.DEF_CFA, SCRATCH, reached);
    listing.define(loop);
    emit("subq", Expression.of(PAGE), STACK_POINTER);
    emit("orq", Expression.ZERO, top);
    emit("cmpq", quad(SCRATCH), STACK_POINTER);
    emit("jne", loop.reference());
    noteUnlessFramed(FrameOperation.DEF_CFA_REGISTER, SP, 0);
    return reached;
  }

  private void lower(long bytes, long reached) {
    if (isWorthPushing(bytes)) {
      emit("pushq", quad(X86Machine.AX));
    } else {
      emit("subq", Expression.of(bytes), STACK_POINTER);
    }
    noteUnlessFramed(FrameOperation.DEF_CFA_OFFSET, SP, reached);
  }

  /** A push or a pop moves the stack pointer in one byte, where arithmetic takes four. */
  private boolean isWorthPushing(long bytes) {
    return bytes == WORD && machine.optimizesForSize();
  }

  @Override
  public void epilogue(boolean returns) {
    if (hasFramePointer && saved.size() == 1) {
      if (depth > pushed || function.movesStackPointer) {
        emit("leave");
      } else {
        emit("popq", quad(BP));
      }
      note(FrameOperation.DEF_CFA, SP, WORD);
      return;
    }
    if (function.movesStackPointer) {
      emit("leaq", Operand.Memory.at(quad(BP), 2 * WORD - pushed), STACK_POINTER);
    } else if (depth > pushed) {
      if (returns && isWorthPushing(depth - pushed)) {
        emit("popq", quad(X86Machine.CX));
      } else {
        emit("addq", Expression.of(depth - pushed), STACK_POINTER);
      }
      noteUnlessFramed(FrameOperation.DEF_CFA_OFFSET, SP, pushed);
    }
    for (int i = saved.size() - 1; i >= 0; i--) {
      emit("popq", quad(saved.get(i)));
      noteUnlessFramed(FrameOperation.DEF_CFA_OFFSET, SP, WORD * (i + 1L));
    }
    if (hasFramePointer) {
      note(FrameOperation.DEF_CFA, SP, WORD);
    }
  }

  @Override
  public void describe(boolean present) {
    note(
        FrameOperation.DEF_CFA,
        present && hasFramePointer ? BP : SP,
        !present ? WORD : hasFramePointer ? 2 * WORD : depth);
    for (int i = 0; i < saved.size(); i++) {
      note(
          present ? FrameOperation.OFFSET : FrameOperation.RESTORE, saved.get(i), -WORD * (i + 2L));
    }
  }

  private void noteUnlessFramed(FrameOperation operation, int register, long offset) {
    if (!hasFramePointer) {
      note(operation, register, offset);
    }
  }

  private static Register quad(int number) {
    return Register.of(Register.Bank.QUAD, number);
  }
}
