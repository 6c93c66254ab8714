package stagcc.middle.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Aliases;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Uses;
import stagcc.middle.edit.Duplicator;
import stagcc.middle.loop.CountedLoop;
import stagcc.middle.loop.Evolution;
import stagcc.middle.loop.Evolutions;
import stagcc.middle.loop.Linear;
import stagcc.middle.loop.LoopForm;
import stagcc.middle.loop.StripMining;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/**
 * Vectorizes innermost counted loops that walk arrays element by element. It builds the vector body
 * ({@link Lanes}), keeps it if it is clearly cheaper than the iterations it stands for, and puts it
 * in front of the old loop ({@link StripMining}), behind checks for overlapping arrays ({@link
 * Dependences}).
 */
public final class LoopVectorizer {
  private static final int VECTOR_BYTES = 16;
  private static final int MOST_BLOCKS = 8;
  private static final int LARGEST = 150;

  /** A body that is no larger is done twice in each round, or four times if the count is long. */
  private static final int SMALL_BODY = 16;

  private static final int LONG_COUNT = 128;

  /** The vector loop must cost at most this share of the scalar one. */
  private static final double WORTHWHILE = 0.8;

  private final Context context;
  private final CountedLoop counted;
  private final Loop loop;
  private final List<Dependences.Stream> streams = new ArrayList<>();
  private final Map<Value, Reduction> reductions = new LinkedHashMap<>();
  private final Map<Value, Value> firstIteration = new HashMap<>();
  private final Map<Value, Value[]> totals = new HashMap<>();
  private final Map<Value, Value> finals = new HashMap<>();
  private int narrowest = Long.BYTES;

  private LoopVectorizer(Context context, CountedLoop counted) {
    this.context = context;
    this.counted = counted;
    loop = counted.loop();
  }

  public static void run(Context context) {
    if (!context.settings().has(Flag.TREE_VECTORIZE) || context.favorsSize()) {
      return;
    }
    List<LoopVectorizer> candidates = new ArrayList<>();
    for (Loop loop : LoopForm.simpleLoops(context)) {
      if (loop.isInnermost()) {
        CountedLoop counted = CountedLoop.of(context, loop);
        LoopVectorizer candidate =
            counted == null || !counted.hasOneExit() ? null : new LoopVectorizer(context, counted);
        String obstacle =
            candidate == null
                ? "the number of iterations is not known on entry"
                : candidate.analyse();
        if (obstacle == null) {
          candidates.add(Objects.requireNonNull(candidate));
        } else {
          refuse(context, loop, obstacle);
        }
      }
    }
    if (candidates.isEmpty()) {
      return;
    }
    Aliases aliases = new Aliases(context);
    Uses uses = new Uses(context.function());
    Dominators dominators = context.dominators();
    Duplicator duplicator = new Duplicator(context);
    List<Dependences> dependences =
        candidates.stream().map(candidate -> new Dependences(aliases, candidate.streams)).toList();
    for (int i = 0; i < candidates.size(); i++) {
      LoopVectorizer candidate = candidates.get(i);
      String obstacle =
          candidate.transform(
              dependences.get(i), LoopForm.results(candidate.loop, uses), dominators, duplicator);
      if (obstacle != null) {
        refuse(context, candidate.loop, obstacle);
      }
    }
    duplicator.repair();
  }

  private static void refuse(Context context, Loop loop, String obstacle) {
    context.missed(loop.latch().terminator(), "couldn't vectorize loop: " + obstacle);
  }

