package stagcc.middle.vector;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Aliases;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Uses;
import stagcc.middle.memory.StoreRuns;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/**
 * Superword-level parallelism, after Larsen and Amarasinghe (2000). Adjacent stores that fill a
 * vector are followed up through their operands for as long as the lanes do the same thing. The
 * scalars that are left over are gathered, and the tree is kept if it has fewer instructions than
 * it makes dead.
 */
public final class StraightLineVectorizer {
  private static final int VECTOR_BYTES = 16;
  private static final int DEPTH = 8;
  private static final int MOST_SCANNED = 100;

  private final Context context;
  private final Aliases aliases;
  private final int[] uses;
  private final Mode lane;
  private final Block block;
  private final Map<List<Value>, Node> nodes = new HashMap<>();
  private int cost = 1;

  /**
   * Lanes that are computed together from {@code operands}; or loaded, or gathered, if there are
   * none.
   */
  private static final class Node {
    final List<Value> lanes;
    final List<Node> operands = new ArrayList<>();
    @Nullable Instruction loadPlace;
    @Nullable Value vector;

    Node(List<Value> lanes) {
      this.lanes = lanes;
    }
  }

  private StraightLineVectorizer(Context context, Aliases aliases, int[] uses, Instruction store) {
    this.context = context;
    this.aliases = aliases;
    this.uses = uses;
    lane = store.width();
    block = store.block();
  }

  public static void run(Context context) {
    if (!context.settings().has(Flag.TREE_VECTORIZE) || !StoreRuns.mayExist(context.function())) {
      return;
    }
    Aliases aliases = new Aliases(context);
    int[] uses = Uses.count(context.function());
    for (Block block : context.function().blocks()) {
      for (List<Instruction> run : StoreRuns.of(block, aliases)) {
        List<Instruction> sorted = StoreRuns.byOffset(run);
        for (int start = 0; start < sorted.size(); ) {
          List<Instruction> stores = StoreRuns.filling(sorted, start, VECTOR_BYTES);
          boolean uniform =
              stores.size() > 1
                  && stores.stream()
                      .allMatch(
                          store ->
                              store.width() == stores.getFirst().width()
                                  && store.width() == store.operand(1).mode());
          start +=
              uniform
                      && new StraightLineVectorizer(context, aliases, uses, stores.getFirst())
                          .vectorize(stores, StoreRuns.last(run, stores))
                  ? stores.size()
                  : 1;
        }
      }
    }
  }

  private boolean vectorize(List<Instruction> stores, Instruction last) {
    Node root = node(stores.stream().map(store -> store.operand(1)).toList(), DEPTH);
    // A bare copy gains little, and a wide load stalls if its halves were stored just before.
    if (root.operands.isEmpty()
        || meetingPoint(stores, true) != last
        || cost >= stores.size() + deadScalars(stores)) {
      return false;
    }
    context.optimized(last, "basic block part vectorized using 16 byte vectors");
    Value vector = emit(root, last);
    context
        .before(last)
        .store(
            lane.vector(),
            stores.getFirst().operand(0),
            stores.getFirst().immediate(),
            vector,
            commonTag(stores),
            0);
    stores.forEach(Instruction::remove);
    return true;
  }

  private static AliasTag commonTag(List<? extends Value> accesses) {
    return accesses.stream()
        .map(access -> ((Instruction) access).tag())
        .reduce(AliasTag::merge)
        .orElseThrow();
  }

  private Node node(List<Value> lanes, int depth) {
    Node node = nodes.get(lanes);
    if (node != null) {
      return node;
    }
    node = new Node(lanes);
    nodes.put(lanes, node);
    Opcode opcode = lanes.getFirst().opcode();
    boolean splat = lanes.stream().allMatch(lanes.getFirst()::isSame);
    boolean alike =
        !splat
            && lanes.stream()
                .allMatch(
                    value ->
                        value instanceof Instruction at
                            && at.opcode() == opcode
                            && at.block() == block);
    node.loadPlace = alike && opcode == Opcode.LOAD ? placeOfAdjacent(lanes) : null;
    if (alike && depth > 0 && isLaneWise(opcode)) {
      List<List<Value>> operands = operands(lanes);
      for (List<Value> operand : operands) {
        node.operands.add(node(operand, depth - 1));
      }
      cost += context.capabilities().vectorCost(opcode, lane.vector());
    } else {
      cost +=
          node.loadPlace != null || splat || lanes.stream().allMatch(Constant.class::isInstance)
              ? 1
              : lanes.size() - (lane.isFloat() ? 1 : -1);
    }
    return node;
  }

