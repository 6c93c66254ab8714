package stagcc.back.aarch64;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Frame;
import stagcc.back.machine.Machine;
import stagcc.back.machine.Syntax;
import stagcc.back.md.Description;
import stagcc.back.regalloc.RegisterFile;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.rtl.Address;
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
import stagcc.target.Target;

/**
 * ARMv8.0 with NEON, under AAPCS64 or Apple's variant. x16 and x17 are kept for reaching far
 * offsets and for tail calls, x18 for the system, and x29 and x30 for the frame record.
 */
public final class ArmMachine extends Machine {
  static final int SCRATCH = 16;
  static final int FP = 29;
  static final int LR = 30;
  static final int SP = 31;

  private static final int TAIL_CALL_TARGET = 17;
  private static final int RESULT_ADDRESS = 8;
  private static final int STATIC_CHAIN = 15;
  private static final int DWARF_V0 = 64;
  private static final int VECTOR_BYTES = 16;

  /** Mach-O keeps an addend in 24 bits. */
  private static final int MOST_SYMBOL_OFFSET = 1 << 20;

  private static final int V = Reg.FIRST_VECTOR;
  private static final List<String> NAMES = names();
  private static final List<Integer> ARGUMENTS = List.of(0, 1, 2, 3, 4, 5, 6, 7);
  private static final Convention CONVENTION =
      new Convention(
          SP, FP, ARGUMENTS, ARGUMENTS, RESULT_ADDRESS, STATIC_CHAIN, NONE, TAIL_CALL_TARGET);
  private static final RegisterFile REGISTERS =
      new RegisterFile(
          RegisterFile.spans(0, 15, 19, 28),
          RegisterFile.spans(V, V + 7, V + 16, V + 31, V + 8, V + 15),
          RegisterFile.mask(RegisterFile.spans(19, 28, V + 8, V + 15)));
  private static final Description DESCRIPTION =
      Description.load(
          ArmMachine.class, "aarch64.md", NAMES, InstructionSet.of(Target.Cpu.AARCH64));

  public ArmMachine(Settings settings) {
    super(settings, DESCRIPTION, CONVENTION, NAMES);
  }

  private static List<String> names() {
    String[] names = new String[Reg.FIRST_PSEUDO];
    Arrays.setAll(
        names, number -> number == SP ? "sp" : number < V ? "x" + number : "v" + (number - V));
    return List.of(names);
  }

  @Override
  public RegisterFile registers(RtlFunction function) {
    return withoutFixed(REGISTERS);
  }

  @Override
  public long callClobbers() {
    return REGISTERS.callerSaved();
  }

  @Override
  public int register(String name) {
    String usual =
        name.equals("lr")
            ? "x30"
            : name.equals("fp")
                ? "x29"
                : name.replaceFirst("^[wr](?=\\d)", "x").replaceFirst("^[bhsdq](?=\\d)", "v");
    return NAMES.contains(usual) ? NAMES.indexOf(usual) : NONE;
  }

  @Override
  public @Nullable String flagOutput(String condition, int operand) {
    return instructions.mnemonic("b." + condition).isKnown()
        ? "cset %w" + operand + ", " + condition
        : null;
  }

  @Override
  public int dwarfNumber(int register) {
    return register < V ? register : DWARF_V0 + register - V;
  }

  @Override
  public Frame frame(RtlFunction function) {
    return new ArmFrame(this, function);
  }

  @Override
  public Syntax syntax(Frame frame) {
    return new ArmSyntax((ArmFrame) frame);
  }

  @Override
  public boolean allowsIndex(Mode access, int shift, boolean extended) {
    return access != Mode.VOID && (shift == 0 || 1L << shift == access.size());
  }

  @Override
  public boolean allowsAddress(Mode access, Code base, boolean indexed, long offset) {
    return switch (base) {
      case FRAME_SLOT, SYMBOL_REF ->
          !indexed && offset > -MOST_SYMBOL_OFFSET && offset < MOST_SYMBOL_OFFSET;
      case REG ->
          access != Mode.VOID
              && (indexed ? offset == 0 : Immediates.isOffset(offset, access.size()));
      default -> false;
    };
  }

  @Override
  public boolean reachesSymbolsFreely() {
    return false;
  }

