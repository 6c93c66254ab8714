package stagcc.middle.vector;

import static stagcc.ir.gimple.Capabilities.VECTOR_BYTES;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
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
 * it makes dead. The trees of a block are first tried together, since they may share their inner
 * values.
 */
public final class StraightLineVectorizer {
  private static final int DEPTH = 8;
  private static final int MOST_SCANNED = 100;
  private static final int MOST_GROUPS = 16;

  /** Adding in some lanes and subtracting in the others takes both, and a shuffle. */
  private static final int MIXED_COST = 3;

  private final Context context;
  private final Aliases aliases;
  private final int[] uses;
  private final Mode lane;
  private final Block block;
  private final Map<List<Value>, Node> nodes = new HashMap<>();
  private final Set<Instruction> ends = new HashSet<>();
  private int cost;

  /**
   * Lanes that are computed together from {@code operands}; or loaded, or gathered, if there are
   * none.
   */
  private static final class Node {
    final List<Value> lanes;
    final List<Node> operands = new ArrayList<>();
    @Nullable Instruction loadPlace;

    /** If set, these are the lanes of the one operand in another order. */
    int @Nullable [] order;

    @Nullable Value vector;

    Node(List<Value> lanes) {
      this.lanes = lanes;
    }
  }

  /** Stores that fill a vector, in the order of their addresses, and the one that comes last. */
  private record Group(List<Instruction> stores, Instruction last) {
    List<Value> values() {
      return stores.stream().map(store -> store.operand(1)).toList();
    }
  }

  private StraightLineVectorizer(Context context, Aliases aliases, int[] uses, Group first) {
    this.context = context;
    this.aliases = aliases;
    this.uses = uses;
    lane = first.last.width();
    block = first.last.block();
  }

  public static void run(Context context) {
    if (!context.settings().has(Flag.TREE_VECTORIZE) || !StoreRuns.mayExist(context.function())) {
      return;
    }
    Aliases aliases = new Aliases(context);
    int[] uses = Uses.count(context.function());
    for (Block block : context.function().blocks()) {
      List<Group> groups = groups(block, aliases);
      boolean together =
          groups.size() > 1
              && groups.size() <= MOST_GROUPS
              && groups.stream()
                  .allMatch(group -> group.last.width() == groups.getFirst().last.width())
              && new StraightLineVectorizer(context, aliases, uses, groups.getFirst())
                  .vectorize(inOrder(groups));
      for (int i = 0; !together && i < groups.size(); i++) {
        new StraightLineVectorizer(context, aliases, uses, groups.get(i))
            .vectorize(List.of(groups.get(i)));
      }
    }
  }

  private static List<Group> groups(Block block, Aliases aliases) {
    List<Group> groups = new ArrayList<>();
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
                                && store.width() == store.operand(1).mode()
                                && store.operand(1).opcode().isPure());
        if (uniform) {
          groups.add(new Group(stores, StoreRuns.last(run, stores)));
        }
        start += uniform ? stores.size() : 1;
      }
    }
    return groups;
  }

  /** As in the block, so that what one tree has computed is there for the next. */
  private static List<Group> inOrder(List<Group> groups) {
    List<Group> sorted = new ArrayList<>();
    for (Instruction at = groups.getFirst().last.block().first(); at != null; at = at.next()) {
      for (Group group : groups) {
        if (group.last == at) {
          sorted.add(group);
        }
      }
    }
    return sorted;
  }

  private boolean vectorize(List<Group> groups) {
    groups.forEach(group -> ends.add(group.last));
    List<Instruction> stores = new ArrayList<>();
    for (Group group : groups) {
      // A bare copy gains little, and a wide load stalls if its halves were stored just before.
      if (node(group.values(), DEPTH).operands.isEmpty()
          || meetingPoint(group.stores, true) != group.last) {
        return false;
      }
      stores.addAll(group.stores);
    }
    if (cost + groups.size() >= stores.size() + deadScalars(stores)) {
      return false;
    }
    for (Group group : groups) {
      context.optimized(group.last, "basic block part vectorized using 16 byte vectors");
      Value vector = emit(node(group.values(), DEPTH), group.last);
      Instruction first = group.stores.getFirst();
      context
          .before(group.last)
          .store(
              lane.vector(),
              first.operand(0),
              first.immediate(),
              vector,
              commonTag(group.stores),
              0);
    }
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
    Opcode opcode = lanes.getFirst().opcode();
    boolean splat = lanes.stream().allMatch(lanes.getFirst()::isSame);
    boolean local =
        !splat
            && lanes.stream()
                .allMatch(value -> value instanceof Instruction at && at.block() == block);
    boolean alike = local && lanes.stream().allMatch(value -> value.opcode() == opcode);
    boolean mixed =
        local
            && !alike
            && lane.isFloat()
            && lanes.stream()
                .allMatch(
                    value -> value.opcode() == Opcode.ADD || value.opcode() == Opcode.SUBTRACT);
    List<Value> straight = local ? straightened(lanes, alike && opcode == Opcode.LOAD) : lanes;
    nodes.put(lanes, node);
    node.loadPlace = alike && opcode == Opcode.LOAD ? placeOfAdjacent(lanes) : null;
    if (!straight.equals(lanes)) {
      node.operands.add(node(straight, depth));
      node.order = lanes.stream().mapToInt(straight::indexOf).toArray();
      cost++;
    } else if (depth > 0 && (mixed || (alike && isLaneWise(opcode)))) {
      for (List<Value> operand : operands(lanes)) {
        node.operands.add(node(operand, depth - 1));
      }
      cost += mixed ? MIXED_COST : context.capabilities().vectorCost(opcode, lane.vector());
    } else {
      cost +=
          node.loadPlace != null || splat || lanes.stream().allMatch(Constant.class::isInstance)
              ? 1
              : lanes.size() - (lane.isFloat() ? 1 : -1);
    }
    return node;
  }

  /**
   * The same lanes in an order in which they are already there, or can be loaded; or as they are.
   */
  private List<Value> straightened(List<Value> lanes, boolean areLoads) {
    if (areLoads) {
      List<Value> sorted =
          lanes.stream()
              .sorted(Comparator.comparingLong(load -> ((Instruction) load).immediate()))
              .toList();
      return placeOfAdjacent(sorted) == null ? lanes : sorted;
    }
    Node mirror = nodes.get(lanes.reversed());
    return mirror == null ? lanes : mirror.lanes;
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
        ? 3
        : (a instanceof Instruction x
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
      // Earlier stores may come down to the end of their group.
      up &= !at.opcode().hasEffect() || (at.opcode() == Opcode.STORE && !ends.contains(at));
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
                  ? compute(context.before(place), node, operands)
                  : gather(context.before(place), node.lanes);
    }
    return node.vector;
  }

  private Value compute(Builder builder, Node node, Value[] operands) {
    if (node.order != null) {
      return builder.shuffle(operands[0], operands[0], node.order);
    }
    Opcode opcode = node.lanes.getFirst().opcode();
    if (node.lanes.stream().allMatch(value -> value.opcode() == opcode)) {
      return builder.emit(opcode, lane.vector(), operands);
    }
    int[] choice = new int[node.lanes.size()];
    Arrays.setAll(choice, i -> node.lanes.get(i).opcode() == Opcode.ADD ? i : choice.length + i);
    return builder.shuffle(
        builder.binary(Opcode.ADD, operands[0], operands[1]),
        builder.binary(Opcode.SUBTRACT, operands[0], operands[1]),
        choice);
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
