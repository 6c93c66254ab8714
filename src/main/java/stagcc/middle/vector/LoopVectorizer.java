package stagcc.middle.vector;

import static stagcc.ir.gimple.Capabilities.VECTOR_BYTES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
import stagcc.middle.loop.Evolutions;
import stagcc.middle.loop.LoopForm;
import stagcc.middle.loop.StripMining;
import stagcc.middle.vector.Dependences.Stream;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/**
 * Vectorizes innermost counted loops. It finds what the loop does ({@link LoopShape}), builds the
 * vector body ({@link Lanes}), keeps it if it is clearly cheaper than the iterations it stands for,
 * and puts it in front of the old loop ({@link StripMining}), behind checks for overlapping arrays
 * ({@link Dependences}).
 */
public final class LoopVectorizer {

  /** A body that is no larger is done twice in each round, or four times if the count is long. */
  private static final int SMALL_BODY = 16;

  private static final int LONG_COUNT = 128;
  private static final int MOST_ROUNDS = 4;

  /** The vector loop must cost at most this share of the scalar one. */
  private static final double WORTHWHILE = 0.8;

  /** Of a division or a square root, scalar or vector; most other operations cost 1. */
  private static final int SLOW_COST = 16;

  /** Of a scalar division of an integer by a constant. */
  private static final int BY_CONSTANT_COST = 4;

  private final Context context;
  private final LoopShape shape;
  private final Loop loop;
  private final Dependences dependences;
  private final int count;

  /**
   * The scalars of the new body: values of the old one as they are in the first of its iterations.
   */
  private final Map<Value, Value> firstIteration = new HashMap<>();

  /** For each reduction and each chain of a phi, what emits its value after the new loop. */
  private final Map<Value, Supplier<Value>> finals = new HashMap<>();

  private final List<MaskedStore> maskedStores = new ArrayList<>();

  private LoopVectorizer(Context context, LoopShape shape, Aliases aliases) {
    this.context = context;
    this.shape = shape;
    loop = shape.loop;
    dependences = new Dependences(aliases, shape.streams, shape.chains.values());
    count = laneCount();
  }

  public static void run(Context context) {
    if (!context.settings().has(Flag.TREE_VECTORIZE) || context.favorsSize()) {
      return;
    }
    List<LoopShape> shapes = new ArrayList<>();
    for (Loop loop : LoopForm.simpleLoops(context)) {
      if (loop.isInnermost() && !context.finishedLoops().contains(loop.header())) {
        CountedLoop counted = CountedLoop.of(context, loop);
        LoopShape shape = counted == null || !counted.hasOneExit() ? null : new LoopShape(counted);
        String obstacle =
            shape == null
                ? "the number of iterations is not known on entry"
                : shape.analyse(context);
        if (obstacle == null) {
          shapes.add(Objects.requireNonNull(shape));
        } else {
          refuse(context, loop, obstacle);
        }
      }
    }
    if (shapes.isEmpty()) {
      return;
    }
    Aliases aliases = new Aliases(context);
    Uses uses = new Uses(context.function());
    Dominators dominators = context.dominators();
    Duplicator duplicator = new Duplicator(context);
    for (LoopVectorizer vectorizer :
        shapes.stream().map(shape -> new LoopVectorizer(context, shape, aliases)).toList()) {
      String obstacle =
          vectorizer.transform(LoopForm.results(vectorizer.loop, uses), dominators, duplicator);
      if (obstacle != null) {
        refuse(context, vectorizer.loop, obstacle);
      }
    }
    duplicator.repair();
  }

  private static void refuse(Context context, Loop loop, String obstacle) {
    context.missed(loop.latch().terminator(), "couldn't vectorize loop: " + obstacle);
  }

  private int laneCount() {
    long lanes = VECTOR_BYTES / shape.narrowest;
    long iterations = shape.counted.constantIterations(context);
    boolean uniform =
        shape.chains.isEmpty()
            && shape.streams.stream().allMatch(stream -> stream.extent() == shape.narrowest);
    int rounds =
        Costs.size(loop.blocks()) > SMALL_BODY || !uniform
            ? 1
            : iterations >= LONG_COUNT && shape.masked.isEmpty()
                ? MOST_ROUNDS
                : shape.narrowest > Short.BYTES ? 2 : 1;
    while (rounds > 1
        && (lanes * rounds > dependences.mostLanes()
            || (iterations > 0 && iterations % (lanes * rounds) >= lanes))) {
      rounds /= 2;
    }
    return (int) lanes * rounds;
  }

