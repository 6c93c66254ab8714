package stagcc.ir.gimple;

import java.util.Arrays;
import java.util.List;
import stagcc.target.Mode;

/** Which modes and attributes each opcode takes: the comments of {@link Opcode}, as code. */
final class ModeRules {
  private static final int MOST_LOCALITY = 3;

  private ModeRules() {}

  /** Whether an instruction, which has the right number of operands, is well-typed. */
  static boolean hold(Instruction at, Signature signature) {
    Mode mode = at.mode();
    Mode first = at.operandCount() > 0 ? at.operand(0).mode() : Mode.VOID;
    Mode second = at.operandCount() > 1 ? at.operand(1).mode() : Mode.VOID;
    Mode width = at.width();
    boolean uniform = allHave(at, 0, mode);
    boolean integral = mode.lane().isInteger();
    boolean floating = computesInFloat(mode);
    boolean empty = mode == Mode.VOID;
    if (mode != mode.promoted()) {
      return false;
    }
    return switch (at.opcode()) {
      case CONSTANT, SYMBOL, SLOT, LABEL -> false;
      case PARAMETER -> hasPlace(signature.parameters(), at);
      case PHI -> uniform && !empty;
      case RESULT -> resultFits(at);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, NEGATE, ABS, MIN, MAX ->
          uniform && (integral || floating);
      case DIVIDE_UNSIGNED,
          REMAINDER,
          REMAINDER_UNSIGNED,
          MIN_UNSIGNED,
          MAX_UNSIGNED,
          AND,
          OR,
          XOR,
          NOT ->
          uniform && integral;
      case MULTIPLY_HIGH, MULTIPLY_HIGH_UNSIGNED -> uniform && integral;
      case LEADING_ZEROS, TRAILING_ZEROS, POPULATION_COUNT, BYTE_SWAP, EXPECT ->
          uniform && mode.isInteger();
      case MULTIPLY_OVERFLOWS, MULTIPLY_OVERFLOWS_UNSIGNED ->
          mode == Mode.I32 && first.isInteger() && second == first;
      case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED ->
          integral && first == mode && (second == Mode.I32 || (uniform && mode.isVector()));
      case ROTATE_LEFT, ROTATE_RIGHT -> mode.isInteger() && first == mode && second == Mode.I32;
      case SQRT, COPY_SIGN -> uniform && floating;
      case COMPARE ->
          compares(at)
              && mode == (first.isVector() ? Mode.integer(first.lane().size()).vector() : Mode.I32);
      case SELECT -> compares(at) && !first.isVector() && allHave(at, 2, mode);
      case BRANCH -> compares(at) && !first.isVector() && empty;
      case SIGN_EXTEND, ZERO_EXTEND ->
          first == Mode.I32 && mode.isInteger() && width.isInteger() && width.size() < mode.size();
      case TRUNCATE -> first == Mode.I64 && mode == Mode.I32;
      case INTEGER_TO_FLOAT -> converts(first, mode);
      case FLOAT_TO_INTEGER -> converts(mode, first);
      case FLOAT_CONVERT ->
          floating && computesInFloat(first) && mode.isFloat() && first.isFloat() && first != mode;
      case BIT_CAST -> first.size() == mode.size() && first != Mode.F80 && mode != Mode.F80;
      case SPLAT -> mode.isVector() && first == mode.lane().promoted();
      case EXTRACT ->
          first.isVector()
              && mode == first.lane().promoted()
              && isBelow(at.immediate(), first.lanes());
      case INSERT ->
          mode.isVector()
              && first == mode
              && second == mode.lane().promoted()
              && isBelow(at.immediate(), mode.lanes());
      case SHUFFLE ->
          mode.isVector()
              && uniform
              && at.lanes().length == mode.lanes()
              && Arrays.stream(at.lanes()).allMatch(lane -> isBelow(lane, 2 * mode.lanes()));
      case WIDEN_LOW, WIDEN_HIGH ->
          mode.isVector()
              && first.lanes() == 2 * mode.lanes()
              && (integral ? first.lane().isInteger() : mode == Mode.V2F64);
      case NARROW ->
          first.isVector()
              && second == first
              && mode.lanes() == 2 * first.lanes()
              && integral == first.lane().isInteger();
      case LOAD -> first == Mode.I64 && !empty && fitsIn(width, mode);
      case STORE -> first == Mode.I64 && empty && fitsIn(width, second);
      case MEMORY_COPY -> empty && allHave(at, 0, Mode.I64);
      case MEMORY_SET ->
          empty && first == Mode.I64 && second == Mode.I32 && allHave(at, 2, Mode.I64);
      case PREFETCH -> empty && first == Mode.I64 && isBelow(at.immediate(), MOST_LOCALITY + 1);
      case STACK_RESTORE, INDIRECT_JUMP -> empty && first == Mode.I64;
      case THREAD_ADDRESS -> mode == Mode.I64 && at.operand(0) instanceof Symbol;
      case ALLOCA -> mode == Mode.I64 && uniform && Long.bitCount(at.immediate()) <= 1;
      case STACK_SAVE,
          FRAME_ADDRESS,
          RETURN_ADDRESS,
          REGISTER_SAVE_AREA,
          INCOMING_ARGUMENTS,
          OBJECT_SIZE ->
          mode == Mode.I64 && uniform;
      case ATOMIC_STORE ->
          empty && first == Mode.I64 && width.isInteger() && second == width.promoted();
      case ATOMIC_LOAD,
          ATOMIC_EXCHANGE,
          ATOMIC_ADD,
          ATOMIC_AND,
          ATOMIC_OR,
          ATOMIC_XOR,
          ATOMIC_NAND,
          ATOMIC_COMPARE_EXCHANGE ->
          first == Mode.I64
              && width.isInteger()
              && mode == width.promoted()
              && allHave(at, 1, mode);
      case CALL ->
          first == Mode.I64
              && mode == at.signature().resultMode()
              && fill(at, 1, at.signature().parameters());
      case ASM, ASM_GOTO ->
          empty
              && at.operandCount()
                  == at.assembly().inputs().size()
                      + at.assembly().outputs().stream()
                          .filter(InlineAssembly.Operand::inMemory)
                          .count();
      case CONSTANT_P, ARGUMENT_COUNT -> mode == Mode.I32;
      case SWITCH -> empty && first.isInteger();
      case RETURN -> empty && fill(at, 0, signature.results());
      case FENCE, JUMP, TRAP, UNREACHABLE -> empty;
    };
  }

