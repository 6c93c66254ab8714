package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Relation;
import stagcc.middle.edit.Duplicator;
import stagcc.middle.edit.Edges;

/**
 * Puts a faster loop, which does several iterations at a time, in front of a counted loop with one
 * exit. The old loop then does what is left over, or everything if there are too few iterations.
 *
 * <pre>
 * preheader -> checks -> body (repeats) -> after -> exit
 *         \________\________________________\-> rest -> the old loop -> exit
 * </pre>
 *
 * The body is filled first, while nothing leads to it; it can still be abandoned then.
 */
public final class StripMining {
  private static final float SELDOM = 0.2f;

  private final Map<Instruction, Value> nextValues = new HashMap<>();
  private final Context context;
  private final CountedLoop counted;
  private final Loop loop;
  private final int stride;
  private final Block body;
  private Block last;
  private final List<Carried> carried = new ArrayList<>();

  /** A phi of the new body. */
  private record Carried(Instruction phi, Value initial) {}

  public StripMining(Context context, CountedLoop counted, int stride) {
    this.context = context;
    this.counted = counted;
    this.stride = stride;
    loop = counted.loop();
    body = context.function().newBlock();
    last = body;
  }

  /** The builder, at the end of the new body, with the place in the source of {@code model}. */
  public Builder inBody(Instruction model) {
    Builder builder = context.before(model);
    builder.moveTo(last);
    return builder;
  }

  /** Says that the new body has several blocks, of which this is the last. */
  public void endIn(Block block) {
    last = block;
  }

  public Block body() {
    return body;
  }

  /** Where the new loop leads, once it is linked in. */
  public Block after() {
    return last.successor(1);
  }

  /** A value that the new loop carries from one round to the next. */
  public Instruction carry(Value initial) {
    Instruction phi = context.builder().phi(body, initial.mode());
    carried.add(new Carried(phi, initial));
    return phi;
  }

  public void setNext(Instruction phi, Value next) {
    nextValues.put(phi, next);
  }

  /**
   * Links the new loop in.
   *
   * @param hazards emit, given the number of iterations, conditions under which only the old loop
   *     may run
   * @param finals emits what each phi of the old header, other than a counter, starts as after the
   *     new loop
   * @param results the old loop's values that are used after it; or null if it must run at least
   *     once
   * @param lastValue what each of those is if the new loop has done all the iterations
   */
  public void commit(
      Duplicator duplicator,
      List<Function<Value, Relation>> hazards,
      UnaryOperator<Value> finals,
      @Nullable List<Instruction> results,
      UnaryOperator<Value> lastValue) {
    Block header = loop.header();
    Block latch = loop.latch();
    Block start = loop.preheader();
    int entry = loop.entryIndex();
    Builder builder = context.before(start.terminator());
    Value count = counted.iterations(builder);
    Value bulk =
        builder.binary(Opcode.AND, builder.offset(count, results == null ? -1 : 0), -stride);
    Block rest = context.function().splitEdge(start, 0);
    Edges.dropAll(start);
    start.terminator().remove();
    builder.moveTo(start);
    leaveIf(new Relation(Condition.EQ, bulk, Constant.i64(0)), rest);
    hazards.forEach(hazard -> leaveIf(hazard.apply(count), rest));
    builder.jump(body);
    Block after = closeBody(bulk);
    List<Value> values = new ArrayList<>();
    for (Instruction phi = header.firstPhi(); phi != null; phi = phi.nextPhi()) {
      values.add(
          Evolutions.constantStep(loop, phi) != 0
              ? Evolutions.advanced(builder, loop, phi, bulk)
              : finals.apply(phi));
    }
    if (results == null) {
      builder.jump(rest);
    } else {
      for (Instruction result : results) {
        Instruction counter =
            result.operandCount() == 2
                    && result.operand(0) instanceof Instruction phi
                    && phi.opcode() == Opcode.PHI
                    && phi.block() == header
                    && phi.operand(1 - entry) == result
                    && Evolutions.constantStep(loop, phi) != 0
                ? phi
                : null;
        duplicator.redefine(
            result,
            after,
            counter != null
                ? Evolutions.advanced(builder, loop, counter, bulk)
                : lastValue.apply(result));
      }
      builder.branch(Condition.EQ, bulk, count, latch.successor(counted.exitIndex()), rest);
      Edges.copyPhiOperands(after.successor(0), latch.indexInSuccessor(counted.exitIndex()));
    }
    int index = 0;
    for (Instruction phi = header.firstPhi(); phi != null; phi = phi.nextPhi()) {
      Value[] operands = new Value[rest.predecessorCount()];
      Arrays.fill(operands, phi.operand(entry));
      operands[operands.length - 1] = values.get(index++);
      phi.setOperand(entry, builder.phi(rest, phi.mode(), operands));
    }
    context.finishedLoops().addAll(List.of(header, body));
    context.function().bindings().removeIf(binding -> !loop.isInvariant(binding.value()));
  }

  private void leaveIf(Relation test, Block rest) {
    Block onward = context.function().newBlock();
    context
        .builder()
        .branch(test.condition(), test.left(), test.right(), rest, onward)
        .setProbability(SELDOM);
    context.builder().moveTo(onward);
  }

  private Block closeBody(Value bulk) {
    Builder builder = context.builder();
    Block after = context.function().newBlock();
    builder.moveTo(last);
    Instruction done = carry(Constant.i64(0));
    Value next = builder.binary(Opcode.ADD, done, Constant.i64(stride), Instruction.NO_OVERFLOW);
    setNext(done, next);
    builder.branch(Condition.NE, next, bulk, body, after);
    for (Carried value : carried) {
      value.phi.setOperands(value.initial, nextValues.getOrDefault(value.phi, value.phi));
    }
    builder.moveTo(after);
    return after;
  }
}
