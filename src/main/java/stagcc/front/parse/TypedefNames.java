package stagcc.front.parse;

import java.util.Arrays;
import java.util.BitSet;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.Names;

/**
 * The identifiers that name types just now. Each change is logged, so that a scope can be undone.
 */
final class TypedefNames {
  private final BitSet types = new BitSet();
  private int[] flipped = new int[64];
  private int flips;

  TypedefNames(Names names) {
    Keywords.BUILTIN_TYPES.forEach(word -> types.set(names.intern(word).id()));
  }

  boolean contains(Name name) {
    return types.get(name.id());
  }

  void declare(int name, boolean isType) {
    if (types.get(name) != isType) {
      types.flip(name);
      if (flips == flipped.length) {
        flipped = Arrays.copyOf(flipped, 2 * flips);
      }
      flipped[flips++] = name;
    }
  }

  /** A point to which {@link #undo} can return. */
  int mark() {
    return flips;
  }

  /** The names whose meaning has changed since a mark. */
  int[] changedSince(int mark) {
    return Arrays.copyOfRange(flipped, mark, flips);
  }

  void undo(int mark) {
    while (flips > mark) {
      types.flip(flipped[--flips]);
    }
  }

  void commit() {
    flips = 0;
  }

  void rollBack() {
    undo(0);
  }
}
