package stagcc.middle.vector;

import static stagcc.ir.gimple.Capabilities.VECTOR_BYTES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Aliases;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Relation;
import stagcc.middle.analysis.Uses;
import stagcc.middle.edit.Duplicator;
import stagcc.middle.loop.CountedLoop;
import stagcc.middle.loop.Evolutions;
import stagcc.middle.loop.Linear;
import stagcc.middle.loop.LoopForm;
import stagcc.middle.loop.StripMining;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/**
 * Vectorizes the loop around a sum, as in a product of matrices or a filter. Each lane runs the
 * inner loop for one outer iteration, so every sum keeps its order. The inner loop is one block,
 * and runs equally often in each outer iteration. Each of those stores to one element, which must
 * not be among what the others load; that may be checked at run time.
 */
public final class OuterLoopVectorizer {
  private static final int BLOCKS = 3;
  private static final int LARGEST = 60;

  /** Two vectors in each round hide the latency of one another's additions. */
  private static final int PARTS = 2;

  private static final int ROWS = 4;
  private static final int MOST_CHECKS = 4;

  private final Context context;
  private final CountedLoop counted;
  private final Loop loop;
  private final Block inner;
  private final List<Instruction> code = new ArrayList<>();

  /**
   * The integers that differ between outer iterations. The new loop has those of its first lane.
   */
  private final Set<Value> indices = new HashSet<>();

  /** For each load in data, how far apart its lanes are. */
  private final Map<Instruction, Linear> strides = new HashMap<>();

  private final List<Function<Value, Relation>> hazards = new ArrayList<>();
  private final Sweeps sweeps;

  /** The values that need a lane for each outer iteration. */
  private final Set<Value> data = new HashSet<>();

  private final Map<Value, Value> scalars = new HashMap<>();
  private final Map<Value, Value[]> vectors = new HashMap<>();
  private final List<Instruction> stores = new ArrayList<>();
  private Mode lane = Mode.VOID;
  private boolean walksColumns;