  private boolean isLaneWise(Opcode opcode) {
    return switch (opcode) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, AND, OR, XOR, SQRT, MIN, MAX ->
          context.capabilities().hasVector(opcode, lane.vector());
      default -> false;
    };
  }

  /**
   * The operands by position, with those of a commutative lane swapped if they then look more
   * alike.
   */
  private static List<List<Value>> operands(List<Value> lanes) {
    Instruction model = (Instruction) lanes.getFirst();
    List<List<Value>> operands =
        Stream.<List<Value>>generate(ArrayList::new).limit(model.operandCount()).toList();
    for (Value value : lanes) {
      Instruction at = (Instruction) value;
      boolean swap =
          at.opcode().isCommutative()
              && likeness(at.operand(1), model.operand(0))
                      + likeness(at.operand(0), model.operand(1))
                  > likeness(at.operand(0), model.operand(0))
                      + likeness(at.operand(1), model.operand(1));
      for (int i = 0; i < operands.size(); i++) {
        operands.get(i).add(at.operand(swap ? 1 - i : i));
      }
    }
    return operands;
  }

  private static int likeness(Value a, Value b) {
    return a == b
            || (a instanceof Instruction x
                && b instanceof Instruction y
                && x.opcode() == Opcode.LOAD
                && y.opcode() == Opcode.LOAD
                && x.operand(0) == y.operand(0))
        ? 2
        : a.opcode() == b.opcode() ? 1 : 0;
  }

  /** Where loads of consecutive elements can all be done, if anywhere. */
  private @Nullable Instruction placeOfAdjacent(List<Value> lanes) {
    Instruction first = (Instruction) lanes.getFirst();
    for (int i = 0; i < lanes.size(); i++) {
      Instruction load = (Instruction) lanes.get(i);
      if (load.operand(0) != first.operand(0)
          || load.immediate() != first.immediate() + (long) i * lane.size()
          || load.width() != lane
          || load.has(Instruction.VOLATILE)) {
        return null;
      }
    }
    return meetingPoint(lanes.stream().map(Instruction.class::cast).toList(), false);
  }

  /**
   * The last of some accesses, if the others can move down to it; or for loads the first, if they
   * can move up.
   */
  private @Nullable Instruction meetingPoint(List<Instruction> accesses, boolean stores) {
    Instruction earliest = Collections.min(accesses, Comparator.comparingInt(Instruction::id));
    Set<Instruction> passed = new HashSet<>();
    boolean down = true;
    boolean up = !stores;
    int budget = MOST_SCANNED;
    for (Instruction at = earliest; at != null && budget-- > 0; at = at.next()) {
      if (accesses.contains(at)) {
        passed.add(at);
        if (passed.size() == accesses.size()) {
          return down ? at : up ? earliest : null;
        }
        continue;
      }
      up &= !at.opcode().hasEffect() || at.opcode() == Opcode.STORE;
      for (Instruction access : accesses) {
        if (aliases.mayWrite(at, aliases.access(access))
            || (stores && aliases.mayRead(at, aliases.access(access)))) {
          down &= !passed.contains(access);
          up &= passed.contains(access);
        }
      }
    }
    return null;
  }

  /** How many of the tree's scalars have no other users. */
  private int deadScalars(List<Instruction> stores) {
    Set<Value> replaced = new HashSet<>();
    nodes.values().stream()
        .filter(node -> node.loadPlace != null || !node.operands.isEmpty())
        .forEach(node -> replaced.addAll(node.lanes));
    nodes.values().stream()
        .filter(node -> node.loadPlace == null && node.operands.isEmpty())
        .forEach(node -> node.lanes.forEach(replaced::remove));
    Map<Value, Integer> dropped = new HashMap<>();
    ArrayDeque<Instruction> dead = new ArrayDeque<>(stores);
    int count = 0;
    while (!dead.isEmpty()) {
      for (Value operand : dead.removeLast().operands()) {
        if (replaced.contains(operand)
            && operand instanceof Instruction at
            && at.id() < uses.length
            && dropped.merge(at, 1, Integer::sum) == uses[at.id()]) {
          dead.add(at);
          count++;
        }
      }
    }
    return count;
  }

  private Value emit(Node node, Instruction place) {
    if (node.vector == null) {
      Value[] operands =
          node.operands.stream().map(operand -> emit(operand, place)).toArray(Value[]::new);
      Value first = node.lanes.getFirst();
      node.vector =
          node.loadPlace != null
              ? context
                  .before(node.loadPlace)
                  .load(
                      lane.vector(),
                      ((Instruction) first).operand(0),
                      ((Instruction) first).immediate(),
                      commonTag(node.lanes),
                      0)
              : operands.length > 0
                  ? context.before(place).emit(first.opcode(), lane.vector(), operands)
                  : gather(context.before(place), node.lanes);
    }
    return node.vector;
  }

  private Value gather(Builder builder, List<Value> lanes) {
    Value vector = builder.emit(Opcode.SPLAT, lane.vector(), lanes.getFirst());
    for (int i = 1; i < lanes.size(); i++) {
      vector =
          lanes.get(i).isSame(lanes.getFirst()) ? vector : builder.insert(vector, i, lanes.get(i));
    }
    return vector;
  }
}
