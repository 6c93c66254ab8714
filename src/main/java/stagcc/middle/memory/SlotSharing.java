package stagcc.middle.memory;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Slot;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;

/** Gives one place in the frame to slots whose scopes are never alive together. */
public final class SlotSharing {
  private static final int SMALLEST = 32;
  private static final int MOST_CANDIDATES = 16;

  private SlotSharing() {}

  private record Group(Slot leader, List<Scope> scopes) {}

  /** A debugger finds no slot for a variable that was merged into another, and says so. */
  public static void run(Context context) {
    List<Slot> slots = context.function().slots();
    if (slots.size() < 2 || Costs.returnsTwice(context.function())) {
      return;
    }
    List<Slot> large =
        slots.stream()
            .filter(slot -> slot.size() >= SMALLEST)
            .sorted(Comparator.comparingLong(Slot::size).reversed())
            .toList();
    List<Group> groups = new ArrayList<>();
    for (Slot slot : large) {
      Group group =
          groups.stream()
              .skip(Math.max(0, groups.size() - MOST_CANDIDATES))
              .filter(candidate -> isApart(slot.scope(), candidate.scopes))
              .findFirst()
              .orElse(null);
      if (group == null) {
        group = new Group(slot, new ArrayList<>());
        groups.add(group);
      }
      group.scopes.add(slot.scope());
      if (group.leader != slot) {
        group.leader.absorb(slot);
      }
    }
    slots.removeIf(slot -> slot.current() != slot);
  }

  private static boolean isApart(Scope scope, List<Scope> others) {
    for (Scope other : others) {
      Scope common = scope.commonAncestor(other);
      if (common == scope || common == other) {
        return false;
      }
    }
    return others.size() < MOST_CANDIDATES * MOST_CANDIDATES;
  }
}