  private OuterLoopVectorizer(Context context, CountedLoop counted) {
    this.context = context;
    this.counted = counted;
    loop = counted.loop();
    inner = loop.blocks().get(1);
    sweeps = new Sweeps(context, counted, Objects.requireNonNull(context.loops().of(inner)));
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first(); at != null && at != block.terminator(); at = at.next()) {
        code.add(at);
      }
    }
  }

  public static void run(Context context) {
    if (!context.settings().has(Flag.TREE_VECTORIZE) || context.favorsSize()) {
      return;
    }
    List<OuterLoopVectorizer> candidates = new ArrayList<>();
    for (Loop loop : LoopForm.simpleLoops(context)) {
      CountedLoop counted = isNest(loop) ? CountedLoop.of(context, loop) : null;
      OuterLoopVectorizer candidate =
          counted != null && counted.hasOneExit()
              ? new OuterLoopVectorizer(context, counted)
              : null;
      if (candidate != null && candidate.classify()) {
        candidates.add(candidate);
      }
    }
    if (candidates.isEmpty()) {
      return;
    }
    Aliases aliases = new Aliases(context);
    Uses uses = new Uses(context.function());
    Duplicator duplicator = new Duplicator(context);
    candidates.removeIf(candidate -> !candidate.isIndependent(aliases));
    candidates.forEach(
        candidate ->
            candidate.transform(duplicator, LoopForm.results(candidate.loop, uses).isEmpty()));
    duplicator.repair();
  }

  private static boolean isNest(Loop loop) {
    if (loop.isInnermost()
        || loop.blocks().size() != BLOCKS
        || loop.header().successorCount() != 1) {
      return false;
    }
    Block inner = loop.blocks().get(1);
    return inner.successorIndex(inner) >= 0
        && inner.predecessorCount() == 2
        && loop.latch() != inner
        && !loop.latch().hasPhis()
        && LoopForm.isPlain(loop)
        && Costs.size(loop.blocks()) <= LARGEST;
  }

  private Value initial(Instruction innerPhi) {
    return innerPhi.operand(loop.header().indexInSuccessor(0));
  }

  private Value next(Instruction innerPhi) {
    return innerPhi.operand(1 - loop.header().indexInSuccessor(0));
  }

  private boolean varies(Value value) {
    return indices.contains(value) || data.contains(value);
  }

  /**
   * Sorts the values into addresses, data, and those that all lanes share. False if one is none of
   * these.
   */
  private boolean classify() {
    for (Instruction at : code) {
      if (!classify(at)) {
        return false;
      }
    }
    boolean sums = false;
    for (Instruction phi = inner.firstPhi(); phi != null; phi = phi.nextPhi()) {
      sums |= data.contains(phi);
      if (data.contains(phi)
          ? indices.contains(next(phi))
          : data.contains(next(phi)) || (varies(next(phi)) && !varies(phi))) {
        return false;
      }
    }
    // Integers can be added in any order, so along rows the inner loop is the better one to take.
    return sums
        && Arrays.stream(inner.terminator().operands()).noneMatch(this::varies)
        && (lane.isFloat() || (walksColumns && !gathers()))
        && !stores.isEmpty()
        && stores.stream().allMatch(this::isOwnElement);
  }

  private boolean isOwnElement(Instruction access) {
    return access.operand(0) == stores.getFirst().operand(0)
        && access.immediate() == stores.getFirst().immediate()
        && data.contains(access);
  }

  private boolean classify(Instruction at) {
    boolean varies = Arrays.stream(at.operands()).anyMatch(this::varies);
    if (at.opcode() == Opcode.PHI && at.block() == loop.header()) {
      indices.add(at);
      return Evolutions.constantStep(loop, at) != 0;
    }
    if (at.opcode() == Opcode.STORE) {
      Sweeps.Sweep sweep = sweeps.of(at);
      stores.add(at);
      return sweep != null
          && sweep.innerStep().is(0)
          && sweep.outerStep().is(at.width().size())
          && !indices.contains(at.operand(1))
          && addData(at, at.width());
    }
    if (at.opcode() == Opcode.PHI
        && (!at.mode().isInteger() || (at.mode() == Mode.I32 && !sweeps.isCounter(at)))) {
      return !indices.contains(initial(at)) && addData(at, at.mode());
    }
    if (!varies) {
      return true;
    }
    if (at.opcode() == Opcode.LOAD) {
      Sweeps.Sweep sweep = sweeps.of(at);
      if (sweep != null) {
        strides.put(at, sweep.outerStep());
        walksColumns |= !sweep.innerStep().is(0) && !sweep.innerStep().is(at.width().size());
      }
      return sweep != null && at.mode() == at.width() && addData(at, at.width());
    }
    if (at.mode().isInteger() && Arrays.stream(at.operands()).noneMatch(data::contains)) {
      indices.add(at);
      return true;
    }
    boolean laneWise =
        switch (at.opcode()) {
          case ADD, SUBTRACT, MULTIPLY, AND, OR, XOR, MIN, MAX -> true;
          default -> at.mode().isFloat() && at.opcode() != Opcode.SELECT;
        };
    return laneWise
        && Arrays.stream(at.operands())
            .allMatch(operand -> operand.mode() == at.mode() && !indices.contains(operand))
        && addData(at, at.mode());
  }

  private boolean addData(Instruction at, Mode mode) {
    lane = lane == Mode.VOID ? mode : lane;
    data.add(at);
    return mode == lane && (mode == Mode.F32 || mode == Mode.F64 || mode == Mode.I32);
  }

  /** Rows that are gathered from each need a register for their address, so there are fewer. */
  private int count() {
    return gathers() ? ROWS : PARTS * lane.vector().lanes();
  }

  private boolean gathers() {
    return !strides.values().stream().allMatch(stride -> stride.is(lane.size()));
  }

  /** A load may read just what its own iteration goes on to overwrite. */
  private boolean isIndependent(Aliases aliases) {
    for (Instruction at : code) {
      if (at.opcode() == Opcode.LOAD
          && !isOwnElement(at)
          && stores.stream()
              .anyMatch(
                  store -> aliases.mayShareObject(aliases.access(at), aliases.access(store)))) {
        Function<Value, Relation> hazard = sweeps.overlap(at, stores.getFirst());
        if (hazard == null) {
          return false;
        }
        hazards.add(hazard);
      }
    }
    long iterations = counted.constantIterations(context);
    return (iterations < 0 || iterations >= count()) && hazards.size() <= MOST_CHECKS;
  }

  private void transform(Duplicator duplicator, boolean leavesNothing) {
    StripMining strips = new StripMining(context, counted, count());
    Builder builder = strips.inBody(loop.header().terminator());
    Block twin = context.function().newBlock();
    Block tail = context.function().newBlock();
    emit(loop.header(), strips);
    List<Runnable> backEdges = new ArrayList<>();
    for (Instruction phi = inner.firstPhi(); phi != null; phi = phi.nextPhi()) {
      backEdges.add(mirror(phi, twin));
    }
    builder.continueIn(twin);
    emit(inner, strips);
    backEdges.forEach(Runnable::run);
    Instruction test = inner.terminator();
    boolean staysIfTrue = inner.successor(0) == inner;
    builder.branch(
        test.condition(),
        scalar(test.operand(0)),
        scalar(test.operand(1)),
        staysIfTrue ? twin : tail,
        staysIfTrue ? tail : twin);
    builder.moveTo(tail);
    emit(loop.latch(), strips);
    for (Instruction phi = loop.header().firstPhi(); phi != null; phi = phi.nextPhi()) {
      Constant step = Constant.of(phi.mode(), Evolutions.constantStep(loop, phi) * count());
      strips.setNext(
          (Instruction) scalar(phi),
          builder.binary(Opcode.ADD, scalar(phi), step, ((Instruction) loop.next(phi)).flags()));
    }
    context.optimized(loop.latch().terminator(), "outer loop vectorized using 16 byte vectors");
    context.finishedLoops().addAll(List.of(twin, inner));
    strips.endIn(tail);
    strips.commit(
        duplicator, hazards, phi -> phi, leavesNothing ? List.of() : null, result -> result);
  }

  /** Gives a phi of the inner loop its twins, and returns what completes them. */
  private Runnable mirror(Instruction phi, Block twin) {
    Builder builder = context.builder();
    if (!data.contains(phi)) {
      Instruction copy = builder.phi(twin, phi.mode(), scalar(initial(phi)));
      scalars.put(phi, copy);
      return () -> copy.addOperand(scalar(next(phi)));
    }
    Value[] parts = parts(part -> builder.phi(twin, lane.vector(), vector(initial(phi), part)));
    vectors.put(phi, parts);
    return () ->
        IntStream.range(0, parts.length)
            .forEach(part -> ((Instruction) parts[part]).addOperand(vector(next(phi), part)));
  }

  private void emit(Block block, StripMining strips) {
    Builder builder = context.builder();
    for (Instruction at :
        code.stream().filter(instruction -> instruction.block() == block).toList()) {
      builder.setLocation(at.location());
      if (at.opcode() == Opcode.PHI) {
        if (block != inner) {
          scalars.put(at, strips.carry(loop.initial(at)));
        }
      } else if (!data.contains(at)) {
        Instruction copy =
            builder.emit(
                at.opcode(),
                at.mode(),
                Arrays.stream(at.operands()).map(this::scalar).toArray(Value[]::new));
        copy.copyAttributes(at);
        scalars.put(at, copy);
      } else {
        vectors.put(at, parts(part -> widen(builder, at, part)));
      }
    }
  }

  private Value widen(Builder builder, Instruction at, int part) {
    long offset = at.immediate() + (long) part * VECTOR_BYTES;
    return switch (at.opcode()) {
      case LOAD ->
          Objects.requireNonNull(strides.get(at)).is(lane.size())
              ? builder.load(lane.vector(), scalar(at.operand(0)), offset, at.tag(), 0)
              : gather(builder, at, part);
      case STORE ->
          builder.store(
              lane.vector(),
              scalar(at.operand(0)),
              offset,
              vector(at.operand(1), part),
              at.tag(),
              0);
      default ->
          builder.emit(
              at.opcode(),
              lane.vector(),
              Arrays.stream(at.operands())
                  .map(operand -> vector(operand, part))
                  .toArray(Value[]::new));
    };
  }

  private Value gather(Builder builder, Instruction load, int part) {
    Linear stride = Objects.requireNonNull(strides.get(load));
    int lanes = lane.vector().lanes();
    Value[] elements = new Value[lanes];
    Arrays.setAll(
        elements,
        i ->
            builder.load(
                lane,
                builder.binary(
                    Opcode.ADD,
                    scalar(load.operand(0)),
                    stride.times((long) part * lanes + i).emit(builder)),
                load.immediate(),
                load.tag(),
                0));
    return Gathers.of(builder, elements);
  }

  private Value[] parts(IntFunction<Value> part) {
    return IntStream.range(0, count() / lane.vector().lanes()).mapToObj(part).toArray(Value[]::new);
  }

  private Value scalar(Value value) {
    return scalars.getOrDefault(value, value);
  }

  private Value vector(Value value, int part) {
    Value[] parts = vectors.get(value);
    return parts != null
        ? parts[part]
        : context.builder().emit(Opcode.SPLAT, lane.vector(), scalar(value));
  }
}
