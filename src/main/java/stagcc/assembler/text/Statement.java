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
  private static final boolean[] WORD_CHARACTERS = new boolean[Byte.MAX_VALUE + 1];

  static {
    for (char c = 0; c <= Byte.MAX_VALUE; c++) {
      WORD_CHARACTERS[c] = Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '$';
    }
  }

  /** Splits a text after its first word. */
  public static Statement of(String text, int location) {
    int end = wordEnd(text);
    return new Statement(text.substring(0, end), text.substring(end).trim(), location);
  }

  static boolean isWordCharacter(char c) {
    return c > Byte.MAX_VALUE || WORD_CHARACTERS[c];
  }

  /** Where the name, quoted or not, that starts a text ends. */
  static int wordEnd(String text) {
    return text.startsWith("\"") ? quoteEnd(text, 0) : plainWordEnd(text, 0, text.length());
  }

  /** Where the name or number that starts at {@code from} ends, at the latest at {@code to}. */
  static int plainWordEnd(String text, int from, int to) {
    int end = from;
    while (end < to && isWordCharacter(text.charAt(end))) {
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

  /** Whether the rest starts with this character. */
  boolean continuesWith(char c) {
    return !rest.isEmpty() && rest.charAt(0) == c;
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
