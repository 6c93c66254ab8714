package stagcc.front.preprocess;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The identifiers of one translation unit, in an open-addressed table. */
public final class Names {
  private static final int SPREAD = 0x9E3779B9;

  private int[] hashes = new int[1 << 13];
  private @Nullable Name[] slots = new Name[hashes.length];
  private int count;

  public Name intern(String text) {
    return intern(text, text.hashCode());
  }

  /** With its hash at hand, a new name costs no look at the text, which is seldom in the cache. */
  synchronized Name intern(String text, int hash) {
    int slot = home(hash);
    for (Name name = slots[slot]; name != null; name = slots[slot]) {
      if (hashes[slot] == hash && name.text().equals(text)) {
        return name;
      }
      slot = (slot + 1) & (slots.length - 1);
    }
    Name name = new Name(text, count++);
    slots[slot] = name;
    hashes[slot] = hash;
    if (count > slots.length / 2) {
      grow();
    }
    return name;
  }

  /** Every name so far, in no particular order. */
  public synchronized List<Name> all() {
    return Arrays.stream(slots).filter(Objects::nonNull).toList();
  }

  private int home(int hash) {
    return (hash * SPREAD) >>> (Integer.numberOfLeadingZeros(slots.length) + 1);
  }

  private void grow() {
    int[] oldHashes = hashes;
    @Nullable Name[] oldSlots = slots;
    hashes = new int[4 * oldHashes.length];
    slots = new Name[hashes.length];
    for (int old = 0; old < oldSlots.length; old++) {
      if (oldSlots[old] != null) {
        int slot = home(oldHashes[old]);
        while (slots[slot] != null) {
          slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = oldSlots[old];
        hashes[slot] = oldHashes[old];
      }
    }
  }
}
