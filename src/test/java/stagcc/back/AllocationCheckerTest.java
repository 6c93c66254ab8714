package stagcc.back;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import stagcc.back.machine.Machine;
import stagcc.back.regalloc.AllocationChecker;
import stagcc.back.regalloc.RegisterAllocator;
import stagcc.back.select.Recognizer;
import stagcc.back.select.Selector;
import stagcc.ir.asm.Listing;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Signature;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.settings.Level;
import stagcc.settings.Settings;
import stagcc.target.Mode;
import stagcc.target.Target;

/**
 * The checker accepts what the allocator does under pressure, and catches faults planted in that.
 */
final class AllocationCheckerTest {
  private static final int VALUES = 24;
  private static final Machine MACHINE =
      BackEnd.machine(Settings.of(Target.X86_64_LINUX, Level.O2));

  @Test
  void acceptsTheAllocatorAndRefusesEachLostSpill() {
    Allocated sound = allocate();
    sound.checker.check();
    List<Insn> insns = sound.function.entry().insns;
    int faults = 0;
    for (int i = 0; i < insns.size(); i++) {
      Address address =
          insns.get(i).operands.length == 0 ? null : insns.get(i).operands[0].address();
      if (address != null && address.base instanceof FrameSlot) {
        Allocated broken = allocate();
        broken.function.entry().insns.remove(i);
        assertThatThrownBy(broken.checker::check).isInstanceOf(IllegalStateException.class);
        faults++;
      }
    }
    assertThat(faults).isGreaterThanOrEqualTo(VALUES - 15);
  }

  @Test
  void refusesAWrongRegister() {
    Allocated broken = allocate();
    Insn store = broken.function.entry().insns.reversed().get(1);
    store.operands[1] = Reg.of(Mode.I64, ((Reg) store.operands[1]).number ^ 1);
    assertThatThrownBy(broken.checker::check).hasMessageContaining("does not hold");
  }

  private record Allocated(RtlFunction function, AllocationChecker checker) {}

  /** Loads more values than there are registers, and stores them back in reverse. */
  private static Allocated allocate() {
    Scope scope =
        new GimpleFunction(
                new GimpleUnit("t.c", Target.X86_64_LINUX).symbol("f"),
                Signature.of(Target.X86_64_LINUX, Mode.VOID))
            .scope();
    RtlFunction function = new RtlFunction("f", new Listing(1));
    List<Insn> insns = function.newBlock().insns;
    Reg base = function.newPseudo(Mode.I64);
    insns.add(
        new Insn(
            Operation.set(base, Reg.of(Mode.I64, MACHINE.convention.integerArguments().getFirst())),
            0,
            scope));
    for (int i = 0; i < VALUES; i++) {
      Reg value = function.newPseudo(Mode.I64);
      Rtx place = Operation.mem(Mode.I64, Operation.offset(base, 8L * i));
      insns.add(i + 1, new Insn(Operation.set(value, place), 0, scope));
      insns.add(i + 2, new Insn(Operation.set(place, value), 0, scope));
    }
    insns.add(new Insn(Operation.of(Code.RETURN, Mode.VOID), 0, scope));
    Recognizer moves = new Recognizer(MACHINE);
    Selector.select(function, MACHINE, moves, false);
    AllocationChecker checker = new AllocationChecker(function, MACHINE.registers(function));
    RegisterAllocator.allocate(function, MACHINE.registers(function), moves, Level.O2);
    return new Allocated(function, checker);
  }
}
