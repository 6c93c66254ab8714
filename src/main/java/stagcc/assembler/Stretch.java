package stagcc.assembler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import stagcc.assembler.unit.Branch;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Listing;

/**
 * A function's code between two directives, when all its branches go to labels within it. Their
 * lengths then depend on nothing else, so they are chosen on the function's own thread, and the
 * unit's layout never hears of them or of their labels.
 */
final class Stretch {
  /**
   * The event that defines a stretch's labels.
   *
   * @param offsets by the label's number, from the start of the stretch; negative for one elsewhere
   */
  record Labels(int scope, int[] offsets) {}

  private final Events events;
  private final int scope;
  private final int from;
  private int to;

  /** By a label's number, the index of the event that defines it, or -1. */
  private final int[] definitions;

  /** The indices of the branches. */
  private final List<Integer> branches = new ArrayList<>();

  /** By an event's index, its length so far; only a branch has one. */
  private final int[] sizes;

  /** By an event's index, the length of the branches before it. */
  private final int[] shifts;

  private Stretch(Events events, int from, Listing listing) {
    this.events = events;
    this.from = from;
    scope = listing.scope();
    definitions = new int[listing.labelCount()];
    Arrays.fill(definitions, -1);
    sizes = new int[events.count()];
    shifts = new int[events.count()];
  }

  /** Writes the branches of the stretch that starts at an event, if it can be done. */
  static Events settle(Events events, int from, Listing listing) {
    Stretch stretch = new Stretch(events, from, listing);
    return stretch.survey() && stretch.grow() ? stretch.rewrite() : events;
  }

  private boolean survey() {
    for (to = from; to < events.count(); to++) {
      Object event = events.get(to);
      if (event instanceof Branch branch) {
        branches.add(to);
        sizes[to] = branch.near().size();
      } else if (event instanceof Item.Define(Label label) && isOwn(label)) {
        if (definitions[label.number()] >= 0) {
          return false; // The unit reports it.
        }
        definitions[label.number()] = to;
      } else if (!(event instanceof Fragment.PendingFixup
          || event instanceof Item.Frame
          || event instanceof Item.Line)) {
        break;
      }
    }
    for (int index : branches) {
      if (!(branch(index).target() instanceof Expression.Reference reference
          && reference.addend() == 0
          && reference.symbol() instanceof Label label
          && isOwn(label)
          && definitions[label.number()] >= 0)) {
        return false;
      }
    }
    return to > from;
  }

  private boolean isOwn(Label label) {
    return label.scope() == scope && label.number() < definitions.length;
  }

  /** Lengthens branches until all reach, as the unit's layout would; false if one cannot. */
  private boolean grow() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = from + 1; i < to; i++) {
        shifts[i] = shifts[i - 1] + sizes[i - 1];
      }
      for (int index : branches) {
        Branch branch = branch(index);
        Branch.Form form = branch.ofSize(sizes[index]);
        if (!form.reaches(distance(index))) {
          if (form.size() == branch.far().size()) {
            return false;
          }
          sizes[index] = branch.far().size();
          changed = true;
        }
      }
    }
    return true;
  }

  private Events rewrite() {
    int growth = shifts[to - 1] + sizes[to - 1];
    Events settled = new Events(events.bytes().size() + growth, events.count() - branches.size());
    int[] labels = new int[definitions.length];
    Arrays.setAll(labels, n -> definitions[n] < 0 ? -1 : address(definitions[n]) - address(from));
    for (int i = 0; i < events.count(); i++) {
      events.copyBytesBefore(i, settled.bytes());
      Object event = events.get(i);
      if (i == from) {
        settled.add(new Labels(scope, labels));
      }
      if (i < from || i >= to || !(event instanceof Branch || event instanceof Item.Define)) {
        settled.add(event);
      } else if (event instanceof Branch branch) {
        branch.ofSize(sizes[i]).write(settled.bytes(), distance(i));
      }
    }
    events.copyBytesBefore(events.count(), settled.bytes());
    return settled;
  }

  private Branch branch(int index) {
    return (Branch) events.get(index);
  }

  private int address(int index) {
    return events.offset(index) + shifts[index];
  }

  private int distance(int index) {
    Label target = (Label) ((Expression.Reference) branch(index).target()).symbol();
    return address(definitions[target.number()]) - address(index);
  }
}
