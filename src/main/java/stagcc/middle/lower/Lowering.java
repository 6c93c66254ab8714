package stagcc.middle.lower;

import java.util.Collections;
import java.util.List;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.edit.Edges;
import stagcc.settings.Level;

/** Expands what the back end does not take, and puts the function in the order that it expects. */
public final class Lowering {
  private static final long PAIRS = 0x5555555555555555L;
  private static final long NIBBLES = 0x3333333333333333L;
  private static final long BYTES = 0x0f0f0f0f0f0f0f0fL;
  private static final long ONES = 0x0101010101010101L;

  /** What an address can scale an index by. */
  private static final int LARGEST_SHIFT = 3;

  private Lowering() {}

  public static void run(Context context) {
    GimpleFunction function = context.function();
    List<Block> blocks = function.blocks();
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        lower(context, at);
      }
    }
  }

  /** Drops unreachable blocks, sorts the others after their dominators, and numbers everything. */
  public static void finish(Context context) {
    GimpleFunction function = context.function();
    Edges.dropUnreachable(function);
    if (function.blocks().size() > 1) {
      Block[] order = context.dominators().order();
      function.blocks().clear();
      Collections.addAll(function.blocks(), order);
    }
    function.renumber();
    context.noteReferences();
  }

  private static void lower(Context context, Instruction at) {
    switch (at.opcode()) {
      case MEMORY_COPY, MEMORY_SET -> BlockOperations.lower(context, at);
      case POPULATION_COUNT -> {
        if (!context.capabilities().hasPopulationCount()) {
          at.replaceWith(countBits(context.before(at), at.operand(0)));
        }
      }
      case MULTIPLY -> {
        if (at.mode().isVector()) {
          VectorLowering.lower(context, at);
        } else if (at.mode().isInteger()
            && at.operand(1) instanceof Constant factor
            && context.settings().level().atLeast(Level.O2)
            && !context.favorsSize()) {
          shiftInstead(context, at, factor.value());
        }
      }
      case SELECT -> {
        if (!context.capabilities().hasSelect(at.mode())) {
          branchInstead(context, at);
        }
      }
      case EXPECT, CONSTANT_P, OBJECT_SIZE, ARGUMENT_COUNT, CALL -> Queries.answer(context, at);
      default -> {
        if (at.opcode().isPure() && (at.mode().isVector() || at.opcode() == Opcode.EXTRACT)) {
          VectorLowering.lower(context, at);
        }
      }
    }
  }

  /**
   * Both CPUs add a shifted value in one step, and the last shift often joins the next addition.
   */
  private static void shiftInstead(Context context, Instruction product, long factor) {
    int twos = Long.numberOfTrailingZeros(factor);
    long odd = factor >> twos;
    if (twos <= LARGEST_SHIFT
        && odd > 2
        && odd - 1 <= 1 << LARGEST_SHIFT
        && Long.bitCount(odd - 1) == 1) {
      Builder builder = context.before(product);
      Value x = product.operand(0);
      Value sum =
          builder.binary(
              Opcode.ADD,
              x,
              builder.binary(Opcode.SHIFT_LEFT, x, Long.numberOfTrailingZeros(odd - 1)));
      product.replaceWith(twos == 0 ? sum : builder.binary(Opcode.SHIFT_LEFT, sum, twos));
    }
  }

  /** Sums ever wider fields (Warren, "Hacker's Delight", 5-1). */
  private static Value countBits(Builder builder, Value value) {
    Value pairs =
        builder.binary(
            Opcode.SUBTRACT,
            value,
            builder.binary(
                Opcode.AND, builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, value, 1), PAIRS));
    Value nibbles =
        builder.binary(
            Opcode.ADD,
            builder.binary(Opcode.AND, pairs, NIBBLES),
            builder.binary(
                Opcode.AND, builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, pairs, 2), NIBBLES));
    Value bytes =
        builder.binary(
            Opcode.AND,
            builder.binary(
                Opcode.ADD,
                nibbles,
                builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, nibbles, Byte.SIZE / 2)),
            BYTES);
    return builder.binary(
        Opcode.SHIFT_RIGHT_UNSIGNED,
        builder.binary(Opcode.MULTIPLY, bytes, ONES),
        value.mode().bits() - Byte.SIZE);
  }

  private static void branchInstead(Context context, Instruction select) {
    Block head = select.block();
    Builder builder = context.before(select);
    Block join = context.function().splitBefore(select);
    Block taken = context.function().newBlock();
    builder.moveTo(head);
    builder.branch(select.condition(), select.operand(0), select.operand(1), taken, join);
    builder.moveTo(taken);
    builder.jump(join);
    select.become(Opcode.PHI, select.operand(3), select.operand(2));
  }
}
