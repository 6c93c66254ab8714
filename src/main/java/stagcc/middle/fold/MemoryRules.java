package stagcc.middle.fold;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.ConstantData;
import stagcc.middle.analysis.Context;
import stagcc.target.Mode;

/** Moves the constant parts of addresses into offsets, and reads constant data. */
final class MemoryRules extends Rules {
  private static final int DEPTH = 4;

  /** Far below what either CPU's addressing can take, even when several are added. */
  private static final long LARGEST_OFFSET = 1L << 28;

  private long peeled;

  MemoryRules(Context context, int[] uses) {
    super(context, uses);
  }

  @Override
  public @Nullable Value apply(Instruction at) {
    if (at.opcode() == Opcode.MEMORY_COPY || at.opcode() == Opcode.MEMORY_SET) {
      return at.has(Instruction.VOLATILE) ? null : block(at);
    }
    peeled = at.immediate();
    Value address = peel(at.operand(0), 1, DEPTH);
    if (address != at.operand(0)) {
      at.setOperand(0, address);
      at.setImmediate(peeled);
      return at;
    }
    if (at.opcode() == Opcode.STORE) {
      return store(at, at.operand(1));
    }
    Data data = at.has(Instruction.VOLATILE) ? null : ConstantData.of(context.program(), address);
    return data == null ? null : ConstantData.load(builder, data, at.immediate(), at);
  }

  private @Nullable Value store(Instruction at, Value value) {
    if (value instanceof Constant constant
        && constant.isUndefined()
        && !at.has(Instruction.VOLATILE)) {
      return NOTHING;
    }
    if (is(value, Opcode.BIT_CAST) && at.width() == value.mode()) {
      at.setWidth(left(value).mode());
      at.setOperand(1, left(value));
      return at;
    }
    if (at.width() == Mode.I64
        && is(value, Opcode.OR)
        && isUsedOnce(value)
        && !at.has(Instruction.VOLATILE)) {
      Value halves = storeHalves(at, left(value), right(value));
      return halves != null ? halves : storeHalves(at, right(value), left(value));
    }
    return at.width().size() < value.mode().size()
        ? narrowOperand(at, 1, Constant.mask(at.width().bits()))
        : null;
  }

  /** Two floats are better stored from their own registers than packed in an integer one. */
  private @Nullable Value storeHalves(Instruction at, Value low, Value high) {
    if (!isWidened(low, Opcode.ZERO_EXTEND)
        || !is(left(low), Opcode.BIT_CAST)
        || !is(high, Opcode.SHIFT_LEFT)
        || !right(high).is(Integer.SIZE)) {
      return null;
    }
    builder.store(Mode.I32, at.operand(0), at.immediate(), left(low));
    return builder.store(
        Mode.I32,
        at.operand(0),
        at.immediate() + Integer.BYTES,
        builder.extend(left(high), Mode.I32, Mode.I32, false));
  }

  /**
   * Takes the constants out of a term that is multiplied by {@code scale}, and adds them to {@link
   * #peeled}.
   */
  private Value peel(Value value, long scale, int depth) {
    if (depth == 0 || !(value instanceof Instruction at)) {
      return value;
    }
    if (isByConstant(at, Opcode.ADD)) {
      return (depth == DEPTH || !isStep(at)) && take(constant(at), scale) ? left(at) : at;
    }
    if (context.hasFinalAddresses() && !context.capabilities().hasIndexWithOffset()) {
      return at;
    }
    if (isWidened(at, Opcode.SIGN_EXTEND)) {
      Value sum = left(at);
      return isByConstant(sum, Opcode.ADD)
              && neverOverflows(sum)
              && !isStep(sum)
              && take(constant(sum), scale)
          ? builder.extend(left(sum), Mode.I32, Mode.I64, true)
          : at;
    }
    if (is(at, Opcode.ADD)) {
      Value left = peel(left(at), scale, depth - 1);
      Value right = peel(right(at), scale, depth - 1);
      return left == left(at) && right == right(at)
          ? at
          : exact(make(Opcode.ADD, left, right), neverOverflows(at));
    }
    long factor =
        isByConstant(at, Opcode.MULTIPLY)
            ? constant(at)
            : isByConstant(at, Opcode.SHIFT_LEFT) ? 1L << constant(at) : 0;
    if (factor <= 0 || factor > LARGEST_OFFSET / scale) {
      return at;
    }
    Value index = peel(left(at), scale * factor, depth - 1);
    return index == left(at) ? at : exact(make(at.opcode(), index, right(at)), neverOverflows(at));
  }

  /** Whether a sum is a loop's step: using the old value instead would keep both in registers. */
  private static boolean isStep(Value sum) {
    return left(sum) instanceof Instruction phi
        && is(phi, Opcode.PHI)
        && phi.operandCount() == 2
        && (phi.operand(0) == sum || phi.operand(1) == sum);
  }

  private boolean take(long amount, long scale) {
    boolean fits =
        amount > -LARGEST_OFFSET
            && amount < LARGEST_OFFSET
            && Math.abs(peeled + amount * scale) < LARGEST_OFFSET;
    peeled += fits ? amount * scale : 0;
    return fits;
  }

  private @Nullable Value block(Instruction at) {
    if (at.operand(2).is(0) || at.operand(0) == at.operand(1)) {
      return NOTHING;
    }
    if (!(at.operand(2) instanceof Constant size)
        || size.value() < 0
        || size.value() > Long.BYTES
        || Long.bitCount(size.value()) != 1) {
      return null;
    }
    Mode width = Mode.integer((int) size.value());
    Value value =
        at.opcode() == Opcode.MEMORY_COPY
            ? builder.load(width, at.operand(1), 0)
            : at.operand(1) instanceof Constant fill ? Constant.filled(width, fill.value()) : null;
    return value == null ? null : builder.store(width, at.operand(0), 0, value);
  }
}
