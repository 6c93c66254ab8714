package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
import stagcc.middle.edit.Edges;
import stagcc.target.Mode;

/**
 * Lets a loop that looks for the first difference between two runs of bytes skip ahead, a word at a
 * time. The loop itself then makes the last step. No word reaches past the loop's bound; and since
 * that bound may promise more than there is, none reaches into another page.
 */
public final class Mismatches {
  private static final int LEAST_PAGE = 4096;
  private static final int FEWEST_ITERATIONS = 17;
  private static final float SELDOM = 0.1f;
  private static final float LONG_MATCH = 0.4f;

  private final CountedLoop counted;
  private final Loop loop;
  private final Linear first;
  private final Linear second;

  /** How far the bytes are known to agree, for each edge into the block that leads to the loop. */
  private final List<Value> skipped = new ArrayList<>();

  private Mismatches(CountedLoop counted, Linear first, Linear second) {
    this.counted = counted;
    this.first = first;
    this.second = second;
    loop = counted.loop();
  }

  public static void run(Context context) {
    if (!context.favorsSize()) {
      LoopForm.simpleLoops(context).stream()
          .map(loop -> of(context, loop))
          .filter(Objects::nonNull)
          .toList()
          .forEach(search -> search.skipAhead(context));
    }
  }

  private static @Nullable Mismatches of(Context context, Loop loop) {
    Block header = loop.header();
    Relation goesOn =
        loop.blocks().size() == 2 && loop.exitsFrom(header)
            ? Relation.onEdge(header, header.successorIndex(loop.latch()))
            : null;
    if (goesOn == null
        || goesOn.condition() != Condition.EQ
        || !isByte(goesOn.left())
        || !isByte(goesOn.right())
        || !onlyCounts(loop)) {
      return null;
    }
    Instruction left = (Instruction) goesOn.left();
    Instruction right = (Instruction) goesOn.right();
    CountedLoop counted = left.flags() == right.flags() ? CountedLoop.of(context, loop) : null;
    long iterations = counted == null ? 0 : counted.constantIterations(context);
    if (counted == null || (iterations >= 0 && iterations < FEWEST_ITERATIONS)) {
      return null;
    }
    Evolutions evolutions = new Evolutions(context, loop, counted);
    Evolution first = evolutions.ofAccess(left);
    Evolution second = evolutions.ofAccess(right);
    return first != null && second != null && first.step().is(1) && second.step().is(1)
        ? new Mismatches(counted, first.start(), second.start())
        : null;
  }

  private static boolean isByte(Value value) {
    return value instanceof Instruction load
        && load.opcode() == Opcode.LOAD
        && load.width() == Mode.I8;
  }

  private static boolean onlyCounts(Loop loop) {
    for (Instruction phi = loop.header().firstPhi(); phi != null; phi = phi.nextPhi()) {
      if (Evolutions.constantStep(loop, phi) == 0) {
        return false;
      }
    }
    return LoopForm.isPlain(loop) && LoopForm.accesses(loop).size() == 2;
  }

  private void skipAhead(Context context) {
    Block header = loop.header();
    Block start = loop.preheader();
    int entry = loop.entryIndex();
    context.optimized(header.terminator(), "bytes are compared a word at a time");
    Builder builder = context.before(start.terminator());
    Value count = counted.iterations(builder);
    Value a = first.emit(builder);
    Value b = second.emit(builder);
    Block rest = context.function().splitEdge(start, 0);
    Edges.dropAll(start);
    start.terminator().remove();
    builder.moveTo(start);
    Constant none = Constant.i64(0);
    // Where most attempts fail at once, they should cost no more than before.
    leaveIf(
        builder,
        new Relation(Condition.NE, builder.load(Mode.I8, a, 0), builder.load(Mode.I8, b, 0)),
        rest,
        none);
    Block words = context.function().newBlock();
    builder.continueIn(words);
    Instruction done = builder.phi(words, Mode.I64, none);
    Value next = builder.offset(done, Long.BYTES);
    Value p = builder.binary(Opcode.ADD, a, done);
    Value q = builder.binary(Opcode.ADD, b, done);
    leaveIf(builder, new Relation(Condition.GEU, next, count), rest, done).setProbability(SELDOM);
    for (Value address : List.of(p, q)) {
      leaveIf(
              builder,
              new Relation(
                  Condition.GTU,
                  builder.binary(Opcode.AND, address, LEAST_PAGE - 1),
                  Constant.i64(LEAST_PAGE - Long.BYTES)),
              rest,
              done)
          .setProbability(SELDOM * SELDOM);
    }
    Value difference =
        builder.binary(Opcode.XOR, builder.load(Mode.I64, p, 0), builder.load(Mode.I64, q, 0));
    Block found = context.function().newBlock();
    builder.branch(Condition.EQ, difference, none, words, found).setProbability(LONG_MATCH);
    done.addOperand(next);
    builder.moveTo(found);
    skipped.add(
        builder.binary(
            Opcode.ADD,
            done,
            builder.binary(
                Opcode.DIVIDE_UNSIGNED,
                builder.unary(Opcode.TRAILING_ZEROS, difference),
                Byte.SIZE)));
    builder.jump(rest);
    Value total =
        context.before(rest.terminator()).phi(rest, Mode.I64, skipped.toArray(new Value[0]));
    for (Instruction phi = header.firstPhi(); phi != null; phi = phi.nextPhi()) {
      phi.setOperand(entry, Evolutions.advanced(builder, loop, phi, total));
    }
    context.function().bindings().removeIf(binding -> !loop.isInvariant(binding.value()));
  }

  private Instruction leaveIf(Builder builder, Relation test, Block rest, Value agreed) {
    Block onward = builder.function().newBlock();
    Instruction branch = builder.branch(test.condition(), test.left(), test.right(), rest, onward);
    skipped.add(agreed);
    builder.moveTo(onward);
    return branch;
  }
}
