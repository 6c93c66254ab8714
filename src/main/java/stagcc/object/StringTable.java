package stagcc.object;

import java.util.HashMap;
import java.util.Map;

/** A table of zero-terminated names, as both object formats have. Offset 0 is the empty name. */
public final class StringTable {
  private final ByteWriter bytes = new ByteWriter().u8(0);
  private final Map<String, Integer> offsets = new HashMap<>();

  /** Appends a name and returns its offset. */
  public int add(String name) {
    if (name.isEmpty()) {
      return 0;
    }
    int offset = bytes.size();
    bytes.string(name);
    return offset;
  }

  /** As {@link #add}, but a name that was interned before keeps its offset. */
  public int intern(String name) {
    return offsets.computeIfAbsent(name, this::add);
  }

  public ByteWriter bytes() {
    return bytes;
  }
}
