package stagcc.source;

import java.util.Arrays;

/**
 * One inclusion of a file. It owns the locations from {@link #base()} to just past its last byte.
 */
public final class SourceFile {
  /** From {@code offset} on, lines go by another name and number, as {@code #line} asks. */
  record Renaming(int offset, String name, int lineShift, boolean system) {}

  private final SourceText text;
  private final int base;
  private final int includedAt;
  // As in SourceMap, one thread adds while others read.
  private volatile Renaming[] renamings;
  private volatile int renamingCount = 1;

  SourceFile(String name, SourceText text, int base, int includedAt, boolean system) {
    this.text = text;
    this.base = base;
    this.includedAt = includedAt;
    renamings = new Renaming[] {new Renaming(0, name, 0, system)};
  }

  /** The path by which the file was opened. */
  public String name() {
    return renamings[0].name;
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
    int count = renamingCount;
    if (count == renamings.length) {
      renamings = Arrays.copyOf(renamings, count * 2);
    }
    renamings[count] = new Renaming(offset, name, nextLine - text.line(offset) - 1, system);
    renamingCount = count + 1;
  }

  Renaming renamingAt(int offset) {
    int low = 0;
    int high = renamingCount - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (renamings[middle].offset <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return renamings[low];
  }
}
