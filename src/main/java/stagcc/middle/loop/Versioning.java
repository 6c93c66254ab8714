package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Aliases;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Loops;
import stagcc.middle.analysis.Relation;
import stagcc.middle.edit.Duplicator;
import stagcc.middle.scalar.CfgCleanup;
import stagcc.target.Mode;

/**
 * A loop such as {@code for (i = 0; i < s->length; i++) s->bytes[i] = 0} must reload both members
 * in each iteration, since its store might change them. It gets a second version that loads them
 * once, and that runs if a check shows that the stores stay clear of them. That version can be
 * vectorized.
 *
 * <p>The loop is copied first. Only with the loads out of the way can its count and its addresses
 * be worked out; if they cannot after all, the copy is the one that stays.
 */
public final class Versioning {
  private static final int LARGEST = 25;
  private static final int MOST_CHECKS = 6;

  /**
   * A bound that the loop itself lowers may promise so many iterations that their bytes wrap
   * around.
   */
  private static final long MOST_ITERATIONS = 1L << 32;

  private static final float SELDOM = 0.05f;

  private final Block header;
  private final Block guard;

  /** What stays the same if the loads among it do, in the order of the loop. */
  private final Set<Instruction> steady = new LinkedHashSet<>();

  /** For each store, the steady loads that it might change, by their addresses. */
  private final Map<Instruction, Map<Value, List<Instruction>>> threats = new LinkedHashMap<>();

  private Versioning(Loop loop) {
    header = loop.header();
    guard = loop.preheader();
  }

  public static void run(Context context) {
    List<Versioning> plans = new ArrayList<>();
    Aliases aliases = null;
    for (Loop loop : LoopForm.simpleLoops(context)) {
      if (isCandidate(context, loop)) {
        Versioning plan = new Versioning(loop);
        List<Instruction> stores =
            LoopForm.accesses(loop).stream().filter(at -> at.opcode() == Opcode.STORE).toList();
        if (!stores.isEmpty() && plan.findSteady(context, loop, stores)) {
          aliases = aliases == null ? new Aliases(context) : aliases;
          if (plan.findThreats(aliases, loop, stores)) {
            plans.add(plan);
          }
        }
      }
    }
    if (plans.isEmpty()) {
      return;
    }
    Duplicator duplicator = new Duplicator(context);
    Loops before = context.loops();
    List<Block> copies =
        plans.stream()
            .map(
                plan ->
                    LoopForm.fork(duplicator, Objects.requireNonNull(before.of(plan.header)))
                        .of(plan.header))
            .toList();
    duplicator.repair();
    LoopForm.simpleLoops(context);
    for (int i = 0; i < plans.size(); i++) {
      if (plans.get(i).specialize(context)) {
        context.finishedLoops().add(copies.get(i));
      }
    }

    CfgCleanup.run(context);
  }

  private static boolean isCandidate(Context context, Loop loop) {
    return loop.isInnermost()
        && !context.favorsSize()
        && (loop.depth() > 1 || context.generosity() > 1)
        && Costs.size(loop.blocks()) <= LARGEST * Math.min(context.generosity(), 4)
        && LoopForm.isPlain(loop)
        && LoopForm.canCopy(loop)
        && loop.blocks().stream()
            .allMatch(block -> loop.exitsFrom(block) == (block == loop.latch()));
  }

