package stagcc.linker.common;

/** A pattern of symbol names, with a shell's {@code *}, {@code ?} and {@code [a-z]}. */
public record Glob(String text) {
  public boolean isExact() {
    return text.indexOf('*') < 0 && text.indexOf('?') < 0 && text.indexOf('[') < 0;
  }

  public boolean matches(String name) {
    int at = 0;
    int star = -1;
    int resume = 0;
    for (int i = 0; i < name.length(); ) {
      if (at < text.length() && text.charAt(at) == '*') {
        star = ++at;
        resume = i;
        continue;
      }
      int next = at < text.length() ? step(at, name.charAt(i)) : -1;
      if (next < 0 && star < 0) {
        return false;
      }
      at = next >= 0 ? next : star;
      i = next >= 0 ? i + 1 : ++resume;
    }
    while (at < text.length() && text.charAt(at) == '*') {
      at++;
    }
    return at == text.length();
  }

  /** The index after the element at {@code at} if it matches a character; else -1. */
  private int step(int at, char c) {
    int close = text.charAt(at) == '[' ? text.indexOf(']', at + 2) : -1;
    if (close < 0) {
      return text.charAt(at) == '?' || text.charAt(at) == c ? at + 1 : -1;
    }
    boolean negated = text.charAt(at + 1) == '!' || text.charAt(at + 1) == '^';
    boolean found = false;
    for (int i = at + (negated ? 2 : 1); i < close; i++) {
      char low = text.charAt(i);
      i += i + 2 < close && text.charAt(i + 1) == '-' ? 2 : 0;
      found |= c >= low && c <= text.charAt(i);
    }
    return found != negated ? close + 1 : -1;
  }
}
