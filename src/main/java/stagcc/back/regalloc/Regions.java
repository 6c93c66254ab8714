package stagcc.back.regalloc;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.IntList;
import stagcc.ir.rtl.Loop;

/**
 * Finds the part of an interval that is worth keeping in a register which is not free throughout.
 *
 * <p>The interval is cut into atoms: each instruction that mentions it, and each stretch between
 * those and the ends of blocks. Atoms that follow one another at run time are linked. An atom gains
 * by being in the register what its mention would cost in memory; a link with only one end in the
 * register costs a load or a store each time it runs. The best choice is a minimum cut. We come
 * close in near-linear time by contracting links from the hottest down, so that a hot loop is
 * decided as a whole and the cuts fall on cold edges.
 */
final class Regions {
  /** A way into a register and a way out cost one load and, if the value changes, one store. */
  private static final float LINK_COST = 0.5f;

  private static final float REWRITTEN_LINK_COST = 0.9f;
  private static final float CONSTANT_LINK_COST = 0.25f;
  private static final int NO_MENTION = -1;

  private final Interval interval;
  private final Positions positions;
  private final Occupancy occupancy;
  private final boolean[] hasCall;
  private final int[] starts;
  private final int[] ends;
  private final int[] mentions;

  /** What each atom gains by being in a register, less the cost of its links to other intervals. */
  private final float[] gains;

  private final IntList linkSources = new IntList();
  private final IntList linkTargets = new IntList();
  private final IntList linkCostBits = new IntList();
  private final long[] hottestFirst;
  private final float unitCost;

  private final int[] leaders;
  private final float[] biases;
  private final boolean[] blocked;
  private boolean[] trial;
  private boolean[] best;
  private final boolean[] taken;

  Regions(Interval interval, Positions positions, Occupancy occupancy) {
    this.interval = interval;
    this.occupancy = occupancy;
    this.positions = positions;
    Web web = interval.web;
    unitCost =
        web.constant != null
            ? CONSTANT_LINK_COST
            : web.isRewritten ? REWRITTEN_LINK_COST : LINK_COST;
    IntList startList = new IntList();
    IntList endList = new IntList();
    IntList mentionList = new IntList();
    cutIntoAtoms(startList, endList, mentionList);
    starts = startList.toArray();
    ends = endList.toArray();
    mentions = mentionList.toArray();
    gains = new float[starts.length];
    leaders = new int[starts.length];
    biases = new float[starts.length];
    blocked = new boolean[starts.length];
    trial = new boolean[starts.length];
    best = new boolean[starts.length];
    taken = new boolean[starts.length];
    hasCall = new boolean[starts.length];
    for (int atom = 0; atom < starts.length; atom++) {
      hasCall[atom] = occupancy.hasCall(starts[atom], ends[atom]);
      link(atom);
    }
    hottestFirst = new long[linkSources.size()];
    Arrays.setAll(hottestFirst, link -> (long) -linkCostBits.get(link) << Integer.SIZE | link);
    Arrays.sort(hottestFirst);
  }

  int atomCount() {
    return starts.length;
  }

  /**
   * Chooses a region for a register, and returns what it would gain; or 0 as soon as that is sure
   * to be less than {@code least}. See {@link #keep}.
   */
  float evaluate(int register, boolean lostInCalls, float least) {
    for (int atom = 0; atom < starts.length; atom++) {
      blocked[atom] =
          taken[atom]
              || (lostInCalls && hasCall[atom])
              || !occupancy.isFree(register, starts[atom], ends[atom]);
      leaders[atom] = atom;
      biases[atom] = gains[atom];
    }
    if (!mayGain(least)) {
      return 0;
    }
    for (int link = 0; link < linkSources.size(); link++) {
      int source = linkSources.get(link);
      int target = linkTargets.get(link);
      if (blocked[source] != blocked[target]) {
        biases[blocked[source] ? target : source] -= cost(link);
      }
    }
    if (!mayGain(least)) {
      return 0;
    }
    for (long key : hottestFirst) {
      contract((int) key);
    }
    float gain = 0;
    for (int atom = 0; atom < starts.length; atom++) {
      trial[atom] = !blocked[atom] && biases[leader(atom)] > 0;
      gain += trial[atom] ? gains[atom] : 0;
    }
    for (int link = 0; link < linkSources.size(); link++) {
      gain -= trial[linkSources.get(link)] != trial[linkTargets.get(link)] ? cost(link) : 0;
    }
    return gain;
  }

  /** No region gains more than all the atoms that lean towards the register. */
  private boolean mayGain(float least) {
    float most = 0;
    for (int atom = 0; atom < starts.length; atom++) {
      if (!blocked[atom] && biases[atom] > 0) {
        most += biases[atom];
      }
    }
    return most > 0 && most >= least;
  }

  /** Remembers the region last evaluated as the best. */
  void keep() {
    boolean[] previous = best;
    best = trial;
    trial = previous;
  }

  /** Takes the best region out, as an interval. */
  Interval takeBest() {
    IntList atoms = new IntList();
    for (int atom = 0; atom < starts.length; atom++) {
      if (best[atom]) {
        atoms.add(atom);
      }
    }
    return take(atoms);
  }

