package stagcc.back.aarch64;

import static stagcc.back.aarch64.ArmMachine.FP;
import static stagcc.back.aarch64.ArmMachine.LR;
import static stagcc.back.aarch64.ArmMachine.SCRATCH;
import static stagcc.back.aarch64.ArmMachine.SP;

import stagcc.back.machine.Frame;
import stagcc.back.machine.Machine;
import stagcc.back.regalloc.RegisterFile;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item.FrameOperation;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Register;
import stagcc.ir.gimple.Constant;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.IntList;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.SymbolRef;
import stagcc.target.Mode;

/**
 * From the top: the return address, the caller's frame pointer if one is kept, saved registers in
 * pairs, slots, and the arguments of calls. Slots are addressed from the stack pointer, since
 * positive offsets reach further, unless that moves.
 */
final class ArmFrame extends Frame {
  private static final int WORD = 8;
  private static final int PAIR = 2 * WORD;
  private static final int HALFWORD_MASK = 0xffff;
  private static final int GAP = -1;

  private final boolean hasFramePointer;

  /** From the top down, with a gap where a register has no partner of its kind. */
  private final IntList saved = new IntList();

  /**
   * The bytes from the canonical frame address to the stack pointer: after the saves, and in the
   * end.
   */
  private final long pushed;

  private final long depth;

  ArmFrame(ArmMachine machine, RtlFunction function) {
    super(machine, function);
    long toSave =
        function.writtenRegisters
            & (machine.registers(function).calleeSaved() | RegisterFile.mask(FP, LR));
    boolean isBare =
        !function.makesCalls
            && toSave == 0
            && function.slots.isEmpty()
            && !function.needsFramePointer;
    hasFramePointer = machine.keepsFramePointer(function) && !isBare;
    if (hasFramePointer || function.makesCalls || RegisterFile.contains(toSave, LR)) {
      saved.add(LR);
    }
    if (hasFramePointer || RegisterFile.contains(toSave, FP)) {
      saved.add(FP);
    }
    for (toSave &= ~RegisterFile.mask(FP, LR); toSave != 0; toSave &= toSave - 1) {
      int register = Long.numberOfTrailingZeros(toSave);
      if (saved.size() % 2 != 0 && isVector(register) != isVector(saved.get(saved.size() - 1))) {
        saved.add(GAP);
      }
      saved.add(register);
    }
    if (saved.size() % 2 != 0) {
      saved.add(GAP);
    }
    for (int i = 0; i < saved.size(); i += 2) {
      // A lone register takes the lower word, so that one instruction can move the stack pointer
      // too.
      if (saved.get(i + 1) == GAP) {
        saved.set(i + 1, saved.get(i));
        saved.set(i, GAP);
      }
    }
    pushed = (long) WORD * saved.size();
    depth = alignUp(placeSlots(pushed) + function.outgoingBytes, Machine.STACK_ALIGNMENT);
  }

  @Override
  public long size() {
    return depth;
  }

  @Override
  public boolean isEmpty() {
    return depth == 0;
  }

  @Override
  public int epilogueLength() {
    return saved.size() / 2 + (depth > pushed ? 1 : 0);
  }

  @Override
  protected boolean isAddressedFromAbove() {
    return function.movesStackPointer;
  }

  @Override
  public Address resolve(FrameSlot slot, Address address) {
    boolean above = isAddressedFromAbove();
    return address
        .with(Reg.of(Mode.I64, above ? FP : SP), null)
        .plus((above ? PAIR : depth) + slot.offset);
  }

  @Override
  public void prologue() {
    for (int i = saved.size() - 2; i >= 0; i -= 2) {
      boolean lowest = i == saved.size() - 2;
      transfer(
          "st",
          i,
          lowest
              ? new Operand.Offset(x(SP), Expression.of(-pushed), Operand.Writeback.PRE_INDEX)
              : place(i));
      if (lowest) {
        note(FrameOperation.DEF_CFA_OFFSET, SP, pushed);
      }
    }
    describeSaved(true);
    if (hasFramePointer) {
      add(x(FP), x(SP), pushed - PAIR);
      note(FrameOperation.DEF_CFA, FP, PAIR);
    }
    long reached = probesStack() && depth - pushed >= PAGE ? probe() : pushed;
    if (depth > reached) {
      moveStackPointer(reached, depth);
      // No call touches the stack, so the next frame could otherwise begin beyond the guard.
      if (probesStack() && function.makesCalls && depth - reached > PAGE / 4) {
        touch();
      }
    }
  }

  /** Goes from one depth to another. If that takes two additions, the frame is known between. */
  private void moveStackPointer(long from, long to) {
    long low = (to - from) % (Immediates.FIELD_MASK + 1);
    if (low != 0 && low != to - from && Immediates.isArithmetic(Math.abs(to - from - low))) {
      moveStackPointer(from, to - low);
      from = to - low;
    }
    add(x(SP), x(SP), from - to);
    noteUnlessFramed(FrameOperation.DEF_CFA_OFFSET, SP, to);
  }

