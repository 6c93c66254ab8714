package stagcc.middle.vector;

import static stagcc.ir.gimple.Capabilities.VECTOR_BYTES;

import java.util.Arrays;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/**
 * A store that only some iterations make. Writing back what the other lanes held would race with
 * other threads, and neither CPU has a fast store under a mask. So there are three ways: no lane
 * stores; all do; or each element goes, without a branch, either to its place or to a scratch slot.
 *
 * @param offset of the lowest element from {@code base}
 */
record MaskedStore(Instruction model, Value base, long offset, Value[] parts, Value[] mask) {
  private static final int TEST_COST = 5;
  private static final float MIXED = 0.3f;

  /** On the guess that the lanes mostly agree. */
  int cost() {
    return TEST_COST + parts.length * (1 + parts[0].mode().lanes());
  }

  /** Ends the builder's block, and leaves the builder in the one that follows. */
  void emit(Builder builder) {
    GimpleFunction function = builder.function();
    Block some = function.newBlock();
    Block all = function.newBlock();
    Block mixed = function.newBlock();
    Block done = function.newBlock();
    builder.branch(Condition.NE, fold(builder, Opcode.OR), Constant.i64(0), some, done);
    builder.moveTo(some);
    builder
        .branch(Condition.NE, fold(builder, Opcode.AND), Constant.i64(-1), mixed, all)
        .setProbability(MIXED);
    builder.moveTo(all);
    store(builder, parts, base, offset, model.tag());
    builder.jump(done);
    builder.moveTo(mixed);
    storeEach(builder);
    builder.jump(done);
    builder.moveTo(done);
  }

  private Value fold(Builder builder, Opcode opcode) {
    Value halves =
        builder.bitCast(
            Arrays.stream(mask).reduce((a, b) -> builder.binary(opcode, a, b)).orElseThrow(),
            Mode.V2I64);
    return builder.binary(opcode, builder.extract(halves, 0), builder.extract(halves, 1));
  }

  private void storeEach(Builder builder) {
    int bytes = parts.length * VECTOR_BYTES;
    Slot scratch =
        builder.function().newSlot("", 2L * bytes, VECTOR_BYTES, builder.function().scope());
    store(builder, parts, scratch, 0, AliasTag.ANY);
    store(builder, mask, scratch, bytes, AliasTag.ANY);
    Mode element = Mode.integer(model.width().size());
    Value target = builder.offset(base, offset);
    for (int at = 0; at < bytes; at += element.size()) {
      Value chosen = builder.load(element, scratch, bytes + at);
      builder.store(
          element,
          builder.select(Condition.NE, chosen, Constant.of(chosen.mode(), 0), target, scratch),
          at,
          builder.load(element, scratch, at));
    }
  }

  static void store(Builder builder, Value[] vectors, Value address, long start, AliasTag tag) {
    for (int part = 0; part < vectors.length; part++) {
      builder.store(
          vectors[part].mode(), address, start + (long) part * VECTOR_BYTES, vectors[part], tag, 0);
    }
  }
}