  /** Finds the streams and the reductions, and returns what stands in the way. */
  private @Nullable String analyse() {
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
        if (at.mode().size() > Long.BYTES || at.width().size() > Long.BYTES) {
          return "it has values wider than a lane";
        }
        if (at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE) {
          Evolution address = evolutions.ofAccess(at);
          if (address == null || !isWalk(at, address.step())) {
            return "an access is not to consecutive elements";
          }
          if (!context.dominators().dominates(block, loop.latch())) {
            return "an access is conditional";
          }
          streams.add(new Dependences.Stream(at, address));
          narrowest = Math.min(narrowest, at.width().size());
        } else if (at.opcode() == Opcode.PHI
            && block == loop.header()
            && Evolutions.constantStep(loop, at) == 0) {
          Reduction reduction = Reduction.of(loop, at);
          if (reduction == null) {
            return "a value depends on the previous iteration";
          }
          reductions.put(at, reduction);
          narrowest = Math.min(narrowest, at.mode().size());
        }
      }
    }
    if (isBackwards() && streams.stream().anyMatch(stream -> stream.step() > 0)) {
      return "arrays are walked in both directions";
    }
    return streams.isEmpty() && reductions.isEmpty() ? "it computes nothing" : null;
  }

  /** A load may also stay, or skip elements if one lane can span them. */
  private static boolean isWalk(Instruction access, Linear step) {
    long bytes = step.constant();
    boolean spans =
        bytes == 0
            || (bytes > access.width().size() && bytes <= Long.BYTES && Long.bitCount(bytes) == 1);
    return step.isConstant()
        && (Math.abs(bytes) == access.width().size() || (access.opcode() == Opcode.LOAD && spans));
  }

  private boolean isBackwards() {
    return streams.stream().anyMatch(stream -> stream.step() < 0);
  }

  private int laneCount(Dependences dependences) {
    int lanes = VECTOR_BYTES / narrowest;
    long iterations = counted.constantIterations(context);
    boolean uniform = streams.stream().allMatch(stream -> stream.size() == narrowest);
    int rounds =
        Costs.size(loop.blocks()) > SMALL_BODY || !uniform
            ? 1
            : iterations >= LONG_COUNT ? 2 * 2 : narrowest > 2 ? 2 : 1;
    while (rounds > 1
        && ((long) lanes * rounds > dependences.mostLanes()
            || (iterations > 0 && iterations % ((long) lanes * rounds) >= lanes))) {
      rounds /= 2;
    }
    return lanes * rounds;
  }

  private @Nullable String transform(
      Dependences dependences,
      List<Instruction> results,
      Dominators dominators,
      Duplicator duplicator) {
    int count = laneCount(dependences);
    long iterations = counted.constantIterations(context);
    if (count > dependences.mostLanes()) {
      return "an iteration depends on a recent one, or too many arrays may overlap";
    }
    if (iterations > 0 && iterations < (long) count * (1 + dependences.checks())) {
      return "it has too few iterations";
    }
    StripMining strips = new StripMining(context, counted, count);
    Lanes lanes = new Lanes(context, dominators, loop, count, isBackwards());
    buildBody(strips, lanes, count);
    if (lanes.obstacle() != null) {
      return lanes.obstacle();
    }
    if (cost(strips.body()) > WORTHWHILE * scalarCost() * count) {
      return "it would be no faster";
    }
    context.optimized(
        loop.latch().terminator(),
        "loop vectorized using 16 byte vectors"
            + (dependences.checks() > 0 ? ", with checks for overlap" : ""));
    Map<Value, Instruction> phiOfNext = new HashMap<>();
    for (Instruction phi = loop.header().firstPhi(); phi != null; phi = phi.nextPhi()) {
      phiOfNext.put(loop.next(phi), phi);
    }
    Map<Value, Value> initials = new HashMap<>();
    reductions
        .values()
        .forEach(reduction -> initials.put(reduction.phi(), loop.initial(reduction.phi())));
    // A load that skips elements reads past the last one, unless the old loop does the last
    // iteration.
    boolean leavesLast =
        streams.stream().anyMatch(stream -> stream.step() > stream.size())
            || results.stream().anyMatch(result -> !phiOfNext.containsKey(result));
    strips.commit(
        duplicator,
        dependences.hazards(context.builder(), count),
        phi -> finalValue(phi, initials),
        leavesLast ? null : results,
        result -> finalValue(Objects.requireNonNull(phiOfNext.get(result)), initials));
    return null;
  }

  private Value finalValue(Value phi, Map<Value, Value> initials) {
    return finals.computeIfAbsent(
        phi,
        key ->
            Objects.requireNonNull(reductions.get(key))
                .finish(
                    context.builder(),
                    Objects.requireNonNull(totals.get(key)),
                    Objects.requireNonNull(initials.get(key))));
  }

  private void buildBody(StripMining strips, Lanes lanes, int count) {
    List<Instruction> phis = new ArrayList<>();
    for (Instruction phi = loop.header().firstPhi(); phi != null; phi = phi.nextPhi()) {
      phis.add(phi);
    }
    for (Instruction phi : phis) {
      Reduction reduction = reductions.get(phi);
      context.before(loop.preheader().terminator());
      if (reduction == null) {
        firstIteration.put(phi, strips.carry(loop.initial(phi)));
        lanes.defineCounter(phi, scalar(phi));
      } else {
        Value start =
            lanes
                .splat(
                    reduction.isIdempotent() ? loop.initial(phi) : Constant.of(phi.mode(), 0),
                    phi.mode())[0];
        lanes.define(phi, phi.mode(), lanes.each(phi.mode(), part -> strips.carry(start)));
      }
    }
    for (Dependences.Stream stream : streams) {
      access(strips.inBody(stream.access()), lanes, stream, count);
    }
    for (Instruction phi : phis) {
      Builder builder = strips.inBody(loop.latch().terminator());
      if (reductions.containsKey(phi)) {
        Value[] next = lanes.of(loop.next(phi), phi.mode());
        for (int i = 0; i < next.length; i++) {
          strips.setNext((Instruction) lanes.of(phi, phi.mode())[i], next[i]);
        }
        totals.put(phi, next);
      } else {
        Value next =
            builder.binary(
                Opcode.ADD,
                scalar(phi),
                Constant.of(phi.mode(), Evolutions.constantStep(loop, phi) * count),
                ((Instruction) loop.next(phi)).flags());
        strips.setNext((Instruction) scalar(phi), next);
        finals.put(phi, next);
      }
    }
  }

  private void access(Builder builder, Lanes lanes, Dependences.Stream stream, int count) {
    Instruction at = stream.access();
    Mode lane = stream.step() > stream.size() ? Mode.integer(stream.step()) : at.width();
    Value base = scalar(at.operand(0));
    long lowest = at.immediate() + Math.min(0, (count - 1L) * stream.step());
    if (stream.step() == 0) {
      lanes.define(at, lane, lanes.splat(builder.load(lane, base, lowest, at.tag(), 0), lane));
    } else if (at.opcode() == Opcode.LOAD) {
      Value[] parts =
          lanes.each(
              lane,
              part ->
                  builder.load(
                      lane.vector(),
                      base,
                      lowest + (long) part * VECTOR_BYTES,
                      lane == at.width() ? at.tag() : AliasTag.ANY,
                      0));
      if (lane == at.width()) {
        lanes.define(at, lane, parts);
      } else {
        lanes.defineSpaced(at, parts);
      }
    } else {
      Value[] parts = lanes.of(at.operand(1), lane);
      for (int part = 0; part < parts.length; part++) {
        builder.store(
            lane.vector(), base, lowest + (long) part * VECTOR_BYTES, parts[part], at.tag(), 0);
      }
    }
  }

  /** A part of an address, as it is in the first of the iterations that run together. */
  private Value scalar(Value value) {
    Value known = loop.isInvariant(value) ? value : firstIteration.get(value);
    if (known != null) {
      return known;
    }
    Instruction at = (Instruction) value;
    Instruction copy =
        context
            .builder()
            .emit(
                at.opcode(),
                at.mode(),
                Arrays.stream(at.operands()).map(this::scalar).toArray(Value[]::new));
    copy.copyAttributes(at);
    firstIteration.put(value, copy);
    return copy;
  }

  /** Without the arithmetic of addresses, which both loops fold into their accesses. */
  private int scalarCost() {
    int cost = 2;
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first();
          at != null && at != loop.latch().terminator();
          at = at.next()) {
        cost += firstIteration.containsKey(at) ? 0 : Costs.size(at);
      }
    }
    return cost;
  }

  private int cost(Block body) {
    int cost = 2;
    for (Instruction at = body.first(); at != null; at = at.next()) {
      boolean free =
          at.opcode() == Opcode.PHI
              || at.opcode() == Opcode.BIT_CAST
              || (at.opcode() == Opcode.SPLAT
                  && !(at.operand(0) instanceof Instruction scalar && scalar.block() == body));
      if (at.opcode() == Opcode.STORE || (at.mode().isVector() && !free)) {
        cost +=
            at.opcode().isPure() ? context.capabilities().vectorCost(at.opcode(), at.mode()) : 1;
      }
    }
    return cost;
  }
}
