package stagcc.linker.common;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import stagcc.object.ByteWriter;
import stagcc.object.Field;
import stagcc.object.LittleEndian;

/**
 * Thunks for the arm64 branches that cannot reach their targets, 128 MiB away or more. Islands for
 * them are spread through the code; a branch uses the nearest. Adding thunks moves code, so a
 * linker lays out and asks again until none is added.
 *
 * @param <T> what a branch goes to
 */
public final class Islands<T> {
  /** A linker puts an island after each run of this much code. */
  public static final long SPACING = 32L << 20;

  /** The thunks in one place. */
  public static final class Island<T> {
    private final LongSupplier address;
    private final Map<T, Integer> thunks = new LinkedHashMap<>();

    private Island(LongSupplier address) {
      this.address = address;
    }

    public long size() {
      return (long) thunks.size() * ArmCode.THUNK_SIZE;
    }

    public ByteWriter write(ToLongFunction<T> addresses) {
      ByteWriter out = new ByteWriter();
      thunks
          .keySet()
          .forEach(
              target ->
                  ArmCode.thunk(
                      out, address.getAsLong() + out.size(), addresses.applyAsLong(target)));
      return out;
    }
  }

  private final List<Island<T>> islands = new ArrayList<>();

  /** Whether code that spans so many bytes could need thunks. */
  public static boolean areNeeded(long span) {
    return !Field.BRANCH_26.fits(LittleEndian.alignUp(span, ArmCode.INSTRUCTION));
  }

  public Island<T> add(LongSupplier address) {
    islands.add(new Island<>(address));
    return islands.getLast();
  }

  /** Makes sure that a branch at a place has a thunk, and says whether that is a new one. */
  public boolean request(long place, T target) {
    if (find(place, target).isPresent()) {
      return false;
    }
    Island<T> nearest =
        Collections.min(
            islands,
            Comparator.comparingLong(island -> Math.abs(island.address.getAsLong() - place)));
    return nearest.thunks.putIfAbsent(target, nearest.thunks.size()) == null;
  }

  /** The distance from a branch to a thunk within its reach. */
  public OptionalLong find(long place, T target) {
    for (Island<T> island : islands) {
      Integer number = island.thunks.get(target);
      long distance =
          number == null
              ? 1
              : island.address.getAsLong() + (long) number * ArmCode.THUNK_SIZE - place;
      if (number != null && Field.BRANCH_26.fits(distance)) {
        return OptionalLong.of(distance);
      }
    }
    return OptionalLong.empty();
  }
}
