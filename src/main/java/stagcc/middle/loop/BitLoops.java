package stagcc.middle.loop;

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
 * Lets a loop that counts the bits of a word, by clearing or shifting out one at a time, start at
 * its last iteration. One that may never end, as when it looks for a bit in zero, stays a loop.
 */
public final class BitLoops {
  /** How the word changes, and when the loop ends. */
  private enum Walk {
    /** {@code x &= x - 1} until it is zero. */
    CLEARS,
    /** {@code x >>= 1} until it is zero. */
    DRAINS,
    /** {@code x >>= 1} while it is above zero. */
    DRAINS_POSITIVE,
    /** {@code x >>= 1} until it is odd. */
    SEEKS
  }

  private final Loop loop;
  private final Instruction word;
  private final Walk walk;

  private BitLoops(Loop loop, Instruction word, Walk walk) {
    this.loop = loop;
    this.word = word;
    this.walk = walk;
  }

  public static void run(Context context) {
    List<BitLoops> found =
        LoopForm.simpleLoops(context).stream().map(BitLoops::of).filter(Objects::nonNull).toList();
    found.forEach(each -> each.skipAhead(context));
  }

  private static @Nullable BitLoops of(Loop loop) {
    Block body = loop.header();
    Relation repeats =
        loop.blocks().size() == 1 ? Relation.onEdge(body, body.successorIndex(body)) : null;
    for (Instruction phi = body.firstPhi();
        phi != null && repeats != null && repeats.right().is(0);
        phi = phi.nextPhi()) {
      Walk walk =
          phi.mode().isInteger() && loop.next(phi) instanceof Instruction next
              ? walk(phi, next, repeats)
              : null;
      if (walk != null) {
        BitLoops found = new BitLoops(loop, phi, walk);
        return found.onlyCounts() ? found : null;
      }
    }
    return null;
  }

  private static @Nullable Walk walk(Instruction word, Instruction next, Relation repeats) {
    boolean untilZero = repeats.left() == next && repeats.condition() == Condition.NE;
    if (next.opcode() == Opcode.AND) {
      Value other = next.operand(next.operand(0) == word ? 1 : 0);
      return untilZero
              && (next.operand(0) == word || next.operand(1) == word)
              && applies(other, Opcode.ADD, word, -1)
          ? Walk.CLEARS
          : null;
    }
    boolean signed = applies(next, Opcode.SHIFT_RIGHT, word, 1);
    if (!signed && !applies(next, Opcode.SHIFT_RIGHT_UNSIGNED, word, 1)) {
      return null;
    }
    if (signed && repeats.left() == next && repeats.condition() == Condition.GT) {
      return Walk.DRAINS_POSITIVE;
    }
    return untilZero
        ? Walk.DRAINS
        : repeats.condition() == Condition.EQ && isLowestBit(repeats.left(), next)
            ? Walk.SEEKS
            : null;
  }

  private static boolean applies(Value value, Opcode opcode, Value left, long right) {
    return value instanceof Instruction at
        && at.opcode() == opcode
        && at.operand(0) == left
        && at.operand(1).is(right);
  }

  private static boolean isLowestBit(Value bit, Value of) {
    return resized(bit) instanceof Instruction mask
        && mask.opcode() == Opcode.AND
        && mask.operand(1).is(1)
        && resized(mask.operand(0)) == resized(of);
  }

  /** The value that was made wider or narrower, which kept its lowest bit. */
  private static Value resized(Value value) {
    return switch (value.opcode()) {
      case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND -> ((Instruction) value).operand(0);
      default -> value;
    };
  }

  private boolean onlyCounts() {
    for (Instruction at = loop.header().first();
        at != null && at != loop.header().terminator();
        at = at.next()) {
      if (at.opcode() == Opcode.PHI
          ? at != word && Evolutions.constantStep(loop, at) == 0 && !addsUpBits(at)
          : !at.opcode().isPure()) {
        return false;
      }
    }
    return true;
  }

  private boolean addsUpBits(Instruction phi) {
    return (walk == Walk.DRAINS || walk == Walk.DRAINS_POSITIVE)
        && loop.next(phi) instanceof Instruction sum
        && sum.opcode() == Opcode.ADD
        && ((sum.operand(0) == phi && isLowestBit(sum.operand(1), word))
            || (sum.operand(1) == phi && isLowestBit(sum.operand(0), word)));
  }

  private void skipAhead(Context context) {
    Block body = loop.header();
    context.optimized(body.terminator(), "loop replaced with a count of bits");
    Builder builder = context.before(loop.preheader().terminator());
    Value start = loop.initial(word);
    Opcode step = loop.next(word).opcode();
    Value bits = walk == Walk.DRAINS_POSITIVE ? builder.binary(Opcode.MAX, start, 0) : start;
    int top = word.mode().bits() - 1;
    Value highest =
        builder.binary(
            Opcode.XOR,
            builder.unary(Opcode.LEADING_ZEROS, builder.binary(Opcode.OR, bits, 1)),
            top);
    Value any =
        builder.extend(
            builder.compare(Condition.NE, bits, Constant.of(word.mode(), 0)),
            Mode.I32,
            word.mode(),
            false);
    // The set bits below the highest.
    Value lower =
        builder.binary(Opcode.SUBTRACT, builder.unary(Opcode.POPULATION_COUNT, bits), any);
    Value skipped =
        switch (walk) {
          case CLEARS -> lower;
          case DRAINS, DRAINS_POSITIVE -> highest;
          case SEEKS ->
              builder.binary(
                  Opcode.AND,
                  builder.unary(Opcode.TRAILING_ZEROS, builder.binary(step, start, 1)),
                  top);
        };
    for (Instruction phi = body.firstPhi(); phi != null; phi = phi.nextPhi()) {
      long stride = Evolutions.constantStep(loop, phi);
      Value last;
      if (phi != word) {
        Value times = builder.extend(stride == 0 ? lower : skipped, Mode.I32, phi.mode(), false);
        last =
            builder.binary(
                Opcode.ADD,
                loop.initial(phi),
                stride == 0 ? times : builder.binary(Opcode.MULTIPLY, times, stride));
      } else if (walk == Walk.CLEARS) {
        last =
            builder.binary(
                Opcode.AND,
                start,
                builder.binary(
                    Opcode.SHIFT_LEFT, Constant.of(word.mode(), 1), count(builder, highest)));
      } else {
        last =
            walk == Walk.DRAINS && step == Opcode.SHIFT_RIGHT_UNSIGNED
                ? any
                : builder.binary(step, start, count(builder, skipped));
      }
      phi.setOperand(loop.entryIndex(), last);
    }
    context.function().bindings().removeIf(binding -> !loop.isInvariant(binding.value()));
    if (walk != Walk.SEEKS && (walk != Walk.DRAINS || step == Opcode.SHIFT_RIGHT_UNSIGNED)) {
      Edges.keepOnly(body, 1 - body.successorIndex(body));
    }
  }

  private static Value count(Builder builder, Value amount) {
    return builder.extend(amount, Mode.I32, Mode.I32, false);
  }
}
