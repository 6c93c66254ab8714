package stagcc.back.regalloc;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.Reg;
import stagcc.target.Mode;

/** Which registers are taken at which positions, as a bit for each pair, and by whom. */
final class Occupancy {
  private static final int WORD_SHIFT = 6;

  private static final int SHARED = -1;

  /** Evicting more than this many for one is never worth looking into. */
  private static final int MOST_RIVALS = 100;

  private final int words;
  private final long[][] busy = new long[Reg.FIRST_PSEUDO][];

  /** The part of {@link #busy} that instructions claim by name. */
  private final long[][] fixed = new long[Reg.FIRST_PSEUDO][];

  private long[] calls;
  private final long[] nowhere;
  private final RegisterFile file;

  /** Everything that was ever assigned; an entry is stale if its register has changed. */
  private final List<Interval> assigned = new ArrayList<>();

  /**
   * By register, indices in {@link #assigned}: one for each position, and after those one for each
   * word of positions, which overrules them unless it is {@link #SHARED}. Built when first asked
   * for.
   */
  private final int[] @Nullable [] owners = new int[Reg.FIRST_PSEUDO][];

  Occupancy(Positions positions, RegisterFile file) {
    this.file = file;
    words = (positions.limit() >>> WORD_SHIFT) + 1;
    nowhere = new long[words];
    calls = nowhere;
    Arrays.fill(busy, nowhere);
    Arrays.fill(fixed, nowhere);
  }

  void reserve(int register, int start, int end) {
    set(writable(busy, register), start, end);
    set(writable(fixed, register), start, end);
  }

  /** Notes that the caller-saved registers are overwritten at a position. */
  void reserveCall(int position) {
    calls = calls == nowhere ? new long[words] : calls;
    set(calls, position, position + 1);
  }

  /** The registers that cannot hold a value of this mode over all of the ranges, due to calls. */
  long lostIn(Ranges ranges, Mode mode) {
    return overlaps(calls, ranges) ? file.lostInCalls(mode) : 0;
  }

  boolean hasCall(int start, int end) {
    return any(calls, start, end);
  }

  /** Whether a register is free, calls aside. */
  boolean isFree(int register, Ranges ranges) {
    return !overlaps(busy[register], ranges);
  }

  boolean isFree(int register, int start, int end) {
    return !any(busy[register], start, end);
  }

  void assign(Interval interval, int register) {
    interval.register = register;
    interval.web.register = register;
    long[] bits = writable(busy, register);
    for (int i = 0; i < interval.ranges.count(); i++) {
      set(bits, interval.ranges.start(i), interval.ranges.end(i));
    }
    assigned.add(interval);
    int[] owner = owners[register];
    if (owner != null) {
      own(owner, assigned.size() - 1);
    }
  }

  void release(Interval interval) {
    long[] bits = busy[interval.register];
    for (int i = 0; i < interval.ranges.count(); i++) {
      int start = interval.ranges.start(i);
      int end = interval.ranges.end(i);
      for (int word = start >>> WORD_SHIFT; word <= (end - 1) >>> WORD_SHIFT; word++) {
        bits[word] &= ~mask(word, start, end);
      }
    }
    interval.register = Interval.NO_REGISTER;
  }

  /**
   * Lists those who hold a register within some ranges.
   *
   * @return false as soon as one of them is fixed, or weighs {@code limit} or more
   */
  boolean findRivals(int register, Ranges ranges, float limit, List<Interval> rivals) {
    rivals.clear();

    long[] bits = busy[register];
    for (int i = 0; i < ranges.count(); i++) {
      for (int at = next(bits, ranges.start(i), ranges.end(i)); at < ranges.end(i); ) {
        if (any(fixed[register], at, at + 1)) {
          return false;
        }
        int[] owner = owners(register);
        int whole = owner[(words << WORD_SHIFT) + (at >>> WORD_SHIFT)];
        Interval rival = assigned.get(whole == SHARED ? owner[at] : whole);
        if (rival.weight() >= limit || rivals.size() > MOST_RIVALS) {
          return false;
        }
        if (!rivals.contains(rival)) {
          rivals.add(rival);
        }
        at = next(bits, rival.ranges.endAround(at), ranges.end(i));
      }
    }
    return true;
  }

  private int[] owners(int register) {
    int[] owner = owners[register];
    if (owner == null) {
      owner = new int[(words << WORD_SHIFT) + words];
      owners[register] = owner;
      for (int i = 0; i < assigned.size(); i++) {
        if (assigned.get(i).register == register) {
          own(owner, i);
        }
      }
    }
    return owner;
  }

  private void own(int[] owner, int index) {
    Ranges ranges = assigned.get(index).ranges;
    for (int i = 0; i < ranges.count(); i++) {
      int start = ranges.start(i);
      int end = ranges.end(i);
      for (int word = start >>> WORD_SHIFT; word <= (end - 1) >>> WORD_SHIFT; word++) {
        boolean whole = mask(word, start, end) == -1;
        owner[(words << WORD_SHIFT) + word] = whole ? index : SHARED;
        if (!whole) {
          Arrays.fill(
              owner,
              Math.max(start, word << WORD_SHIFT),
              Math.min(end, (word + 1) << WORD_SHIFT),
              index);
        }
      }
    }
  }

  private long[] writable(long[][] table, int register) {
    if (table[register] == nowhere) {
      table[register] = new long[words];
    }
    return table[register];
  }

  private boolean overlaps(long[] bits, Ranges ranges) {
    for (int i = 0; i < ranges.count(); i++) {
      if (any(bits, ranges.start(i), ranges.end(i))) {
        return true;
      }
    }
    return false;
  }

  private boolean any(long[] bits, int start, int end) {
    return bits != nowhere && next(bits, start, end) < end;
  }

  /** The first set bit in a range, or else its end. */
  private static int next(long[] bits, int start, int end) {
    for (int word = start >>> WORD_SHIFT; word << WORD_SHIFT < end; word++) {
      long found = word == start >>> WORD_SHIFT ? bits[word] & -1L << start : bits[word];
      if (found != 0) {
        return Math.min(end, (word << WORD_SHIFT) + Long.numberOfTrailingZeros(found));
      }
    }
    return end;
  }

  private static void set(long[] bits, int start, int end) {
    for (int word = start >>> WORD_SHIFT; word <= (end - 1) >>> WORD_SHIFT; word++) {
      bits[word] |= mask(word, start, end);
    }
  }

  /** The bits of one word that lie in a range. Java takes shift counts modulo 64. */
  private static long mask(int word, int start, int end) {
    long low = word == start >>> WORD_SHIFT ? -1L << start : -1L;
    return word == (end - 1) >>> WORD_SHIFT ? low & -1L >>> -end : low;
  }
}
