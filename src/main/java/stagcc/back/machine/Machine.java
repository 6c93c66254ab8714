package stagcc.back.machine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.back.md.Description;
import stagcc.back.md.Facts;
import stagcc.back.regalloc.RegisterFile;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.gimple.Place;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.settings.Flag;
import stagcc.settings.Level;
import stagcc.settings.Settings;
import stagcc.target.Mode;

/** A CPU, under one compilation's settings. */
public abstract class Machine implements Facts {
  /**
   * The registers that have a job in the calling convention.
   *
   * @param integerArguments and the like: by their index in a {@link Place}
   * @param resultAddress where a caller says where a large result goes, if it has its own register
   * @param vectorCount where a variadic call says how many vector registers it uses, or {@link
   *     #NONE}
   * @param tailCallTarget one that no argument uses and no epilogue restores
   */
  public record Convention(
      int stackPointer,
      int framePointer,
      List<Integer> integerArguments,
      List<Integer> integerResults,
      int resultAddress,
      int staticChain,
      int vectorCount,
      int tailCallTarget) {}

  public static final int NONE = -1;

  /** A register that exists, but that compiled code keeps nothing in. */
  public static final int UNTRACKED = -2;

  /** The stack pointer is a multiple of this at every call. */
  public static final int STACK_ALIGNMENT = 16;

  public final Settings settings;
  public final Description description;
  public final Convention convention;
  public final InstructionSet instructions;

  /** By number, as dumps and descriptions spell them. */
  public final List<String> registerNames;

  protected Machine(
      Settings settings,
      Description description,
      Convention convention,
      List<String> registerNames) {
    this.settings = settings;
    this.description = description;
    this.convention = convention;
    this.registerNames = registerNames;
    this.instructions = InstructionSet.of(settings.target().cpu());
  }

  /** The registers to allocate in a function. */
  public abstract RegisterFile registers(RtlFunction function);

  /** A file less the registers that global register variables have taken. */
  protected final RegisterFile withoutFixed(RegisterFile file) {
    for (int i = 0; i < settings.fixedRegisters().size(); i++) {
      file = file.without(register(settings.fixedRegisters().get(i)));
    }
    return file;
  }

  /** The mask of the registers that a call overwrites. */
  public abstract long callClobbers();

  /**
   * The register that an {@code asm} statement spells so: a number, {@link #UNTRACKED} or {@link
   * #NONE}.
   */
  public abstract int register(String name);

  /**
   * Lines for an {@code asm} that set an operand to whether a condition holds; null if it is none.
   */
  public abstract @Nullable String flagOutput(String condition, int operand);

  public abstract int dwarfNumber(int register);

  /** Lays out the frame of a function whose registers have been allocated. */
  public abstract Frame frame(RtlFunction function);

  public abstract Syntax syntax(Frame frame);

  /**
   * Whether an index may be scaled so.
   *
   * @param access the mode in memory; VOID if only the address is wanted
   * @param extended whether the index is an I32
   */
  public abstract boolean allowsIndex(Mode access, int shift, boolean extended);

  /**
   * Whether an addressing mode exists.
   *
   * @param base REG, FRAME_SLOT or SYMBOL_REF; UNDEFINED if there is none
   */
  public abstract boolean allowsAddress(Mode access, Code base, boolean indexed, long offset);

  /** Whether naming a symbol in an access costs no more than naming a register. */
  public abstract boolean reachesSymbolsFreely();

  /** The vector whose lane i is lane {@code lanes[i]} of {@code a} followed by {@code b}. */
  public abstract Rtx shuffle(Rtx a, Rtx b, int[] lanes);

  /** Whether the stack protector's canary is kept with the thread, or else in a global. */
  public abstract boolean hasThreadCanary();

  /** Whether a jump table in a loop is worth the relocations of holding addresses. */
  public abstract boolean prefersAbsoluteTables();

  /** How many instructions apart the two halves of a peephole are worth looking for. */
  public abstract int peepholeReach();

  /** The least alignment of a function. */
  public abstract int codeAlignment();

  /** The alignment that speeds up a call. */
  public abstract int functionAlignment();

  /** The alignment that speeds up a hot loop. */
  public abstract int loopAlignment();

  public boolean keepsFramePointer(RtlFunction function) {
    return function.needsFramePointer || !settings.has(Flag.OMIT_FRAME_POINTER);
  }

  public boolean optimizesForSize() {
    return settings.level() == Level.OS;
  }

  /**
   * The conditions that every description may use. {@code unrelated}: operand 2 does not name
   * register 0.
   */
  @Override
  public boolean holds(String condition, Rtx[] operands) {
    return switch (condition) {
      case "elf" -> !settings.target().isApple();
      case "macho" -> settings.target().isApple();
      case "speed" -> settings.level().optimizes() && !optimizesForSize();
      case "size" -> optimizesForSize();
      case "unrelated" -> !mentions(operands[2], (Reg) operands[0]);
      default -> throw new IllegalArgumentException("no condition " + condition);
    };
  }

  protected static boolean mentions(@Nullable Rtx operand, Reg register) {
    Address address = operand == null ? null : operand.address();
    return address != null
        ? mentions(address.base, register) || mentions(address.index, register)
        : operand instanceof Reg other && other.number == register.number;
  }

  /** The tests that every description may use. */
  @Override
  public boolean passes(String test, Const constant) {
    return switch (test) {
      case "one_bit" -> Long.bitCount(constant.unsigned()) == 1;
      case "all_ones" ->
          constant.value == -1 && (constant.mode.size() <= Long.BYTES || constant.high == -1);
      default -> throw new IllegalArgumentException("no test " + test);
    };
  }
}
