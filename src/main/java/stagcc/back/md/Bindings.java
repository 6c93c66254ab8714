package stagcc.back.md;

import java.util.LinkedHashMap;
import java.util.Map;

/** The member that each iterator of a pattern has reached, and so the values of attributes. */
final class Bindings {
  private final Map<String, Map<String, String>> attributes;
  private final Map<String, String> members;

  Bindings(Map<String, Map<String, String>> attributes, Map<String, String> members) {
    this.attributes = attributes;
    this.members = members;
  }

  Bindings with(String iterator, String member) {
    Map<String, String> more = new LinkedHashMap<>(members);
    more.put(iterator, member);
    return new Bindings(attributes, more);
  }

  /** What a name stands for: an iterator's member, or itself with its attributes replaced. */
  String resolve(String name) {
    String member = members.get(name);
    return member != null ? member : substitute(name);
  }

  /** Replaces each {@code <attribute>} and {@code <iterator:attribute>}. */
  String substitute(String text) {
    int open = text.indexOf('<');
    if (open < 0) {
      return text;
    }
    int close = text.indexOf('>', open);
    return text.substring(0, open)
        .concat(attribute(text.substring(open + 1, close)))
        .concat(substitute(text.substring(close + 1)));
  }

  private String attribute(String reference) {
    int colon = reference.indexOf(':');
    String name = reference.substring(colon + 1);
    for (Map.Entry<String, String> entry : members.entrySet()) {
      if (colon < 0 || entry.getKey().equals(reference.substring(0, colon))) {
        String member = entry.getValue();
        // Modes are written in upper case, and codes in lower.
        boolean itself = name.equals(Character.isUpperCase(member.charAt(0)) ? "mode" : "code");
        String value = itself ? member : attributes.getOrDefault(name, Map.of()).get(member);
        if (value != null) {
          return value;
        }
      }
    }
    throw new IllegalArgumentException("<" + reference + "> has no value for " + members.values());
  }
}
