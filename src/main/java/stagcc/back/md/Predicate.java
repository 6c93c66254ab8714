package stagcc.back.md;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import stagcc.ir.rtl.Const;

/**
 * What an operand may be.
 *
 * @param kinds a mask of {@link #REGISTER} and its kin
 * @param ranges of the constants that it accepts
 * @param tests names of {@link Facts} about other constants that it accepts
 */
public record Predicate(int kinds, List<Range> ranges, List<String> tests) {
  /** Anything at all, since anything can be computed into a register. */
  public static final int REGISTER = 1;

  public static final int MEMORY = 1 << 1;

  /** A floating-point or vector constant, which is then read from memory. */
  public static final int POOL = 1 << 2;

  /** A sum that one addressing mode can compute. */
  public static final int ADDRESS = 1 << 3;

  public static final int SYMBOL = 1 << 4;
  public static final int CONSTANT = 1 << 5;

  static final Map<String, Predicate> BUILT_IN =
      Map.of(
          "register",
          of(REGISTER),
          "memory",
          of(MEMORY | POOL),
          "pool",
          of(POOL),
          "address",
          of(ADDRESS),
          "symbol",
          of(SYMBOL),
          "constant",
          of(CONSTANT));

  /** Both ends are included. A float or a vector is in it if its bits are. */
  public record Range(long low, long high) {}

  static Predicate of(int kinds) {
    return new Predicate(kinds, List.of(), List.of());
  }

  static Predicate range(long low, long high) {
    return new Predicate(0, List.of(new Range(low, high)), List.of());
  }

  Predicate or(Predicate other) {
    List<Range> allRanges = new ArrayList<>(ranges);
    allRanges.addAll(other.ranges);
    List<String> allTests = new ArrayList<>(tests);
    allTests.addAll(other.tests);
    return new Predicate(kinds | other.kinds, List.copyOf(allRanges), List.copyOf(allTests));
  }

  public boolean allows(int kind) {
    return (kinds & kind) != 0;
  }

  /** Whether it takes this constant as it is. */
  public boolean accepts(Const constant, Facts facts) {
    for (int i = 0; constant.high == 0 && i < ranges.size(); i++) {
      if (constant.value >= ranges.get(i).low && constant.value <= ranges.get(i).high) {
        return true;
      }
    }
    for (int i = 0; i < tests.size(); i++) {
      if (facts.passes(tests.get(i), constant)) {
        return true;
      }
    }
    return allows(CONSTANT);
  }

  /** Whether the two are alike; cheaper at start-up than a record's own {@code equals}. */
  boolean isLike(Predicate other) {
    boolean alike =
        kinds == other.kinds && ranges.size() == other.ranges.size() && tests.equals(other.tests);
    for (int i = 0; alike && i < ranges.size(); i++) {
      alike =
          ranges.get(i).low == other.ranges.get(i).low
              && ranges.get(i).high == other.ranges.get(i).high;
    }
    return alike;
  }
}
