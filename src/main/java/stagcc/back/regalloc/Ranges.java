package stagcc.back.regalloc;

import java.util.Arrays;

/** A set of positions, as ascending ranges that include their start and exclude their end. */
final class Ranges {
  /** Up to this many ranges are added one by one. */
  private static final int MOST_INSERTED = 4;

  private int[] bounds = new int[2];
  private int length;

  int count() {
    return length / 2;
  }

  int start(int range) {
    return bounds[2 * range];
  }

  int end(int range) {
    return bounds[2 * range + 1];
  }

  int start() {
    return bounds[0];
  }

  int end() {
    return bounds[length - 1];
  }

  /** The number of positions. */
  int size() {
    int size = 0;
    for (int i = 0; i < length; i += 2) {
      size += bounds[i + 1] - bounds[i];
    }
    return size;
  }

  /** Adds a range that starts no earlier than any other. */
  void append(int start, int end) {
    if (length > 0 && start <= bounds[length - 1]) {
      bounds[length - 1] = Math.max(end, bounds[length - 1]);
      return;
    }
    if (length == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * length);
    }
    bounds[length++] = start;
    bounds[length++] = end;
  }

  boolean contains(int position) {
    int range = firstEndingAfter(position);
    return range < count() && start(range) <= position;
  }

  /** The start of the range that holds a position, or else the position itself. */
  int startAround(int position) {
    return contains(position) ? start(firstEndingAfter(position)) : position;
  }

  /** The end of the range that holds a position, or else the next position. */
  int endAround(int position) {
    return contains(position) ? end(firstEndingAfter(position)) : position + 1;
  }

  /** Takes time in proportion to the smaller of the two. */
  boolean overlaps(Ranges other) {
    if (other.length > length) {
      return other.overlaps(this);
    }
    for (int i = 0; i < other.count(); i++) {
      int range = firstEndingAfter(other.start(i));
      if (range < count() && start(range) < other.end(i)) {
        return true;
      }
    }
    return false;
  }

  void addAll(Ranges other) {
    for (int range = 0; other.count() <= MOST_INSERTED && range < other.count(); range++) {
      insert(other.start(range), other.end(range));
    }
    if (other.count() > MOST_INSERTED) {
      merge(other);
    }
  }

  private void insert(int start, int end) {
    int first = firstEndingAfter(start - 1);
    int beyond = first;
    for (; beyond < count() && start(beyond) <= end; beyond++) {
      start = Math.min(start, start(beyond));
      end = Math.max(end, end(beyond));
    }
    if (length == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * length);
    }
    System.arraycopy(bounds, 2 * beyond, bounds, 2 * first + 2, length - 2 * beyond);
    length += 2 * (first + 1 - beyond);
    bounds[2 * first] = start;
    bounds[2 * first + 1] = end;
  }

  private void merge(Ranges other) {
    // Only the ranges from the first that the other touches have to move.
    int kept = firstEndingAfter(other.start());
    int[] tail = Arrays.copyOfRange(bounds, 2 * kept, length);
    length = 2 * kept;
    int mine = 0;
    int theirs = 0;
    while (mine < tail.length || theirs < other.length) {
      if (theirs == other.length || (mine < tail.length && tail[mine] <= other.bounds[theirs])) {
        append(tail[mine], tail[mine + 1]);
        mine += 2;
      } else {
        append(other.bounds[theirs], other.bounds[theirs + 1]);
        theirs += 2;
      }
    }
  }

  private int firstEndingAfter(int position) {
    int low = 0;
    int high = count();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (end(middle) <= position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