  /**
   * Takes out a compact interval for each loop in which what is left has mentions, and for each
   * other block in which it has several. These are dense enough to win a register from others.
   */
  List<Interval> takeCompact() {
    Map<Object, IntList> groups = new LinkedHashMap<>();
    for (int atom = 0; atom < starts.length; atom++) {
      if (!taken[atom]) {
        BasicBlock block = positions.blockAt(starts[atom]);
        groups
            .computeIfAbsent(block.loop == null ? block : block.loop, _ -> new IntList())
            .add(atom);
      }
    }
    List<Interval> parts = new ArrayList<>();
    groups.forEach(
        (place, atoms) -> {
          IntList mentioned = new IntList();
          for (int i = 0; i < atoms.size(); i++) {
            if (mentions[atoms.get(i)] != NO_MENTION) {
              mentioned.add(i);
            }
          }
          if (place instanceof Loop && !mentioned.isEmpty()) {
            if (isWorthRegister(atoms)) {
              parts.add(take(atoms));
            }
          } else if (mentioned.size() > 1) {
            IntList between = new IntList();
            for (int i = mentioned.get(0); i <= mentioned.get(mentioned.size() - 1); i++) {
              between.add(atoms.get(i));
            }
            if (isWorthRegister(between)) {
              parts.add(take(between));
            }
          }
        });
    parts.forEach(part -> part.isCompact = true);
    return parts;
  }

  /** The mentions that no interval has taken. */
  int[] remainingMentions() {
    IntList remaining = new IntList();
    for (int atom = 0; atom < starts.length; atom++) {
      if (!taken[atom] && mentions[atom] != NO_MENTION) {
        remaining.add(mentions[atom]);
      }
    }
    return remaining.toArray();
  }

  /** Whether some ascending atoms gain more than the loads that lead into them cost. */
  private boolean isWorthRegister(IntList atoms) {
    int[] members = atoms.toArray();
    float gain = 0;
    for (int atom : members) {
      gain += gains[atom];
      for (int link = firstLinkTo(atom);
          link < linkTargets.size() && linkTargets.get(link) == atom;
          link++) {
        gain -= Arrays.binarySearch(members, linkSources.get(link)) < 0 ? 2 * cost(link) : 0;
      }
    }
    return gain > 0;
  }

  private int firstLinkTo(int atom) {
    int low = 0;
    int high = linkTargets.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (linkTargets.get(middle) < atom) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private Interval take(IntList atoms) {
    Ranges ranges = new Ranges();
    IntList within = new IntList();
    for (int i = 0; i < atoms.size(); i++) {
      int atom = atoms.get(i);
      taken[atom] = true;
      ranges.append(starts[atom], ends[atom]);
      if (mentions[atom] != NO_MENTION) {
        within.add(mentions[atom]);
      }
    }
    Interval part =
        new Interval(interval.web, ranges, within.toArray(), interval.generation + 1, positions);
    part.isCompact = interval.isCompact;
    return part;
  }

  private void contract(int link) {
    if (blocked[linkSources.get(link)] || blocked[linkTargets.get(link)]) {
      return;
    }
    int one = leader(linkSources.get(link));
    int other = leader(linkTargets.get(link));
    if (one == other) {
      return;
    }
    int higher = biases[one] > biases[other] ? one : other;
    int lower = higher == one ? other : one;
    float cost = cost(link);
    if (biases[higher] > cost && biases[lower] < -cost) {
      // Each side has more reason to stay as it is than to follow the other.
      biases[higher] -= cost;
      biases[lower] += cost;
    } else {
      biases[higher] += biases[lower];
      leaders[lower] = higher;
    }
  }

  private int leader(int atom) {
    while (leaders[atom] != atom) {
      leaders[atom] = leaders[leaders[atom]];
      atom = leaders[atom];
    }
    return atom;
  }

  private float cost(int link) {
    return Float.intBitsToFloat(linkCostBits.get(link));
  }

  private void cutIntoAtoms(IntList startList, IntList endList, IntList mentionList) {
    Ranges ranges = interval.ranges;
    int next = 0;
    for (int range = 0; range < ranges.count(); range++) {
      for (int start = ranges.start(range); start < ranges.end(range); ) {
        int end = Math.min(ranges.end(range), positions.end(positions.blockAt(start)));
        int mentioned =
            next < interval.mentions.length ? Mention.position(interval.mentions[next]) : end;
        boolean isMention = mentioned <= start;
        end = Math.min(end, isMention ? mentioned + 2 : mentioned);
        startList.add(start);
        endList.add(end);
        mentionList.add(isMention ? interval.mentions[next++] : NO_MENTION);
        start = end;
      }
    }
  }

  /** Works out an atom's gain, and the links that lead to it. */
  private void link(int atom) {
    Ranges alive = interval.web.ranges;
    int start = starts[atom];
    int end = ends[atom];
    BasicBlock block = positions.blockAt(start);
    if (mentions[atom] != NO_MENTION) {
      gains[atom] += Interval.cost(interval.web, mentions[atom]) * block.frequency;
    }
    if (start == positions.start(block)) {
      for (BasicBlock predecessor : block.predecessors) {
        linkFrom(positions.end(predecessor), atom, predecessor.frequencyTo(block));
      }
    } else if (start % 2 == 0) {
      linkFrom(start, atom, block.frequency);
    }
    if (interval.generation == 0 || end % 2 != 0) {
      return;
    }
    if (end == positions.end(block)) {
      for (int i = 0; i < block.successors.size(); i++) {
        int next = positions.start(block.successors.get(i));
        if (alive.contains(next) && !interval.ranges.contains(next)) {
          gains[atom] -= unitCost * block.frequency * block.probability(i);
        }
      }
    } else if (alive.contains(end) && !interval.ranges.contains(end)) {
      gains[atom] -= unitCost * block.frequency;
    }
  }

  private void linkFrom(int end, int atom, float frequency) {
    int source = Arrays.binarySearch(ends, end);
    if (source >= 0) {
      linkSources.add(source);
      linkTargets.add(atom);
      linkCostBits.add(Float.floatToRawIntBits(unitCost * frequency));
    } else if (interval.web.ranges.contains(end - 1)) {
      gains[atom] -= unitCost * frequency;
    }
  }
}
