package stagcc.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of source made safe for a terminal, and the caret and underlines that go below it. */
final class Excerpt {
  private static final int TAB_STOP = 8;
  private static final int MOST_BYTES = 200;
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\w*\"(?:\\\\.|[^\"\\\\])*+\"|\\w*'(?:\\\\.|[^'\\\\])*+'|\\.?\\d[\\w.]*|[\\w$\\x80-\\xff]+|\\+\\+|--|->|.",
          Pattern.DOTALL);

  /** One {@code char} for each byte. */
  private final String bytes;

  private final int caret;
  private final BitSet underlined = new BitSet();
  private final StringBuilder line = new StringBuilder();
  private final StringBuilder marks = new StringBuilder();

  Excerpt(SourceMap sources, int location, List<Range> ranges) {
    SourceFile file = sources.file(location);
    SourceText text = file.text();
    int offset = location - file.base();
    int number = text.line(offset);
    int start = text.lineStart(number);
    if (offset - start > MOST_BYTES) {
      start = offset - MOST_BYTES / 2;
    }
    int end = Math.min(text.lineEnd(number), Math.max(start + MOST_BYTES, offset + MOST_BYTES / 2));
    bytes = new String(text.bytes(), start, end - start, ISO_8859_1);
    caret = offset - start;
    for (Range range : ranges) {
      int origin = file.base() + start;
      underline(sources.inFile(range.first()) - origin, sources.inFile(range.last()) - origin);
    }
    layOut();
  }

  String line() {
    return line.toString();
  }

  String marks() {
    return marks.toString().stripTrailing();
  }

  /**
   * Underlines the tokens between two offsets, and whatever more it takes to balance the brackets.
   */
  private void underline(int first, int last) {
    if (first < 0 || first > last || first >= bytes.length()) {
      return;
    }
    Matcher token = TOKEN.matcher(bytes).region(first, bytes.length());
    int depth = 0;
    int end = first;
    while ((end <= last || depth > 0) && token.find()) {
      end = token.end();
      if ("([{".contains(token.group())) {
        depth++;
      } else if (")]}".contains(token.group()) && --depth < 0) {
        depth = 0;
        first = Math.max(0, bytes.lastIndexOf('(', first - 1));
      }
    }
    underlined.set(first, end);
  }

  private void layOut() {
    for (int at = 0; at < bytes.length(); ) {
      int next = at + 1;
      while (bytes.charAt(at) > Byte.MAX_VALUE
          && next < bytes.length()
          && isContinuation(bytes.charAt(next))) {
        next++;
      }
      int code = new String(bytes.substring(at, next).getBytes(ISO_8859_1), UTF_8).codePointAt(0);
      int width =
          code == '\t'
              ? TAB_STOP - marks.length() % TAB_STOP
              : Character.isIdeographic(code) ? 2 : 1;
      boolean invisible =
          Character.isISOControl(code) || Character.getType(code) == Character.FORMAT;
      line.append(invisible ? " ".repeat(width) : Character.toString(code));
      char mark = underlined.get(at) ? '~' : ' ';
      marks.append(caret >= at && caret < next ? '^' : mark).repeat(mark, width - 1);
      at = next;
    }
    if (caret >= bytes.length()) {
      marks.append('^');
    }
  }

  private static boolean isContinuation(char octet) {
    return octet >> 6 == 0b10;
  }
}
