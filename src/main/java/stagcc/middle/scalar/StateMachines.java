package stagcc.middle.scalar;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.edit.Duplicator;
import stagcc.middle.edit.Edges;

/**
 * Threads the switch of a state machine. Where a case sets the next state to a constant, the short
 * way round the loop is copied for it, and ends in a jump to that state's case. An unchanged state
 * counts too.
 */
public final class StateMachines {
  private static final int MOST_BLOCKS = 6;
  private static final int LARGEST_PATH = 16;
  private static final int LARGEST_GROWTH = 150;

  private final Context context;
  private final Instruction choice;
  private final Map<Route, List<Block>> sources = new LinkedHashMap<>();
  private final Set<List<Block>> claimed = new HashSet<>();
  private int growth;

  /** The blocks that lead to the switch, with its own last, and the edge that it then takes. */
  private record Route(List<Block> blocks, int successor) {}

  private StateMachines(Context context, Instruction choice) {
    this.context = context;
    this.choice = choice;
  }

  public static void run(Context context) {
    Duplicator duplicator = new Duplicator(context);
    Set<Block> taken = new HashSet<>();
    List<StateMachines> machines = new ArrayList<>();
    for (Block block : context.function().blocks()) {
      Instruction end = block.terminator();
      if (end.opcode() == Opcode.SWITCH
          && end.operand(0).opcode() == Opcode.PHI
          && context.loops().of(block) != null
          && !context.favorsSize()) {
        StateMachines machine = new StateMachines(context, end);
        machine.search(List.of(block), end.operand(0), -Costs.size(end));
        Set<Block> touched = new HashSet<>();
        machine.sources.forEach(
            (route, from) -> {
              touched.addAll(route.blocks);
              touched.addAll(from);
            });
        if (machine.sources.size() > 2
            && machine.growth <= LARGEST_GROWTH * context.generosity()
            && Collections.disjoint(taken, touched)) {
          taken.addAll(touched);
          machines.add(machine);
        }
      }
    }
    if (machines.isEmpty()) {
      return;
    }
    machines.forEach(machine -> machine.thread(duplicator));
    duplicator.repair();
    CfgCleanup.run(context);
  }

  /** Extends a path backwards, while {@code state} is what the switch will see. */
  private void search(List<Block> path, Value state, int sizeAfter) {
    Block first = path.getFirst();
    int size = sizeAfter + Costs.size(first);
    if (size > LARGEST_PATH
        || !Costs.canCopy(first)
        || !(state instanceof Instruction phi)
        || phi.opcode() != Opcode.PHI) {
      return;
    }
    for (int i = 0;
        i < first.predecessorCount() && (phi.block() == first || first.predecessorCount() == 1);
        i++) {
      Block source = first.predecessor(i);
      Value earlier = phi.block() == first ? phi.operand(i) : phi;
      if (path.contains(source)) {
        continue;
      }
      int successor =
          earlier == choice.operand(0) && phi.block() == first
              ? caseOf(source)
              : earlier instanceof Constant ? Edges.decided(choice, earlier, earlier) : -1;
      if (successor >= 0) {
        // Two paths from one edge may both lead to the switch, and the edge can enter only one
        // copy.
        if (!claimed.add(List.of(source, first))) {
          continue;
        }
        Route route = new Route(path, successor);
        growth += sources.containsKey(route) ? 0 : size + 1;
        sources.computeIfAbsent(route, _ -> new ArrayList<>()).add(source);
      } else if (path.size() < MOST_BLOCKS && source.terminator().opcode() != Opcode.SWITCH) {
        search(Stream.concat(Stream.of(source), path.stream()).toList(), earlier, size);
      }
    }
  }

  /**
   * The edge of the switch that leads to a block, if only one does: an unchanged state takes it
   * again.
   */
  private int caseOf(Block block) {
    Dominators dominators = context.dominators();
    Block top = block;
    while (dominators.parent(top) != choice.block()
        && dominators.dominates(choice.block(), dominators.parent(top))) {
      top = dominators.parent(top);
    }
    return top.predecessorCount() == 1 && top.predecessor(0) == choice.block()
        ? top.indexInPredecessor(0)
        : -1;
  }

  private void thread(Duplicator duplicator) {
    context.optimized(choice, "the states of this switch jump straight to one another");
    Map<Route, Duplicator.Copy> copies = new LinkedHashMap<>();
    for (Route route : sources.keySet()) {
      Duplicator.Copy copy = duplicator.copy(route.blocks);
      copies.put(route, copy);
      // Only the path's own edges stay within the copy.
      for (int step = 0; step < route.blocks.size(); step++) {
        Block original = route.blocks.get(step);
        for (int i = 0; i < original.successorCount(); i++) {
          int reached = route.blocks.indexOf(original.successor(i));
          if (reached >= 0 && reached != step + 1) {
            Edges.redirect(copy.of(original), i, original.successor(i));
          }
        }
      }
      Edges.keepOnly(copy.of(choice.block()), route.successor);
    }
    copies.forEach(
        (route, copy) -> {
          Block first = route.blocks.getFirst();
          sources
              .getOrDefault(route, List.of())
              .forEach(
                  source -> Edges.redirect(source, source.successorIndex(first), copy.of(first)));
        });
  }
}