  private @Nullable String transform(
      List<Instruction> results, Dominators dominators, Duplicator duplicator) {
    long iterations = shape.counted.constantIterations(context);
    if (count > dependences.mostLanes()) {
      return "an iteration depends on a recent one, or too many arrays may overlap";
    }
    if (iterations > 0 && iterations < (long) count * (1 + dependences.checks())) {
      return "it has too few iterations";
    }
    StripMining strips = new StripMining(context, shape.counted, count);
    Lanes lanes = new Lanes(context, dominators, shape, count);
    Map<Value, Instruction> phiOfNext = new HashMap<>();
    for (Instruction phi = loop.header().firstPhi(); phi != null; phi = phi.nextPhi()) {
      phiOfNext.put(loop.next(phi), phi);
      open(phi, strips, lanes);
    }
    List<Chain> inMemory =
        shape.chains.values().stream().filter(chain -> chain.store() != null).toList();
    for (Stream stream : shape.streams) {
      if (inMemory.stream()
          .noneMatch(
              chain -> chain.root() == stream.access() || chain.store() == stream.access())) {
        access(strips.inBody(stream.access()), lanes, stream);
      }
    }
    List<Consumer<Builder>> writeBacks =
        inMemory.stream().map(chain -> keepInRegister(chain, strips, lanes)).toList();
    for (Instruction phi = loop.header().firstPhi(); phi != null; phi = phi.nextPhi()) {
      close(phi, strips, lanes);
    }
    if (lanes.obstacle() != null) {
      return lanes.obstacle();
    }
    if (cost(strips.body()) + maskedStores.stream().mapToInt(MaskedStore::cost).sum()
        > WORTHWHILE * scalarCost() * count) {
      return "it would be no faster";
    }
    for (MaskedStore store : maskedStores) {
      Builder builder = strips.inBody(store.model());
      store.emit(builder);
      strips.endIn(builder.block());
    }
    context.optimized(
        loop.latch().terminator(),
        "loop vectorized using 16 byte vectors"
            + (dependences.checks() > 0 ? ", with checks for overlap" : ""));
    // A load that spans elements reads past the last one, unless the old loop does the last
    // iteration.
    boolean leavesLast =
        shape.streams.stream()
                .anyMatch(stream -> stream.step() > stream.size() && !stream.isScattered())
            || !phiOfNext.keySet().containsAll(results);
    UnaryOperator<Value> finalValue = phi -> Objects.requireNonNull(finals.get(phi)).get();
    strips.commit(
        duplicator,
        dependences.hazards(context.builder(), count),
        finalValue,
        leavesLast ? null : results,
        result -> finalValue.apply(Objects.requireNonNull(phiOfNext.get(result))));
    writeBacks.forEach(
        writeBack -> writeBack.accept(context.before(strips.after().firstOrdinary())));
    return null;
  }

  /**
   * Carries a chain that lives in memory, which nothing else in the new loop touches; returns what
   * stores it.
   */
  private Consumer<Builder> keepInRegister(Chain chain, StripMining strips, Lanes lanes) {
    Instruction store = Objects.requireNonNull(chain.store());
    Instruction total =
        strips.carry(
            context
                .before(loop.preheader().terminator())
                .load(store.width(), store.operand(0), store.immediate(), chain.root().tag(), 0));
    Value next = chain.advance(strips.inBody(store), lanes, count, total);
    strips.setNext(total, next);
    return builder ->
        builder.store(store.width(), store.operand(0), store.immediate(), next, store.tag(), 0);
  }

  /** Gives a phi of the old loop its counterpart in the new one. */
  private void open(Instruction phi, StripMining strips, Lanes lanes) {
    Reduction reduction = shape.reductions.get(phi);
    context.before(loop.preheader().terminator());
    if (reduction == null) {
      firstIteration.put(phi, strips.carry(loop.initial(phi)));
      if (!shape.chains.containsKey(phi)) {
        lanes.defineCounter(phi, scalar(phi));
      }
    } else {
      Value start =
          lanes
              .splat(
                  reduction.isIdempotent() ? loop.initial(phi) : Constant.of(phi.mode(), 0),
                  phi.mode())[0];
      lanes.define(phi, phi.mode(), lanes.each(phi.mode(), _ -> strips.carry(start)));
    }
  }

