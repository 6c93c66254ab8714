package stagcc.assembler.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A directive, an instruction or a use of a macro, without its labels and comments. The text has
 * one character for each byte of the source.
 *
 * @param word the first word, as written
 * @param rest what follows it, trimmed
 */
public record Statement(String word, String rest, int location) {
  /** Splits a text after its first word. */
  public static Statement of(String text, int location) {
    int end = wordEnd(text);
    return new Statement(text.substring(0, end), text.substring(end).trim(), location);
  }

  static boolean isWordCharacter(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '.'
        || c == '$'
        || c > Byte.MAX_VALUE;
  }

  /** Where the name, quoted or not, that starts a text ends. */
  static int wordEnd(String text) {
    if (text.startsWith("\"")) {
      return quoteEnd(text, 0);
    }
    int end = 0;
    while (end < text.length() && isWordCharacter(text.charAt(end))) {
      end++;
    }
    return end;
  }

  /** The index after the string that opens at {@code start}. */
  static int quoteEnd(String text, int start) {
    int end = start + 1;
    while (end < text.length() && text.charAt(end) != '"') {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    return Math.min(end + 1, text.length());
  }

  public String name() {
    return word.toLowerCase(Locale.ROOT);
  }

  /** The operands as plain text, split at the commas outside strings. */
  public List<String> fields() {
    List<String> fields = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= rest.length(); ) {
      if (i == rest.length() || rest.charAt(i) == ',') {
        fields.add(rest.substring(start, i).trim());
        start = ++i;
      } else {
        i = rest.charAt(i) == '"' ? quoteEnd(rest, i) : i + 1;
      }
    }
    return fields;
  }
}
