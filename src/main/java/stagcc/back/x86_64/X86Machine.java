package stagcc.back.x86_64;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Frame;
import stagcc.back.machine.Machine;
import stagcc.back.machine.Syntax;
import stagcc.back.md.Description;
import stagcc.back.regalloc.RegisterFile;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.asm.Register;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.settings.Level;
import stagcc.settings.Settings;
import stagcc.target.Mode;
import stagcc.target.Target;

/** x86-64 with SSE2, under the System V ABI, which macOS shares. */
public final class X86Machine extends Machine {
  // Registers have the numbers of their encoding.
  static final int AX = 0;
  static final int CX = 1;
  static final int DX = 2;
  static final int BX = 3;
  static final int SP = 4;
  static final int BP = 5;
  static final int SI = 6;
  static final int DI = 7;

  private static final int REGISTERS = 16;
  private static final int[] DWARF_NUMBERS = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15};
  private static final int DWARF_XMM0 = 17;
  private static final int MOST_SHIFT = 3;

  /** A symbol's offset shares 32 bits with its distance from the instruction. */
  private static final int MOST_SYMBOL_OFFSET = 1 << 24;

  private static final int LANE_BITS = 2;

  private static final List<String> NAMES = names();
  private static final Convention CONVENTION =
      new Convention(
          SP, BP, List.of(DI, SI, DX, CX, 8, 9), List.of(AX, DX, DI, SI), NONE, 10, AX, 11);
  private static final RegisterFile ALL =
      new RegisterFile(
          new int[] {AX, DX, CX, SI, DI, 8, 9, 10, 11, BX, BP, 14, 15, 12, 13},
          RegisterFile.spans(Reg.FIRST_VECTOR, Reg.FIRST_VECTOR + REGISTERS - 1),
          RegisterFile.mask(BX, BP, 12, 13, 14, 15));
  private static final RegisterFile FRAMED = ALL.without(BP);
  private static final Description DESCRIPTION =
      Description.load(X86Machine.class, "x86_64.md", NAMES, InstructionSet.of(Target.Cpu.X86_64));

  public X86Machine(Settings settings) {
    super(settings, DESCRIPTION, CONVENTION, NAMES);
  }

  private static List<String> names() {
    String[] names = new String[Reg.FIRST_PSEUDO];
    Arrays.fill(names, "");
    for (int i = 0; i < REGISTERS; i++) {
      names[i] = Register.of(Register.Bank.QUAD, i).toString();
      names[Reg.FIRST_VECTOR + i] = Register.of(Register.Bank.XMM, i).toString();
    }
    return List.of(names);
  }

  @Override
  public RegisterFile registers(RtlFunction function) {
    return withoutFixed(keepsFramePointer(function) ? FRAMED : ALL);
  }

  @Override
  public long callClobbers() {
    return ALL.callerSaved();
  }

  @Override
  public int register(String name) {
    if (name.matches("[0-3]")) { // gcc numbers the first registers as DWARF does.
      return DWARF_NUMBERS[Integer.parseInt(name)];
    }
    for (Register.Bank bank : Register.Bank.values()) {
      for (int i = 0; bank.cpu() == Target.Cpu.X86_64 && i < bank.count(); i++) {
        if (Register.of(bank, i).toString().equals(name)) {
          return switch (bank) {
            case BYTE, WORD, LONG, QUAD, HIGH_BYTE -> i;
            case XMM, YMM -> Reg.FIRST_VECTOR + i;
            default -> UNTRACKED;
          };
        }
      }
    }
    return List.of("st", "flags", "fpsr", "fpcr", "dirflag").contains(name) ? UNTRACKED : NONE;
  }

  @Override
  public @Nullable String flagOutput(String condition, int operand) {
    boolean known =
        instructions.mnemonic("j" + condition).isKnown()
            && instructions.mnemonic("set" + condition).isKnown();
    return known
        ? "set" + condition + " %b" + operand + "\nmovzbl %b" + operand + ", %k" + operand
        : null;
  }

  @Override
  public int dwarfNumber(int register) {
    return register < Reg.FIRST_VECTOR
        ? DWARF_NUMBERS[register]
        : DWARF_XMM0 + register - Reg.FIRST_VECTOR;
  }

  @Override
  public Frame frame(RtlFunction function) {
    return new X86Frame(this, function);
  }

  @Override
  public Syntax syntax(Frame frame) {
    return new X86Syntax(frame);
  }

  @Override
  public boolean allowsIndex(Mode access, int shift, boolean extended) {
    return shift <= MOST_SHIFT && !extended;
  }

  @Override
  public boolean allowsAddress(Mode access, Code base, boolean indexed, long offset) {
    boolean near = offset > -MOST_SYMBOL_OFFSET && offset < MOST_SYMBOL_OFFSET;
    return base == Code.SYMBOL_REF
        ? near && !indexed
        : base == Code.FRAME_SLOT ? near : offset == (int) offset;
  }

  @Override
  public boolean reachesSymbolsFreely() {
    return true;
  }

  @Override
  public Rtx shuffle(Rtx a, Rtx b, int[] lanes) {
    int count = lanes.length;
    Rtx[] sources = new Rtx[count];
    Arrays.setAll(sources, i -> lanes[i] < count ? a : b);
    for (int half = 0; half < 2; half++) {
      boolean interleaves = true;
      for (int i = 0; i < count; i++) {
        interleaves &= lanes[i] % count == (half * count + i) / 2 && sources[i] == sources[i % 2];
      }
      if (interleaves) {
        return Operation.of(
            half == 0 ? Code.VEC_INTERLEAVE_LO : Code.VEC_INTERLEAVE_HI,
            a.mode,
            sources[0],
            sources[1]);
      }
    }
    if (count == 2) {
      return new Operation(
          Code.VEC_SHUFFLE,
          a.mode,
          sources[0],
          sources[1],
          Const.of(Mode.I32, lanes[0] % 2 + lanes[1] % 2 * 2));
    }
    if (sources[0] == sources[1] && sources[2] == sources[3]) {
      return pairs(sources[0], sources[2], lanes);
    }
    return pairs(
        pairs(sources[0], sources[1], lanes[0], 0, lanes[1], 0),
        pairs(sources[2], sources[3], lanes[2], 0, lanes[3], 0),
        0,
        2,
        0,
        2);
  }

  /** Two lanes of one vector of four, then two of another. */
  private static Rtx pairs(Rtx low, Rtx high, int... lanes) {
    int selector = 0;
    for (int i = 0; i < lanes.length; i++) {
      selector |= (lanes[i] % lanes.length) << (LANE_BITS * i);
    }
    return low == high
        ? Operation.of(Code.VEC_SELECT, low.mode, low, Const.of(Mode.I32, selector))
        : new Operation(Code.VEC_SHUFFLE, low.mode, low, high, Const.of(Mode.I32, selector));
  }

  @Override
  public boolean hasThreadCanary() {
    return !settings.target().isApple();
  }

  @Override
  public boolean prefersAbsoluteTables() {
    return settings.level().atLeast(Level.O2) && !settings.target().isApple();
  }

  @Override
  public int peepholeReach() {
    return 1;
  }

  @Override
  public int codeAlignment() {
    return 1;
  }

  @Override
  public int functionAlignment() {
    return 16;
  }

  @Override
  public int loopAlignment() {
    return 64;
  }

  @Override
  public boolean passes(String test, Const constant) {
    return switch (test) {
      case "all_but_one_bit" -> Long.bitCount(constant.unsigned()) == constant.mode.bits() - 1;
      case "one_high_bit" ->
          Long.bitCount(constant.unsigned()) == 1 && constant.unsigned() >>> Byte.SIZE != 0;
      case "within_one_byte" ->
          constant.unsigned() >>> Byte.SIZE * X86Syntax.lowestByte(constant) >>> Byte.SIZE == 0;
      case "power_plus_one" -> constant.value > 2 && Long.bitCount(constant.value - 1) == 1;
      case "power_minus_one" -> constant.value > 2 && Long.bitCount(constant.value + 1) == 1;
      default -> super.passes(test, constant);
    };
  }
}