  /**
   * A load must run in each iteration. One whose address is loaded must come before the stores,
   * which might be what makes that address valid.
   */
  private boolean findSteady(Context context, Loop loop, List<Instruction> stores) {
    Dominators dominators = context.dominators();
    Predicate<Instruction> isReloaded =
        load ->
            dominators.dominates(load.block(), loop.latch())
                && stores.stream()
                    .noneMatch(
                        store ->
                            store.operand(0) == load.operand(0)
                                && store.immediate() == load.immediate());
    boolean stored = false;
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        stored |= at.opcode() == Opcode.STORE;
        boolean stays =
            switch (at.opcode()) {
              case PHI ->
                  block == header
                      && loop.next(at) instanceof Instruction load
                      && load.opcode() == Opcode.LOAD
                      && !loop.isInvariant(load)
                      && loop.isInvariant(load.operand(0))
                      && load.mode().isInteger()
                      && isReloaded.test(load);
              case LOAD ->
                  (loop.isInvariant(at.operand(0)) || (!stored && steady.contains(at.operand(0))))
                      && isReloaded.test(at);
              default ->
                  Costs.canSpeculate(at)
                      && Arrays.stream(at.operands())
                          .allMatch(
                              operand -> loop.isInvariant(operand) || steady.contains(operand));
            };
        if (stays) {
          steady.add(at);
        }
      }
    }
    return steady.stream().anyMatch(at -> at.opcode() == Opcode.LOAD)
        && Arrays.stream(loop.latch().terminator().operands())
            .allMatch(operand -> isRegular(loop, operand));
  }

  private boolean findThreats(Aliases aliases, Loop loop, List<Instruction> stores) {
    for (Instruction store : stores) {
      for (Instruction load : steady) {
        if (load.opcode() == Opcode.LOAD
            && aliases.mayShareObject(aliases.access(store), aliases.access(load))) {
          threats
              .computeIfAbsent(store, _ -> new LinkedHashMap<>())
              .computeIfAbsent(load.operand(0), _ -> new ArrayList<>())
              .add(load);
        }
      }
    }
    return threats.values().stream().mapToInt(Map::size).sum() <= MOST_CHECKS
        && threats.keySet().stream().allMatch(store -> isRegular(loop, store.operand(0)));
  }

  /** Whether a value is likely to move evenly, once the steady ones are outside. */
  private boolean isRegular(Loop loop, Value value) {
    if (loop.isInvariant(value) || steady.contains(value)) {
      return true;
    }
    Instruction at = (Instruction) value;
    return switch (at.opcode()) {
      case PHI -> at.block() == header && Evolutions.constantStep(loop, at) != 0;
      case SIGN_EXTEND, ZERO_EXTEND -> isRegular(loop, at.operand(0));
      case ADD, SUBTRACT, MULTIPLY, SHIFT_LEFT ->
          isRegular(loop, at.operand(0))
              && (at.operand(1) == at.operand(0) || isRegular(loop, at.operand(1)));
      default -> false;
    };
  }

  /**
   * Takes the steady values out of the original, and lets the guard choose it when that is right.
   */
  private boolean specialize(Context context) {
    Loop loop = Objects.requireNonNull(context.loops().of(header));
    Instruction end = loop.preheader().terminator();
    List<Relation> hazards = new ArrayList<>();
    for (Instruction at : steady) {
      if (at.opcode() == Opcode.PHI) {
        hazards.add(new Relation(Condition.NE, loop.initial(at), loop.next(at)));
        at.replaceWith(loop.initial(at));
      } else {
        at.moveBefore(end);
      }
    }
    boolean known = addOverlaps(context, loop, hazards);
    Value unsafe = Constant.of(Mode.I32, known ? 0 : 1);
    Builder builder = context.before(end);
    for (Relation hazard : hazards) {
      unsafe =
          builder.binary(
              Opcode.OR,
              unsafe,
              builder.compare(
                  hazard.condition(), hazard.left().current(), hazard.right().current()));
    }
    Instruction choice = guard.terminator();
    while (end.previous() != null) {
      Objects.requireNonNull(end.block().first()).moveBefore(choice);
    }
    choice.setOperands(known ? unsafe : Constant.TRUE, Constant.FALSE);
    choice.setProbability(1 - SELDOM);
    if (known) {
      context.optimized(
          loop.latch().terminator(), "loop versioned for stores that leave its loads alone");
    }
    return known;
  }

  private boolean addOverlaps(Context context, Loop loop, List<Relation> hazards) {
    CountedLoop counted = CountedLoop.of(context, loop);
    if (counted == null) {
      return false;
    }
    Evolutions evolutions = new Evolutions(context, loop, counted);
    Builder builder = context.before(loop.preheader().terminator());
    Value count = counted.iterations(builder);
    if (counted.counter().mode() == Mode.I64) {
      hazards.add(
          new Relation(Condition.GTU, builder.offset(count, -1), Constant.i64(MOST_ITERATIONS)));
    }
    for (Map.Entry<Instruction, Map<Value, List<Instruction>>> threat : threats.entrySet()) {
      Evolution address = evolutions.ofAccess(threat.getKey());
      if (address == null) {
        return false;
      }
      Extent written =
          Extent.of(builder, address.start(), threat.getKey().width().size())
              .stretch(builder, address.step(), count);
      threat
          .getValue()
          .values()
          .forEach(loads -> hazards.add(written.overlaps(builder, extent(builder, loads))));
    }
    return true;
  }

  private static Extent extent(Builder builder, List<Instruction> loads) {
    long start = loads.stream().mapToLong(Instruction::immediate).min().orElseThrow();
    long end =
        loads.stream()
            .mapToLong(load -> load.immediate() + load.width().size())
            .max()
            .orElseThrow();
    return new Extent(
        builder.offset(loads.getFirst().operand(0), start), Constant.i64(end - start));
  }
}
