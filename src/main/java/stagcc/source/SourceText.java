package stagcc.source;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bytes of a file as saved. Lines are found only when somebody asks for one. */
public final class SourceText {
  private final byte[] bytes;
  private volatile int @Nullable [] lineStarts;

  public SourceText(byte[] bytes) {
    this.bytes = bytes;
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Where the text begins: after a UTF-8 byte order mark, if there is one. */
  public int start() {
    return bytes.length >= 3
            && bytes[0] == (byte) 0xEF
            && bytes[1] == (byte) 0xBB
            && bytes[2] == (byte) 0xBF
        ? 3
        : 0;
  }

  /** The line that holds an offset, counted from 1. */
  public int line(int offset) {
    int found = Arrays.binarySearch(lineStarts(), offset);
    return found >= 0 ? found + 1 : Math.max(1, -found - 1);
  }

  public int lineCount() {
    return lineStarts().length;
  }

  public int lineStart(int line) {
    return lineStarts()[line - 1];
  }

  /** Where a line's text ends, before its line break. */
  public int lineEnd(int line) {
    int end = lineStart(line);
    while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') {
      end++;
    }
    return end;
  }

  private int[] lineStarts() {
    int[] starts = lineStarts;
    if (starts == null) {
      starts = findLineStarts();
      lineStarts = starts;
    }
    return starts;
  }

  private int[] findLineStarts() {
    int[] starts = new int[bytes.length / 32 + 2];
    starts[0] = start();
    int count = 1;
    for (int i = 0; i < bytes.length; i++) {
      byte c = bytes[i];
      if (c == '\n' || (c == '\r' && (i + 1 == bytes.length || bytes[i + 1] != '\n'))) {
        if (count == starts.length) {
          starts = Arrays.copyOf(starts, count * 2);
        }
        starts[count++] = i + 1;
      }
    }
    return Arrays.copyOf(starts, count);
  }
}
