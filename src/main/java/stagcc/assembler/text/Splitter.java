package stagcc.assembler.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static stagcc.source.SourceMap.NOWHERE;

import org.jspecify.annotations.Nullable;
import stagcc.object.ByteWriter;
import stagcc.source.SourceFile;
import stagcc.target.Target;

/** Cuts a text into statements and drops its comments. */
final class Splitter {
  /** The bytes that may end a statement, or start a comment or a literal. */
  private static final boolean[] SPECIAL = new boolean[1 << Byte.SIZE];

  static {
    "\n\r;#/%\"'".chars().forEach(c -> SPECIAL[c] = true);
  }

  private final byte[] text;
  private final boolean x86;
  private final boolean semicolonComments;
  private final @Nullable SourceFile file;
  private final int fixedLocation;
  private int position;
  private int start;

  /** The current statement is a part of the text, or of a copy without its block comments. */
  private byte[] current;

  private int from;
  private int to;

  /** Statements have their places in {@code file}, or without one are all at {@code location}. */
  Splitter(byte[] text, Target target, @Nullable SourceFile file, int location) {
    this.text = text;
    this.file = file;
    current = text;
    x86 = target.cpu() == Target.Cpu.X86_64;
    semicolonComments = target == Target.ARM64_MACOS;
    fixedLocation = location;
    position = file == null ? 0 : file.text().start();
  }

  /** The location of the current statement. */
  int location() {
    return file == null ? fixedLocation : file.base() + start;
  }

  /** The current statement as it was written. */
  String text() {
    return string(from, to).trim();
  }

  /** The current statement, split after its first word. */
  Statement statement(Vocabulary vocabulary) {
    int end = from;
    while (end < to && Statement.isWordCharacter((char) (current[end] & 0xff))) {
      end++;
    }
    if (end == from) {
      return Statement.of(text(), location());
    }
    boolean label = end < to && current[end] == ':';
    String word = label ? string(from, end) : vocabulary.word(current, from, end);
    while (end < to && isBlank(current[end])) {
      end++;
    }
    return new Statement(word, string(end, to), location());
  }

  /** Moves to the next statement, which may be empty, and says whether there is one. */
  boolean advance() {
    while (position < text.length && isBlank(text[position])) {
      position++;
    }
    if (position >= text.length) {
      return false;
    }
    current = text;
    from = start = position;
    if (text[position] == '#') {
      skipLine();
      followLineMarker();
      to = from;
    } else {
      scan();
    }
    return true;
  }

  /** Stops reading, for {@code .exitm} and {@code .end}. */
  void abandon() {
    position = text.length;
  }

  private void scan() {
    ByteWriter pieces = null;
    while (true) {
      to = nextSpecial();
      int c = at(to);
      position = to + 1;
      if (to == text.length || c == '\n' || c == '\r' || (c == ';' && !semicolonComments)) {
        break;
      } else if (c == ';' || (c == '#' && x86) || (c == '/' && at(position) == '/')) {
        skipLine();
        break;
      } else if (c == '%' && semicolonComments && at(position) == '%') {
        position++;
        break;
      } else if (c == '/' && at(position) == '*') {
        pieces = (pieces == null ? new ByteWriter() : pieces).bytes(text, from, to - from).u8(' ');
        skipBlockComment();
        from = position;
      } else if (c == '"') {
        skipString();
      } else if (c == '\'') {
        position += at(position) == '\\' ? 2 : 1;
        position += at(position) == '\'' ? 1 : 0;
      }
    }
    if (pieces != null) {
      current = pieces.bytes(text, from, to - from).array();
      from = 0;
      to = pieces.size();
    }
    while (to > from && isBlank(current[to - 1])) {
      to--;
    }
  }

  private int nextSpecial() {
    int next = Math.min(position, text.length);
    while (next < text.length && !SPECIAL[text[next] & 0xff]) {
      next++;
    }
    return next;
  }

  private int at(int index) {
    return index < text.length ? text[index] : 0;
  }

  private static boolean isBlank(byte value) {
    return (value & 0xff) <= ' ';
  }

  private String string(int first, int end) {
    return new String(current, first, end - first, ISO_8859_1);
  }

  private void skipBlockComment() {
    do {
      position++;
    } while (position < text.length && (text[position] != '*' || at(position + 1) != '/'));
    position = Math.min(position + 2, text.length);
  }

  private void skipString() {
    while (position < text.length && text[position] != '\n') {
      byte c = text[position];
      position += c == '\\' ? 2 : 1;
      if (c == '"') {
        return;
      }
    }
  }

  private void skipLine() {
    while (position < text.length && text[position] != '\n' && text[position] != '\r') {
      position++;
    }
  }

  /** Follows a preprocessor's {@code # 12 "file.S"}, so that messages name the original line. */
  private void followLineMarker() {
    if (file == null || at(start + 1) != ' ') {
      return;
    }
    Statement marker = Statement.of(string(start + 2, position), NOWHERE);
    if (marker.rest().length() > 2
        && marker.rest().startsWith("\"")
        && marker.word().matches("[0-9]{1,9}")) {
      String name = Literals.name(marker.rest().substring(0, Statement.quoteEnd(marker.rest(), 0)));
      file.rename(location(), name, Integer.parseInt(marker.word()), false);
    }
  }
}
