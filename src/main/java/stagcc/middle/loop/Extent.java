package stagcc.middle.loop;

import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Relation;

/** Bytes that a loop reaches, as values to check at run time: the lowest address, and how many. */
public record Extent(Value lowest, Value length) {
  public static Extent of(Builder builder, Linear address, long size) {
    return new Extent(address.emit(builder), Constant.i64(size));
  }

  /** What this covers if it moves by {@code step} between each of some rounds and the next. */
  public Extent stretch(Builder builder, Linear step, Value rounds) {
    if (step.is(0)) {
      return this;
    }
    Value travel = builder.binary(Opcode.MULTIPLY, builder.offset(rounds, -1), step.emit(builder));
    if (!step.isConstant()) {
      return new Extent(
          builder.binary(Opcode.ADD, lowest, builder.binary(Opcode.MIN, travel, 0)),
          builder.binary(Opcode.ADD, length, builder.unary(Opcode.ABS, travel)));
    }
    return step.constant() > 0
        ? new Extent(lowest, builder.binary(Opcode.ADD, length, travel))
        : new Extent(
            builder.binary(Opcode.ADD, lowest, travel),
            builder.binary(Opcode.SUBTRACT, length, travel));
  }

  /**
   * The other overlaps this if it starts less than its length below, or less than this length
   * above.
   */
  public Relation overlaps(Builder builder, Extent other) {
    Value apart = builder.binary(Opcode.SUBTRACT, other.lowest, lowest);
    return new Relation(
        Condition.LTU,
        builder.offset(builder.binary(Opcode.ADD, apart, other.length), -1),
        builder.offset(builder.binary(Opcode.ADD, length, other.length), -1));
  }
}
