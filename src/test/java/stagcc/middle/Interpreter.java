package stagcc.middle;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.OptionalLong;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Case;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** Runs functions of scalar arithmetic. It shares no code with the optimizer's own folding. */
final class Interpreter {
  private final long[] values;
  private final boolean[] poisoned;
  private boolean undefined;

  private Interpreter(GimpleFunction function) {
    values = new long[function.valueLimit()];
    poisoned = new boolean[values.length];
  }

  /** The bits of the result; empty if the function traps, or depends on an overflow. */
  static OptionalLong run(GimpleFunction function, long... arguments) {
    Interpreter machine = new Interpreter(function);
    long result = machine.execute(function.entry(), arguments);
    return machine.undefined ? OptionalLong.empty() : OptionalLong.of(result);
  }

  private long execute(Block entry, long[] arguments) {
    Block block = entry;
    while (true) {
      for (Instruction at = block.first(); at != block.terminator(); at = at.next()) {
        if (at.opcode() != Opcode.PHI) {
          values[at.id()] =
              cut(
                  at.mode(),
                  at.opcode() == Opcode.PARAMETER ? arguments[(int) at.immediate()] : compute(at));
        }
      }
      Instruction end = block.terminator();
      if (end.opcode() == Opcode.RETURN) {
        undefined |= isPoison(end.operand(0));
        return end.operand(0).mode() == Mode.F64
            ? Double.doubleToLongBits(real(end.operand(0)))
            : end.operand(0).mode() == Mode.F32
                ? Float.floatToIntBits((float) real(end.operand(0)))
                : get(end.operand(0));
      }
      int edge =
          end.opcode() == Opcode.JUMP
              ? 0
              : end.opcode() == Opcode.BRANCH ? (holds(end) ? 0 : 1) : chosen(end);
      undefined |= Arrays.stream(end.operands()).anyMatch(this::isPoison);
      enter(block.successor(edge), block.indexInSuccessor(edge));
      block = block.successor(edge);
    }
  }

  private int chosen(Instruction choice) {
    long value = get(choice.operand(0));
    return Arrays.stream(choice.cases())
        .filter(arm -> arm.low() <= value && value <= arm.high())
        .mapToInt(Case::successor)
        .findFirst()
        .orElse(0);
  }

  private void enter(Block block, int edge) {
    long[] before = values.clone();
    boolean[] poisonedBefore = poisoned.clone();
    for (Instruction phi = block.firstPhi(); phi != null; phi = phi.nextPhi()) {
      values[phi.id()] =
          phi.operand(edge) instanceof Instruction source
              ? before[source.id()]
              : get(phi.operand(edge));
      poisoned[phi.id()] =
          phi.operand(edge) instanceof Instruction source && poisonedBefore[source.id()];
    }
  }

  private boolean isPoison(Value value) {
    return value instanceof Instruction at && poisoned[at.id()];
  }

  private long get(Value value) {
    return value instanceof Instruction at ? values[at.id()] : ((Constant) value).value();
  }

  private double real(Value value) {
    return value.mode() == Mode.F32
        ? Float.intBitsToFloat((int) get(value))
        : Double.longBitsToDouble(get(value));
  }

  private static long cut(Mode mode, long value) {
    return mode.size() == Integer.BYTES ? (int) value : value;
  }

  private static BigInteger unsigned(Mode mode, long value) {
    return BigInteger.valueOf(value).mod(BigInteger.ONE.shiftLeft(mode.bits()));
  }

  private boolean holds(Instruction test) {
    Value left = test.operand(0);
    Value right = test.operand(1);
    String name = test.condition().name();
    if (left.mode().isFloat() && (Double.isNaN(real(left)) || Double.isNaN(real(right)))) {
      return name.startsWith("UN") || name.equals("NE");
    }
    int order =
        left.mode().isFloat()
            ? Double.compare(real(left) + 0.0, real(right) + 0.0)
            : name.endsWith("U")
                ? Long.compareUnsigned(get(left), get(right))
                : Long.compare(get(left), get(right));
    return name.equals("ORDERED")
        || (name.equals("NE")
            ? order != 0
            : !name.equals("UNORDERED")
                && (order == 0
                    ? name.replace("UN", "").contains("E")
                    : name.contains(order < 0 ? "L" : "G")));
  }

