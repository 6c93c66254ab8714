package stagcc.back.regalloc;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which part of a split web has it in a register at a position. */
final class Whereabouts {
  private final int[] starts;
  private final int[] ends;
  private final Interval[] parts;

  Whereabouts(List<Interval> all) {
    int count = 0;
    for (Interval part : all) {
      count += holds(part) ? part.ranges.count() : 0;
    }
    starts = new int[count];
    ends = new int[count];
    parts = new Interval[count];
    int next = 0;
    for (Interval part : all) {
      for (int i = 0; holds(part) && i < part.ranges.count(); i++) {
        starts[next++] = part.ranges.start(i);
      }
    }
    Arrays.sort(starts);
    for (Interval part : all) {
      for (int i = 0; holds(part) && i < part.ranges.count(); i++) {
        int range = Arrays.binarySearch(starts, part.ranges.start(i));
        ends[range] = part.ranges.end(i);
        parts[range] = part;
      }
    }
  }

  private static boolean holds(Interval part) {
    return part.register != Interval.NO_REGISTER && !part.isReload;
  }

  int count() {
    return starts.length;
  }

  int start(int range) {
    return starts[range];
  }

  int end(int range) {
    return ends[range];
  }

  Interval part(int range) {
    return parts[range];
  }

  /** Null if the value is in memory there. */
  @Nullable Interval at(int position) {
    int found = Arrays.binarySearch(starts, position);
    int range = found >= 0 ? found : -found - 2;
    return range >= 0 && position < ends[range] ? parts[range] : null;
  }
}
