package stagcc.assembler.text;

import static stagcc.source.SourceMap.NOWHERE;

import org.jspecify.annotations.Nullable;
import stagcc.source.SourceFile;
import stagcc.target.Target;

/** Cuts a text into statements and drops its comments. */
final class Splitter {
  private final String text;
  private final boolean x86;
  private final boolean semicolonComments;
  private final @Nullable SourceFile file;
  private final int fixedLocation;
  private final StringBuilder pieces = new StringBuilder();
  private int position;
  private int start;

  /** Statements have their places in {@code file}, or without one are all at {@code location}. */
  Splitter(String text, Target target, @Nullable SourceFile file, int location) {
    this.text = text;
    this.file = file;
    x86 = target.cpu() == Target.Cpu.X86_64;
    semicolonComments = target == Target.ARM64_MACOS;
    fixedLocation = location;
    position = file == null ? 0 : file.text().start();
  }

  /** The location of the last statement. */
  int location() {
    return file == null ? fixedLocation : file.base() + start;
  }

  /** The next statement, which may be empty; null at the end. */
  @Nullable String next() {
    int length = text.length();
    while (position < length && text.charAt(position) <= ' ') {
      position++;
    }
    if (position >= length) {
      return null;
    }
    start = position;
    if (text.charAt(position) == '#') {
      skipLine();
      followLineMarker();
      return "";
    }
    pieces.setLength(0);
    int from = position;
    for (; position < length; ) {
      char c = text.charAt(position);
      if (c == '\n' || c == '\r' || (c == ';' && !semicolonComments)) {
        return finish(from, position++);
      }
      if (c == ';' || (c == '#' && x86) || (c == '/' && text.startsWith("//", position))) {
        int end = position;
        skipLine();
        return finish(from, end);
      }
      if (c == '%' && semicolonComments && text.startsWith("%%", position)) {
        position += 2;
        return finish(from, position - 2);
      }
      if (c == '/' && text.startsWith("/*", position)) {
        pieces.append(text, from, position).append(' ');
        int end = text.indexOf("*/", position + 2);
        from = position = end < 0 ? length : end + 2;
      } else if (c == '"') {
        skipString();
      } else if (c == '\'') {
        position += text.startsWith("\\", position + 1) ? 3 : 2;
        position += text.startsWith("'", position) ? 1 : 0;
      } else {
        position++;
      }
    }
    return finish(from, length);
  }

  /** Stops reading, for {@code .exitm} and {@code .end}. */
  void abandon() {
    position = text.length();
  }

  private String finish(int from, int to) {
    return (pieces.isEmpty() ? text.substring(from, to) : pieces.append(text, from, to).toString())
        .trim();
  }

  private void skipString() {
    for (position++; position < text.length() && text.charAt(position) != '\n'; ) {
      char c = text.charAt(position);
      position += c == '\\' ? 2 : 1;
      if (c == '"') {
        return;
      }
    }
  }

  private void skipLine() {
    while (position < text.length()
        && text.charAt(position) != '\n'
        && text.charAt(position) != '\r') {
      position++;
    }
  }

  /** Follows a preprocessor's {@code # 12 "file.S"}, so that messages name the original line. */
  private void followLineMarker() {
    if (file == null || !text.startsWith("# ", start)) {
      return;
    }
    Statement marker = Statement.of(text.substring(start + 2, position), NOWHERE);
    if (marker.word().matches("[0-9]{1,9}")
        && marker.rest().length() > 2
        && marker.rest().startsWith("\"")) {
      String name = Literals.name(marker.rest().substring(0, Statement.quoteEnd(marker.rest(), 0)));
      file.rename(location(), name, Integer.parseInt(marker.word()), false);
    }
  }
}
