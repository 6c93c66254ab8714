package stagcc.ir.gimple;

import java.util.Arrays;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.target.Mode;
import stagcc.target.Target;

/** The operations that a CPU's machine description has. The optimizer expands all others. */
public final class Capabilities {
  public static final int VECTOR_BYTES = 16;

  private static final int FP_OFFSET = 4;
  private static final int VR_OFFS = 28;
  private static final int SYSTEM_V_VA_LIST = 24;
  private static final int AAPCS_VA_LIST = 32;
  private static final int X86_REGISTERS = 15;
  private static final int AARCH64_REGISTERS = 28;
  private static final int EMULATED = 3;
  private static final int EMULATED_MULTIPLY = 6;

  private final boolean neon;
  private final boolean populationCount;

  public Capabilities(Settings settings) {
    neon = settings.target().cpu() == Target.Cpu.AARCH64;
    populationCount = neon || settings.has(Flag.POPCNT);
  }

  public boolean hasPopulationCount() {
    return populationCount;
  }

  /** Whether a {@link Opcode#SELECT} may choose between values of this mode. */
  public boolean hasSelect(Mode mode) {
    return mode.isInteger() || mode == Mode.F32 || mode == Mode.F64;
  }

  /**
   * Whether such a select, after comparing values of {@code compared}, is cheaper than most
   * branches.
   */
  public boolean hasCheapSelect(Mode mode, Mode compared) {
    return hasSelect(mode) && (neon || mode.isInteger() || mode == compared);
  }

  /** Whether an address can be a base, a scaled index and an offset all at once. */
  public boolean hasIndexWithOffset() {
    return !neon;
  }

  /** Where a {@code va_list} keeps its place among the saved vector registers. */
  public int vectorCursorOffset() {
    return neon ? VR_OFFS : FP_OFFSET;
  }

  /** The size of a {@code va_list} that has such a place. */
  public int argumentListBytes() {
    return neon ? AAPCS_VA_LIST : SYSTEM_V_VA_LIST;
  }

  /** The integer registers that are free to hold values. */
  public int registers() {
    return neon ? AARCH64_REGISTERS : X86_REGISTERS;
  }

  /**
   * Whether an operation exists on vectors of {@code mode}: its result's, or for a comparison its
   * operands'. Vector comparisons are only EQ, GT, and for floats GE. For shuffles, see {@link
   * #hasShuffle}.
   */
  public boolean hasVector(Opcode opcode, Mode mode) {
    boolean floating = mode.lane().isFloat();
    return switch (opcode) {
      case ADD, SUBTRACT, BIT_CAST, SPLAT, WIDEN_LOW, WIDEN_HIGH, NARROW -> true;
      case EXTRACT, INSERT -> neon || mode != Mode.V16I8;
      case AND, OR, XOR, NOT -> !floating;
      case DIVIDE, SQRT -> floating;
      case MULTIPLY -> floating || (mode != Mode.V2I64 && (neon || mode != Mode.V16I8));
      case MULTIPLY_HIGH -> !neon && mode == Mode.V8I16;
      case MULTIPLY_HIGH_UNSIGNED -> mode == Mode.V8I16 || mode == Mode.V4I32;
      case NEGATE, ABS -> neon;
      case MIN, MAX -> neon ? !floating && mode != Mode.V2I64 : floating || mode == Mode.V8I16;
      case MIN_UNSIGNED, MAX_UNSIGNED -> neon ? mode != Mode.V2I64 : mode == Mode.V16I8;
      case SHIFT_LEFT, SHIFT_RIGHT_UNSIGNED -> neon || mode != Mode.V16I8;
      case SHIFT_RIGHT -> neon || mode == Mode.V8I16 || mode == Mode.V4I32;
      case COMPARE -> neon || mode != Mode.V2I64;
      case INTEGER_TO_FLOAT -> mode == Mode.V4F32;
      case FLOAT_TO_INTEGER -> mode == Mode.V4I32;
      default -> false;
    };
  }

  /**
   * About how many instructions an operation takes, whether it exists or is put together from
   * others.
   */
  public int vectorCost(Opcode opcode, Mode mode) {
    if (neon) {
      return opcode == Opcode.MULTIPLY_HIGH_UNSIGNED ? EMULATED : 1;
    }
    return switch (opcode) {
      case MULTIPLY, MULTIPLY_HIGH_UNSIGNED -> mode == Mode.V4I32 ? EMULATED_MULTIPLY : 1;
      case NARROW -> mode == Mode.V4I32 ? 1 : EMULATED;
      case SPLAT, WIDEN_LOW, WIDEN_HIGH, NEGATE -> 2;
      case NOT, COMPARE, SHUFFLE -> 1;
      default -> hasVector(opcode, mode) || mode.lane().isFloat() ? 1 : EMULATED + 1;
    };
  }

  /** Whether a shuffle of two vectors exists. */
  public boolean hasShuffle(int[] lanes) {
    return neon
        || lanes.length <= Mode.V4I32.lanes()
        || Arrays.equals(lanes, interleaving(lanes.length, 0))
        || Arrays.equals(lanes, interleaving(lanes.length, 1));
  }

  /** The shuffle that takes turns between the low (0) or the high (1) halves of two vectors. */
  public static int[] interleaving(int count, int half) {
    int[] lanes = new int[count];
    Arrays.setAll(lanes, i -> (half * count + i) / 2 + i % 2 * count);
    return lanes;
  }
}
