package stagcc.front.parse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import stagcc.front.preprocess.Name;

/** The identifiers that the parser has looked at. */
final class Mentions {
  private final BitSet seen = new BitSet();
  private final List<Name> fresh = new ArrayList<>();

  void add(Name name) {
    if (!seen.get(name.id())) {
      seen.set(name.id());
      fresh.add(name);
    }
  }

  boolean includes(Name name) {
    return seen.get(name.id());
  }

  /** Those first seen since this was last asked. */
  List<Name> takeNew() {
    List<Name> taken = List.copyOf(fresh);
    fresh.clear();
    return taken;
  }
}