  @Override
  public Rtx shuffle(Rtx a, Rtx b, int[] lanes) {
    int count = lanes.length;
    int period = a.equals(b) ? count : 2 * count;
    for (int half = 0; half < 2; half++) {
      boolean zips = true;
      boolean unzips = true;
      for (int i = 0; i < count; i++) {
        zips &= lanes[i] % period == ((half * count + i) / 2 + i % 2 * count) % period;
        unzips &= lanes[i] % period == (2 * i + half) % period;
      }
      if (zips) {
        return Operation.of(
            half == 0 ? Code.VEC_INTERLEAVE_LO : Code.VEC_INTERLEAVE_HI, a.mode, a, b);
      }
      if (unzips) {
        return Operation.of(half == 0 ? Code.VEC_EVEN : Code.VEC_ODD, a.mode, a, b);
      }
    }
    Rtx ofFirst = Operation.of(Code.VEC_SELECT, a.mode, a, byteSelector(lanes, period, 0));
    boolean needsSecond = Arrays.stream(lanes).anyMatch(lane -> lane % period >= count);
    return needsSecond
        ? new Operation(
            Code.VEC_SHUFFLE, a.mode, ofFirst, b, byteSelector(lanes, period, VECTOR_BYTES))
        : ofFirst;
  }

  /** For {@code tbl} and {@code tbx}, to which an index beyond the vector means none of it. */
  private static Const byteSelector(int[] lanes, int period, int start) {
    int width = VECTOR_BYTES / lanes.length;
    ByteBuffer bytes = ByteBuffer.allocate(VECTOR_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < VECTOR_BYTES; i++) {
      bytes.put((byte) (lanes[i / width] % period * width + i % width - start));
    }
    return new Const(Mode.V16I8, bytes.getLong(0), bytes.getLong(Long.BYTES));
  }

  @Override
  public boolean hasThreadCanary() {
    return false;
  }

  @Override
  public boolean prefersAbsoluteTables() {
    return false;
  }

  @Override
  public int peepholeReach() {
    return 6;
  }

  @Override
  public int codeAlignment() {
    return 4;
  }

  @Override
  public int functionAlignment() {
    return 16;
  }

  @Override
  public int loopAlignment() {
    return 32;
  }

  @Override
  public boolean passes(String test, Const constant) {
    return switch (test) {
      case "arithmetic_immediate" ->
          Immediates.isArithmetic(constant.value) || Immediates.isArithmetic(-constant.value);
      case "logical_immediate" -> Immediates.isLogical(constant.value, constant.mode);
      case "float_immediate" -> Immediates.isFloat(constant);
      case "low_mask" -> constant.value > 0 && (constant.value & (constant.value + 1)) == 0;
      case "repeated_byte" ->
          constant.value == constant.high
              && constant.value == Long.rotateLeft(constant.value, Byte.SIZE);
      default -> super.passes(test, constant);
    };
  }

  @Override
  public boolean holds(String condition, Rtx[] operands) {
    return switch (condition) {
      case "contract" -> settings.has(Flag.FP_CONTRACT) && settings.level().optimizes();
      // Operand 2 is a field's position, and operand 3 its mask.
      case "field_fits" ->
          ((Const) operands[2]).value + Long.bitCount(((Const) operands[3]).value)
              <= operands[0].mode.bits();
      // Operands 0 and 1 are registers, and operands 2 and 3 their places in memory.
      case "ascending" -> isPair(operands[2], operands[3]);
      case "descending" -> isPair(operands[3], operands[2]);
      case "independent" ->
          !mentions(operands[1], (Reg) operands[0]) && !mentions(operands[3], (Reg) operands[0]);
      // Operand 1 is in memory at register 2, before or after that grows by operand 3.
      case "stepped" ->
          !mentions(operands[0], (Reg) operands[2])
              && (Address.at(operands[2], 0).equals(operands[1].address())
                  || Address.at(operands[2], ((Const) operands[3]).value)
                      .equals(operands[1].address()));
      default -> super.holds(condition, operands);
    };
  }

  private static boolean isPair(Rtx lower, Rtx upper) {
    Address first = requireNonNull(lower.address());
    return first.index == null
        && first.symbol == null
        && first.plus(lower.mode.size()).equals(upper.address())
        && (first.base instanceof FrameSlot
            || Immediates.isPairOffset(first.offset, lower.mode.size()));
  }
}