  private long compute(Instruction at) {
    if (at.opcode() == Opcode.SELECT) {
      Value chosen = at.operand(holds(at) ? 2 : 3);
      poisoned[at.id()] = isPoison(at.operand(0)) || isPoison(at.operand(1)) || isPoison(chosen);
      return get(chosen);
    }
    poisoned[at.id()] = false;
    for (int i = 0; i < at.operandCount(); i++) {
      poisoned[at.id()] |= isPoison(at.operand(i));
    }
    if (at.opcode() == Opcode.COMPARE) {
      return holds(at) ? 1 : 0;
    }
    Value left = at.operand(0);
    Value right = at.operand(at.operandCount() - 1);
    if (decides(at, left, right) || decides(at, right, left)) {
      poisoned[at.id()] = false;
    }
    if (at.opcode() == Opcode.BIT_CAST) {
      return get(left);
    }
    return at.mode().isFloat()
        ? floating(at, left, right)
        : left.mode().isFloat() ? (long) real(left) : integer(at, get(left), get(right));
  }

  /** Whether one operand settles the result, whatever bits the other has. */
  private boolean decides(Instruction at, Value one, Value other) {
    return !isPoison(one)
        && (at.opcode() == Opcode.AND
            ? get(one) == 0
            : at.opcode() == Opcode.OR && get(one) == 1 && other.opcode() == Opcode.COMPARE);
  }

  private long floating(Instruction at, Value left, Value right) {
    double a = left.mode().isInteger() ? (double) get(left) : real(left);
    double b = real(right);
    double result =
        switch (at.opcode()) {
          case ADD -> a + b;
          case SUBTRACT -> a - b;
          case MULTIPLY -> a * b;
          case DIVIDE -> a / b;
          case NEGATE -> -a;
          case ABS -> Math.abs(a);
          case MIN -> a < b ? a : b;
          case MAX -> a > b ? a : b;
          default -> a;
        };
    return at.mode() == Mode.F32
        ? Float.floatToRawIntBits((float) result)
        : Double.doubleToRawLongBits(result);
  }

  private long integer(Instruction at, long a, long b) {
    Mode mode = at.operand(0).mode();
    int bits = mode.bits();
    int count = (int) b & (bits - 1);
    long bare = bits == Long.SIZE ? a : a & 0xffffffffL;
    long other = bits == Long.SIZE ? b : b & 0xffffffffL;
    if (at.opcode().isDivision()
        && (b == 0
            || isPoison(at.operand(1))
            || (!at.opcode().name().endsWith("UNSIGNED") && b == -1 && a == -1L << (bits - 1)))) {
      undefined = true;
      return 0;
    }
    return switch (at.opcode()) {
      case ADD, SUBTRACT, MULTIPLY, NEGATE, SHIFT_LEFT -> arithmetic(at, a, b, count);
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      case DIVIDE_UNSIGNED -> Long.divideUnsigned(bare, other);
      case REMAINDER_UNSIGNED -> Long.remainderUnsigned(bare, other);
      case ABS -> a < 0 ? -a : a;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case MIN_UNSIGNED -> Long.compareUnsigned(a, b) < 0 ? a : b;
      case MAX_UNSIGNED -> Long.compareUnsigned(a, b) > 0 ? a : b;
      case MULTIPLY_HIGH ->
          BigInteger.valueOf(a).multiply(BigInteger.valueOf(b)).shiftRight(bits).longValue();
      case MULTIPLY_HIGH_UNSIGNED ->
          unsigned(mode, a).multiply(unsigned(mode, b)).shiftRight(bits).longValue();
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case NOT -> ~a;
      case SHIFT_RIGHT -> a >> count;
      case SHIFT_RIGHT_UNSIGNED -> bare >>> count;
      case ROTATE_LEFT -> count == 0 ? a : bare << count | bare >>> (bits - count);
      case ROTATE_RIGHT -> count == 0 ? a : bare >>> count | bare << (bits - count);
      case BYTE_SWAP -> Long.reverseBytes(a) >> (Long.SIZE - bits);
      case POPULATION_COUNT -> Long.bitCount(bare);
      case SIGN_EXTEND -> at.width() == Mode.I8 ? (byte) a : at.width() == Mode.I16 ? (short) a : a;
      case ZERO_EXTEND -> a & ((1L << at.width().bits()) - 1);
      case TRUNCATE -> a;
      default -> throw new AssertionError(at.opcode());
    };
  }

  private long arithmetic(Instruction at, long a, long b, int count) {
    BigInteger left = BigInteger.valueOf(a);
    BigInteger exact =
        switch (at.opcode()) {
          case ADD -> left.add(BigInteger.valueOf(b));
          case SUBTRACT -> left.subtract(BigInteger.valueOf(b));
          case MULTIPLY -> left.multiply(BigInteger.valueOf(b));
          case NEGATE -> left.negate();
          default -> left.shiftLeft(count);
        };
    poisoned[at.id()] |= at.has(Instruction.NO_OVERFLOW) && exact.bitLength() >= at.mode().bits();
    return exact.longValue();
  }
}