  /** Lowers the stack pointer by whole pages, touching each, and returns the depth reached. */
  private long probe() {
    long reached = pushed + (depth - pushed) / PAGE * PAGE;
    Label loop = listing.newLabel();
    add(x(SCRATCH), x(SP), pushed - reached);
    noteUnlessFramed(FrameOperation.DEF_CFA, SCRATCH, reached);
    listing.define(loop);
    add(x(SP), x(SP), -PAGE);
    touch();
    emit("cmp", x(SP), x(SCRATCH));
    emit("b.ne", loop.reference());
    noteUnlessFramed(FrameOperation.DEF_CFA_REGISTER, SP, 0);
    return reached;
  }

  private void touch() {
    emit("str", Register.of(Register.Bank.X, Register.ZERO), Operand.Offset.at(x(SP), 0));
  }

  @Override
  public void epilogue(boolean returns) {
    if (function.movesStackPointer) {
      add(x(SP), x(FP), PAIR - pushed);
    } else if (depth > pushed) {
      moveStackPointer(depth, pushed);
    }
    if (hasFramePointer) {
      note(FrameOperation.DEF_CFA, SP, pushed);
    }
    for (int i = 0; i < saved.size(); i += 2) {
      boolean lowest = i == saved.size() - 2;
      transfer(
          "ld",
          i,
          lowest
              ? new Operand.Offset(x(SP), Expression.of(pushed), Operand.Writeback.POST_INDEX)
              : place(i));
    }
    if (pushed > 0) {
      note(FrameOperation.DEF_CFA_OFFSET, SP, 0);
      describeSaved(false);
    }
  }

  @Override
  public void describe(boolean present) {
    note(
        FrameOperation.DEF_CFA,
        present && hasFramePointer ? FP : SP,
        !present ? 0 : hasFramePointer ? PAIR : depth);
    describeSaved(present);
  }

  private void describeSaved(boolean present) {
    for (int i = 0; i < saved.size(); i++) {
      if (saved.get(i) != GAP) {
        note(
            present ? FrameOperation.OFFSET : FrameOperation.RESTORE,
            saved.get(i),
            -WORD * (i + 1L));
      }
    }
  }

  private Operand place(int pair) {
    return Operand.Offset.at(x(SP), pushed - WORD * (pair + 2L));
  }

  private void transfer(String direction, int pair, Operand place) {
    if (saved.get(pair) == GAP) {
      emit(direction + "r", whole(saved.get(pair + 1)), place);
    } else {
      emit(direction + "p", whole(saved.get(pair + 1)), whole(saved.get(pair)), place);
    }
  }

  /** {@code to = from + amount}, through the scratch register if the amount is huge. */
  void add(Register to, Register from, long amount) {
    String mnemonic = amount < 0 ? "sub" : "add";
    long high = Math.abs(amount) & ~Immediates.FIELD_MASK;
    long low = Math.abs(amount) & Immediates.FIELD_MASK;
    if (!Immediates.isArithmetic(high)) {
      loadConstant(x(SCRATCH), Math.abs(amount));
      emit(mnemonic, to, from, x(SCRATCH));
      return;
    }
    if (high != 0) {
      emit(mnemonic, to, from, Expression.of(high));
    }
    if (low != 0 || high == 0) {
      emit(mnemonic, to, high != 0 ? to : from, Expression.of(low));
    }
  }

  /**
   * Sets a register with one move, and then a {@code movk} for each halfword that is still wrong.
   */
  void loadConstant(Register to, long value) {
    int bits = to.bank().size() * Byte.SIZE;
    if (Immediates.isLogical(value, Mode.integer(to.bank().size()))) {
      emit("mov", to, Expression.of(value));
      return;
    }
    int balance = 0;
    for (int shift = 0; shift < bits; shift += Short.SIZE) {
      long halfword = value >>> shift & HALFWORD_MASK;
      balance += halfword == HALFWORD_MASK ? 1 : halfword == 0 ? -1 : 0;
    }
    long background = balance > 0 ? -1 : 0;
    long differences = (value ^ background) & Constant.mask(bits);
    int first = differences == 0 ? 0 : Long.numberOfTrailingZeros(differences) & -Short.SIZE;
    emit("mov", to, Expression.of(background ^ (differences & (long) HALFWORD_MASK << first)));
    for (int shift = first + Short.SIZE; shift < bits; shift += Short.SIZE) {
      if ((differences >>> shift & HALFWORD_MASK) != 0) {
        emit(
            "movk",
            to,
            Expression.of(value >>> shift & HALFWORD_MASK),
            new Operand.Shift(Operand.ShiftKind.LSL, shift));
      }
    }
  }

  /** Sets a register to a symbol's page and, if asked, adds the rest of its address. */
  void loadAddress(Register to, SymbolRef symbol, long offset, boolean complete) {
    emit("adrp", to, symbol.symbol.reference(offset, Modifier.PAGE));
    if (complete) {
      emit("add", to, to, symbol.symbol.reference(offset, Modifier.PAGE_OFFSET));
    }
  }

  private void noteUnlessFramed(FrameOperation operation, int register, long offset) {
    if (!hasFramePointer) {
      note(operation, register, offset);
    }
  }

  private static boolean isVector(int register) {
    return register >= Reg.FIRST_VECTOR;
  }

  private static Register whole(int register) {
    return isVector(register)
        ? Register.of(Register.Bank.D, register - Reg.FIRST_VECTOR)
        : x(register);
  }

  static Register x(int register) {
    return Register.of(Register.Bank.X, register == SP ? Register.STACK : register);
  }
}
