package stagcc.front.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * GNU C's {@code R"delimiter(text)delimiter"}. No automaton can match its two delimiters, so it is
 * found here, and from then on spelled as the ordinary literal that means the same.
 */
final class RawStrings {
  private static final Pattern OPENING = Pattern.compile("(?:u8|[uUL])?R\"([^\\s()\\\\]{0,16})\\(");
  private static final int LONGEST_OPENING = 21;

  private RawStrings() {}

  /** Where the raw string that starts here ends, or -1 if none does. */
  static int end(byte[] bytes, int start) {
    Matcher opening =
        OPENING.matcher(
            new String(bytes, start, Math.min(LONGEST_OPENING, bytes.length - start), ISO_8859_1));
    if (!opening.lookingAt()) {
      return -1;
    }
    byte[] closing = (")" + opening.group(1) + "\"").getBytes(ISO_8859_1);
    for (int at = start + opening.end(); at + closing.length <= bytes.length; at++) {
      if (Arrays.equals(bytes, at, at + closing.length, closing, 0, closing.length)) {
        return at + closing.length;
      }
    }
    return -1;
  }

  static byte[] asOrdinary(byte[] bytes, int start, int end) {
    String raw = new String(bytes, start, end - start, ISO_8859_1);
    String text =
        raw.substring(
            raw.indexOf('(') + 1, raw.length() - (raw.indexOf('(') - raw.indexOf('"')) - 1);
    String escaped = text.replaceAll("[\\\\\"]", "\\\\$0").replaceAll("\r\n?|\n", "\\\\n");
    return (raw.substring(0, raw.indexOf('R')) + '"' + escaped + '"').getBytes(ISO_8859_1);
  }
}
