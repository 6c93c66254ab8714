package stagcc.middle.vector;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;
import stagcc.middle.loop.CountedLoop;
import stagcc.middle.loop.Evolution;
import stagcc.middle.loop.Evolutions;
import stagcc.middle.loop.LoopForm;
import stagcc.middle.vector.Dependences.Stream;
import stagcc.target.Mode;

/**
 * What a loop does, in the vectorizer's terms: its streams of accesses, its reductions and its
 * chains.
 */
final class LoopShape {
  private static final int MOST_BLOCKS = 8;
  private static final int LARGEST = 150;
  private static final int MOST_MASKED = 2;
  private static final int LEAST_BESIDE_CHAIN = 7;

  final CountedLoop counted;
  final Loop loop;
  final List<Stream> streams = new ArrayList<>();
  final Map<Value, Reduction> reductions = new LinkedHashMap<>();

  /** The stores that not every iteration makes. They follow all other accesses. */
  final Set<Instruction> masked = new HashSet<>();

  /** By their roots. */
  final Map<Value, Chain> chains = new LinkedHashMap<>();

  /** The size of the narrowest element, which decides how many iterations fill a vector. */
  int narrowest = Long.BYTES;

  private boolean divides;
  private int arithmetic;

  LoopShape(CountedLoop counted) {
    this.counted = counted;
    loop = counted.loop();
  }

  /** Fills this in, and returns what stands in the way of vectorizing. */
  @Nullable String analyse(Context context) {
    if (!LoopForm.isPlain(loop)) {
      return "it has a call, or an access that must stay as it is";
    }
    if (loop.blocks().size() > MOST_BLOCKS || Costs.size(loop.blocks()) > LARGEST) {
      return "it is too large";
    }
    Evolutions evolutions = new Evolutions(context, loop, counted);
    for (Block block : loop.blocks()) {
      if (block != loop.header() && context.dominators().isCycleHeader(block)) {
        return "it has a cycle inside";
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        String obstacle = note(at, evolutions, context.dominators().dominates(block, loop.latch()));
        if (obstacle != null) {
          return obstacle;
        }
      }
    }
    if (isBackwards()
        && streams.stream().anyMatch(stream -> stream.step() > 0 && !canReverse(context, stream))) {
      return "arrays are walked in both directions";
    }
    // Taking vectors apart only pays where it lets many operations, or the slowest, run in pairs.
    if (!divides && !chains.isEmpty() && arithmetic < LEAST_BESIDE_CHAIN * chains.size()) {
      return "a sum of floats depends on its order";
    }
    if (!divides && streams.stream().anyMatch(Stream::isScattered)) {
      return "an access is not to consecutive elements";
    }
    return streams.isEmpty() && reductions.isEmpty() && chains.isEmpty()
        ? "it computes nothing"
        : null;
  }

  private @Nullable String note(Instruction at, Evolutions evolutions, boolean always) {
    if (at.mode().size() > Long.BYTES || at.width().size() > Long.BYTES) {
      return "it has values wider than a lane";
    }
    divides |= isSlow(at);
    arithmetic += at.opcode().isPure() && at.mode().isFloat() ? 1 : 0;
    if (at.opcode() == Opcode.INTEGER_TO_FLOAT || at.opcode() == Opcode.FLOAT_CONVERT) {
      narrowest = Math.min(narrowest, Math.min(at.mode().size(), at.operand(0).mode().size()));
    }
    if (at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE) {
      Evolution address = evolutions.ofAccess(at);
      if (!always
          && at.opcode() == Opcode.STORE
          && masked.size() < MOST_MASKED
          && address != null
          && (address.step().is(at.width().size()) || address.step().is(-at.width().size()))) {
        masked.add(at);
      } else if (!always || !masked.isEmpty()) {
        return "an access is conditional";
      }
      return noteAccess(at, address);
    }
    if (at.opcode() != Opcode.PHI
        || at.block() != loop.header()
        || Evolutions.constantStep(loop, at) != 0) {
      return null;
    }
    narrowest = Math.min(narrowest, at.mode().size());
    Reduction reduction = Reduction.of(loop, at);
    if (reduction != null) {
      reductions.put(at, reduction);
    }
    return reduction != null || addChain(at, null)
        ? null
        : "a value depends on the previous iteration";
  }

  private @Nullable String noteAccess(Instruction at, @Nullable Evolution address) {
    if (address == null
        || !address.step().isConstant()
        || address.step().constant() != (short) address.step().constant()) {
      return "an access is not to consecutive elements";
    }
    Stream stream = new Stream(at, address);
    if (stream.isScattered() && (stream.step() < stream.size() || !at.width().isFloat())) {
      return "an access is not to consecutive elements";
    }
    if (stream.step() == 0 && at.opcode() == Opcode.STORE) {
      List<Stream> same = streams.stream().filter(stream::coincides).toList();
      if (same.size() != 1
          || !loop.isInvariant(at.operand(0))
          || same.getFirst().access().width() != at.width()
          || same.getFirst().access().opcode() != Opcode.LOAD
          || !addChain(same.getFirst().access(), at)) {
        return "each iteration stores to the same place";
      }
    }
    streams.add(stream);
    narrowest = Math.min(narrowest, stream.size());
    return null;
  }

  private boolean addChain(Instruction root, @Nullable Instruction store) {
    Chain chain = loop.blocks().size() == 1 ? Chain.of(loop, root, store) : null;
    if (chain == null
        || chains.values().stream()
            .anyMatch(other -> !Collections.disjoint(other.steps(), chain.steps()))) {
      return false;
    }
    chains.put(root, chain);
    return true;
  }

  private boolean canReverse(Context context, Stream stream) {
    return stream.step() == stream.size()
        && !masked.contains(stream.access())
        && context.capabilities().hasShuffle(reversal(stream.access().width()));
  }

  static int[] reversal(Mode lane) {
    return IntStream.range(0, lane.vector().lanes())
        .map(i -> lane.vector().lanes() - 1 - i)
        .toArray();
  }

  static boolean isSlow(Instruction at) {
    return at.mode().lane().isFloat()
        && (at.opcode() == Opcode.DIVIDE || at.opcode() == Opcode.SQRT);
  }

  boolean isBackwards() {
    return streams.stream().anyMatch(stream -> stream.step() < 0);
  }
}