  private void close(Instruction phi, StripMining strips, Lanes lanes) {
    Builder builder = strips.inBody(loop.latch().terminator());
    Reduction reduction = shape.reductions.get(phi);
    Chain chain = shape.chains.get(phi);
    if (reduction != null) {
      Value[] parts = lanes.of(loop.next(phi), phi.mode());
      for (int i = 0; i < parts.length; i++) {
        strips.setNext((Instruction) lanes.of(phi, phi.mode())[i], parts[i]);
      }
      Value initial = loop.initial(phi);
      finals.put(phi, () -> reduction.finish(builder, parts, initial));
    } else {
      Value next =
          chain != null
              ? chain.advance(builder, lanes, count, scalar(phi))
              : builder.binary(
                  Opcode.ADD,
                  scalar(phi),
                  Constant.of(phi.mode(), Evolutions.constantStep(loop, phi) * count),
                  ((Instruction) loop.next(phi)).flags());
      strips.setNext((Instruction) scalar(phi), next);
      finals.put(phi, () -> next);
    }
  }

  private void access(Builder builder, Lanes lanes, Stream stream) {
    Instruction at = stream.access();
    Value base = scalar(at.operand(0));
    if (stream.step() == 0) {
      lanes.define(
          at,
          at.width(),
          lanes.splat(builder.load(at.width(), base, at.immediate(), at.tag(), 0), at.width()));
      return;
    }
    if (stream.isScattered()) {
      scatteredAccess(builder, lanes, stream, base);
      return;
    }
    Mode lane = stream.step() > stream.size() ? Mode.integer(stream.step()) : at.width();
    long lowest = at.immediate() + Math.min(0, (count - 1L) * stream.step());
    if (at.opcode() == Opcode.LOAD) {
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
        lanes.define(at, lane, inOrder(builder, stream, parts));
      } else {
        lanes.defineSpaced(at, parts);
      }
    } else if (shape.masked.contains(at)) {
      maskedStores.add(
          new MaskedStore(
              at,
              base,
              lowest,
              lanes.of(at.operand(1), lane),
              lanes.reaching(at.block(), Mode.integer(lane.size()))));
    } else {
      MaskedStore.store(
          builder, inOrder(builder, stream, lanes.of(at.operand(1), lane)), base, lowest, at.tag());
    }
  }

  /** Turns round the elements of an array that is walked against the direction of the lanes. */
  private Value[] inOrder(Builder builder, Stream stream, Value[] parts) {
    if (stream.step() < 0 == shape.isBackwards()) {
      return parts;
    }
    int[] reversal = LoopShape.reversal(stream.access().width());
    return Arrays.asList(parts).reversed().stream()
        .map(part -> builder.shuffle(part, part, reversal))
        .toArray(Value[]::new);
  }

  private void scatteredAccess(Builder builder, Lanes lanes, Stream stream, Value base) {
    Instruction at = stream.access();
    Mode lane = at.width();
    LongUnaryOperator offset = iteration -> at.immediate() + iteration * stream.step();
    if (at.opcode() == Opcode.STORE) {
      for (int i = 0; i < count; i++) {
        builder.store(
            lane, base, offset.applyAsLong(i), lanes.element(at.operand(1), i), at.tag(), 0);
      }
      return;
    }
    int each = lane.vector().lanes();
    lanes.define(
        at,
        lane,
        lanes.each(
            lane,
            part -> {
              Value[] elements = new Value[each];
              Arrays.setAll(
                  elements,
                  i ->
                      builder.load(
                          lane, base, offset.applyAsLong((long) part * each + i), at.tag(), 0));
              return Gathers.of(builder, elements);
            }));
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
        cost +=
            firstIteration.containsKey(at)
                ? 0
                : LoopShape.isSlow(at)
                    ? SLOW_COST
                    : at.opcode().isDivision() ? BY_CONSTANT_COST : Costs.size(at);
      }
    }
    return cost;
  }

  private int cost(Block body) {
    int cost = 2;
    for (Instruction at = body.first(); at != null; at = at.next()) {
      boolean hoisted =
          at.opcode() == Opcode.SPLAT
              && !(at.operand(0) instanceof Instruction scalar && scalar.block() == body);
      boolean free =
          at.opcode() == Opcode.PHI
              || at.opcode() == Opcode.BIT_CAST
              || at.mode().isInteger()
              || hoisted
              || ((at.opcode() == Opcode.INSERT || at.opcode() == Opcode.EXTRACT)
                  && at.immediate() == 0);
      cost +=
          free
              ? 0
              : LoopShape.isSlow(at)
                  ? SLOW_COST
                  : at.opcode().isPure() && at.mode().isVector()
                      ? context.capabilities().vectorCost(at.opcode(), at.mode())
                      : 1;
    }
    return cost;
  }
}
