package stagcc.source;

import java.util.ArrayList;
import java.util.List;

/**
 * One inclusion of a file. It owns the locations from {@link #base()} to just past its last byte.
 */
public final class SourceFile {
  /** From {@code offset} on, lines go by another name and number, as {@code #line} asks. */
  record Renaming(int offset, String name, int lineShift, boolean system) {}

  private final SourceText text;
  private final int base;
  private final int includedAt;
  private final List<Renaming> renamings = new ArrayList<>(1);

  SourceFile(String name, SourceText text, int base, int includedAt, boolean system) {
    this.text = text;
    this.base = base;
    this.includedAt = includedAt;
    renamings.add(new Renaming(0, name, 0, system));
  }

  /** The path by which the file was opened. */
  public String name() {
    return renamings.getFirst().name;
  }

  public SourceText text() {
    return text;
  }

  /** The location of the first byte. */
  public int base() {
    return base;
  }

  /** The location of the {@code #include} that led here, or {@link SourceMap#NOWHERE}. */
  public int includedAt() {
    return includedAt;
  }

  /** Gives the line after the one that holds {@code location} this name and number. */
  public void rename(int location, String name, int nextLine, boolean system) {
    int offset = location - base;
    renamings.add(new Renaming(offset, name, nextLine - text.line(offset) - 1, system));
  }

  Renaming renamingAt(int offset) {
    int low = 0;
    int high = renamings.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (renamings.get(middle).offset <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return renamings.get(low);
  }
}
