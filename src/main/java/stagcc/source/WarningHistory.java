package stagcc.source;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;

/**
 * Remembers which warning options were in force at each token, as {@code #pragma GCC diagnostic}
 * changes them. Only the order in which tokens were read can tell, since a macro's arguments lie
 * between pragmas in its body; so that order is logged, and searched when a warning is at stake.
 */
public final class WarningHistory {
  private record Change(int firstToken, WarningOptions options) {}

  private final List<Change> changes = new ArrayList<>();
  private final Deque<WarningOptions> pushed = new ArrayDeque<>();
  private int[] locations = new int[0];
  private int count;
  private final EnumSet<Warning> everEnabled = EnumSet.noneOf(Warning.class);

  WarningHistory(WarningOptions commandLine) {
    changes.add(new Change(0, commandLine));
    noteEnabled(commandLine);
  }

  public void tokenRead(int location) {
    if (count == locations.length) {
      locations = Arrays.copyOf(locations, Math.max(1 << 12, 2 * count));
    }
    locations[count++] = location;
  }

  public void push() {
    pushed.push(changes.getLast().options);
  }

  public void pop() {
    changes.add(new Change(count, pushed.isEmpty() ? changes.getFirst().options : pushed.pop()));
  }

  /** See {@link WarningOptions#acceptPragma}. */
  public boolean change(String kind, String option) {
    WarningOptions options = changes.getLast().options.copy();
    changes.add(new Change(count, options));
    boolean known = options.acceptPragma(kind, option);
    noteEnabled(options);
    return known;
  }

  /** Whether a warning could have been shown so far, if its group says when it is on by default. */
  boolean wasEverEnabled(Warning warning) {
    return everEnabled.contains(warning);
  }

  private void noteEnabled(WarningOptions options) {
    for (Warning warning : Warning.values()) {
      if (!options.isSilent()
          && options.isEnabled(warning, warning.group() == Warning.Group.DEFAULT)) {
        everEnabled.add(warning);
      }
    }
  }

  /** Whether a warning has been on at any point so far. */
  boolean wasEverEnabled(Warning warning, boolean byDefault) {
    for (Change change : changes) {
      if (change.options.isEnabled(warning, byDefault)) {
        return true;
      }
    }
    return false;
  }

  /** The options at a token; at any other location, the latest. */
  WarningOptions at(int location) {
    int change = changes.size() - 1;
    int token = change == 0 ? -1 : count - 1;
    while (token >= 0 && locations[token] != location) {
      token--;
    }
    while (token >= 0 && changes.get(change).firstToken > token) {
      change--;
    }
    return changes.get(change).options;
  }
}
