package stagcc.source;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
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

  WarningHistory(WarningOptions commandLine) {
    changes.add(new Change(0, commandLine));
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
    return options.acceptPragma(kind, option);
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
