package stagcc.middle.vector;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Aliases;
import stagcc.middle.analysis.Relation;
import stagcc.middle.loop.Evolution;
import stagcc.middle.loop.Extent;
import stagcc.middle.loop.Linear;

/**
 * Finds how many iterations of a loop may run side by side, and what must be checked at run time.
 */
final class Dependences {
  private static final int MOST_CHECKS = 8;

  private final List<Pair> unsure = new ArrayList<>();
  private long mostLanes = Long.MAX_VALUE;

  /** A load or a store, whose address moves by a constant. */
  record Stream(Instruction access, Evolution address) {
    int size() {
      return access.width().size();
    }

    /** Whether its elements are too far apart for whole vectors to be loaded or stored. */
    boolean isScattered() {
      boolean spanned =
          access.opcode() == Opcode.LOAD
              && step() > size()
              && step() <= Long.BYTES
              && Integer.bitCount(step()) == 1;
      return step() != 0 && Math.abs(step()) != size() && !spanned;
    }

    boolean coincides(Stream other) {
      return size() == other.size() && address.equals(other.address);
    }

    int step() {
      return (int) address.step().constant();
    }

    /** The bytes of each iteration, with those that a vector load reads between two elements. */
    int extent() {
      return Math.max(size(), Math.abs(step()));
    }
  }

  /** Two accesses in the order of the body. */
  private record Pair(Stream earlier, Stream later) {
    boolean isCheckedBy(Pair other) {
      return (earlier.coincides(other.earlier) && later.coincides(other.later))
          || (!inStep(earlier, later)
              && earlier.coincides(other.later)
              && later.coincides(other.earlier));
    }
  }

  Dependences(Aliases aliases, List<Stream> streams, Collection<Chain> chains) {
    for (int i = 0; i < streams.size(); i++) {
      for (Stream later : streams.subList(i + 1, streams.size())) {
        Stream earlier = streams.get(i);
        boolean chained =
            chains.stream()
                .anyMatch(chain -> chain.root() == earlier.access && chain.store() == later.access);
        if (!chained
            && (earlier.access.opcode() == Opcode.STORE || later.access.opcode() == Opcode.STORE)) {
          classify(aliases, earlier, later);
        }
      }
    }
  }

  private void classify(Aliases aliases, Stream earlier, Stream later) {
    Linear distance = later.address.start().minus(earlier.address.start());
    if (distance.isConstant() && inStep(earlier, later)) {
      // The later access must not reach what the earlier one reaches in a following iteration.
      long ahead = later.step() < 0 ? -distance.constant() : distance.constant();
      if (ahead > 0) {
        mostLanes = Math.min(mostLanes, ahead / later.size());
      }
    } else if (!areFieldsOfOneElement(earlier, later, distance)
        && aliases.mayShareObject(aliases.access(earlier.access), aliases.access(later.access))) {
      Pair pair = new Pair(earlier, later);
      if (unsure.stream().noneMatch(pair::isCheckedBy)) {
        unsure.add(pair);
      }
    }
  }

  /** Whether each iteration has bytes of its own for both, which only it touches. */
  private static boolean areFieldsOfOneElement(Stream a, Stream b, Linear distance) {
    long apart = Math.abs(distance.constant());
    int size = Math.max(a.size(), b.size());
    return distance.isConstant()
        && a.step() == b.step()
        && apart >= 0
        && (a.step() == 0 ? apart >= size : apart <= Math.abs(a.step()) - size);
  }

  private static boolean inStep(Stream a, Stream b) {
    return a.step() == b.step() && a.size() == b.size() && a.size() == Math.abs(a.step());
  }

  long mostLanes() {
    return unsure.size() > MOST_CHECKS ? 1 : mostLanes;
  }

  int checks() {
    return unsure.size();
  }

  /**
   * For each pair that may overlap, what emits the condition that it does, given the iterations.
   */
  List<Function<Value, Relation>> hazards(Builder builder, int lanes) {
    return unsure.stream()
        .<Function<Value, Relation>>map(
            pair -> count -> hazard(builder, pair.earlier, pair.later, lanes, count))
        .toList();
  }

  private static Relation hazard(
      Builder builder, Stream earlier, Stream later, int lanes, Value count) {
    Linear distance = later.address.start().minus(earlier.address.start());
    if (inStep(earlier, later)) {
      return new Relation(
          Condition.LTU,
          distance.times(Integer.signum(later.step())).plus(-1).emit(builder),
          Constant.i64((long) lanes * later.size() - 1));
    }
    return extent(builder, earlier, count).overlaps(builder, extent(builder, later, count));
  }

  private static Extent extent(Builder builder, Stream stream, Value count) {
    return Extent.of(builder, stream.address.start(), stream.extent())
        .stretch(builder, stream.address.step(), count);
  }
}
