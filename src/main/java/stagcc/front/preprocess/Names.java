package stagcc.front.preprocess;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The identifiers of one translation unit. */
public final class Names {
  private final Map<String, Name> byText = HashMap.newHashMap(4096);

  public synchronized Name intern(String text) {
    Name name = byText.get(text);
    if (name == null) {
      name = new Name(text, byText.size());
      byText.put(text, name);
    }
    return name;
  }

  /** Every name so far, in no particular order. */
  public synchronized List<Name> all() {
    return List.copyOf(byText.values());
  }
}