  private static boolean isBelow(long index, int limit) {
    return index >= 0 && index < limit;
  }

  private static boolean computesInFloat(Mode mode) {
    return mode.lane().isFloat() && mode != Mode.F128;
  }

  private static boolean allHave(Instruction at, int from, Mode mode) {
    for (int i = from; i < at.operandCount(); i++) {
      if (at.operand(i).mode() != mode) {
        return false;
      }
    }
    return true;
  }

  private static boolean fitsIn(Mode width, Mode mode) {
    return width == mode || (width.isInteger() && mode.isInteger() && width.size() < mode.size());
  }

  private static boolean converts(Mode integer, Mode floating) {
    return integer == Mode.V4I32
        ? floating == Mode.V4F32
        : integer.isInteger() && floating.isFloat() && floating != Mode.F128;
  }

  private static boolean compares(Instruction at) {
    Mode mode = at.operand(0).mode();
    Condition condition = at.condition();
    boolean forFloats = condition.compareTo(Condition.UNLT) >= 0;
    return at.operand(1).mode() == mode
        && (mode.lane().isInteger()
            ? !forFloats
            : computesInFloat(mode) && !condition.isUnsigned());
  }

  private static boolean hasPlace(List<Place> places, Instruction at) {
    return isBelow(at.immediate(), places.size())
        && places.get((int) at.immediate()).mode() == at.mode();
  }

  private static boolean resultFits(Instruction at) {
    if (!(at.operand(0) instanceof Instruction source)) {
      return false;
    }
    return switch (source.opcode()) {
      case CALL -> at.immediate() > 0 && hasPlace(source.signature().results(), at);
      case ASM, ASM_GOTO -> {
        List<InlineAssembly.Operand> outputs = source.assembly().outputs();
        yield isBelow(at.immediate(), outputs.size())
            && at.mode() != Mode.VOID
            && outputs.get((int) at.immediate()).mode().promoted() == at.mode();
      }
      default -> false;
    };
  }

  private static boolean fill(Instruction at, int from, List<Place> places) {
    if (at.operandCount() - from != places.size()) {
      return false;
    }
    for (int i = 0; i < places.size(); i++) {
      if (at.operand(from + i).mode() != places.get(i).mode()) {
        return false;
      }
    }
    return true;
  }
}
