package stagcc.back.regalloc;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Reg;

/**
 * Merges the two sides of a copy into one web wherever they are never alive together, the hottest
 * copies first. It is greedy on purpose: splitting can undo a merge that turns out badly.
 */
final class Coalescer {
  private final @Nullable Web[] webs;
  private final int[] leaders;

  private Coalescer(@Nullable Web[] webs) {
    this.webs = webs;
    leaders = new int[webs.length];
    Arrays.setAll(leaders, number -> number);
  }

  /** Makes the entries of merged registers the same web. */
  static void coalesce(Positions positions, @Nullable Web[] webs) {
    Coalescer coalescer = new Coalescer(webs);
    long[] copies = new long[positions.insns.length];
    int count = 0;
    for (int i = 0; i < copies.length; i++) {
      Insn insn = positions.insns[i];
      if (insn.isCopy()
          && !insn.separates
          && insn.operands[0] instanceof Reg to
          && to.isPseudo()
          && insn.operands[1] instanceof Reg from
          && from.isPseudo()) {
        if (requireNonNull(webs[to.number]).isRewritten
            || requireNonNull(webs[from.number]).isRewritten) {
          // Positive floats sort as their bits do.
          copies[count++] =
              (long) -Float.floatToRawIntBits(positions.frequencyAt(2 * i)) << Integer.SIZE | i;
        } else {
          // Neither ever changes, so they are equal wherever both are alive.
          coalescer.merge(insn, true);
        }
      }
    }
    Arrays.sort(copies, 0, count);
    for (int i = 0; i < count; i++) {
      coalescer.merge(positions.insns[(int) copies[i]], false);
    }
    for (int number = Reg.FIRST_PSEUDO; number < webs.length; number++) {
      webs[number] = webs[coalescer.leader(number)];
    }
  }

  private void merge(Insn copy, boolean mayOverlap) {
    int one = leader(((Reg) copy.operands[0]).number);
    int other = leader(((Reg) copy.operands[1]).number);
    Web a = requireNonNull(webs[one]);
    Web b = requireNonNull(webs[other]);
    if (a == b || (!mayOverlap && a.ranges.overlaps(b.ranges))) {
      return;
    }
    if (a.ranges.count() >= b.ranges.count()) {
      absorb(a, b);
      leaders[other] = one;
    } else {
      absorb(b, a);
      leaders[one] = other;
    }
  }

  private static void absorb(Web larger, Web smaller) {
    larger.ranges.addAll(smaller.ranges);
    if (smaller.mode.size() > larger.mode.size()) {
      larger.mode = smaller.mode;
    }
  }

  private int leader(int number) {
    while (leaders[number] != number) {
      leaders[number] = leaders[leaders[number]];
      number = leaders[number];
    }
    return number;
  }
}
