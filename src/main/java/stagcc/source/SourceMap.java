package stagcc.source;

import java.util.Arrays;
import java.util.List;

/**
 * Gives meaning to locations. A location is one {@code int}: zero is nowhere, a positive one is a
 * byte of an included file, and a negative one is a byte of a macro's body in one expansion of it.
 * A macro's arguments keep the locations at which they were written.
 *
 * <p>One thread adds files and expansions. Any number may read meanwhile: a row is written before
 * the count that covers it, and a count is read before the rows.
 */
public final class SourceMap {
  public static final int NOWHERE = 0;

  private static final Position UNKNOWN = new Position("<built-in>", 0, 0);

  private volatile SourceFile[] files = new SourceFile[64];
  private volatile int[] fileBases = new int[64];
  private volatile int fileCount;
  private int nextFileBase = 1;

  // One row for each expansion.
  private volatile int[] expansionBases = new int[256];
  private volatile int[] bodyStarts = new int[256];
  private volatile int[] sites = new int[256];
  private volatile String[] macroNames = new String[256];
  private volatile int expansions;
  private int nextExpansionBase = Integer.MIN_VALUE;

  public static boolean isFromMacro(int location) {
    return location < 0;
  }

  public synchronized SourceFile addFile(
      String name, SourceText text, int includedAt, boolean system) {
    SourceFile file = new SourceFile(name, text, nextFileBase, includedAt, system);
    int row = fileCount;
    if (row == files.length) {
      files = Arrays.copyOf(files, row * 2);
      fileBases = Arrays.copyOf(fileBases, row * 2);
    }
    fileBases[row] = nextFileBase;
    files[row] = file;
    fileCount = row + 1;
    nextFileBase = Math.addExact(nextFileBase, text.bytes().length + 1);
    return file;
  }

  /** Whether {@link #addExpansion} has locations left for a body of this length. */
  public boolean hasRoomForExpansion(int bodyLength) {
    return nextExpansionBase < -bodyLength;
  }

  /**
   * Records that a macro was expanded at {@code site}, and returns what to add to the location of a
   * token in its body to get that token's location in this expansion.
   */
  public int addExpansion(String macro, int site, int bodyStart, int bodyLength) {
    int row = expansions;
    if (row == sites.length) {
      expansionBases = Arrays.copyOf(expansionBases, row * 2);
      bodyStarts = Arrays.copyOf(bodyStarts, row * 2);
      sites = Arrays.copyOf(sites, row * 2);
      macroNames = Arrays.copyOf(macroNames, row * 2);
    }
    int base = nextExpansionBase;
    expansionBases[row] = base;
    bodyStarts[row] = bodyStart;
    sites[row] = site;
    macroNames[row] = macro;
    expansions = row + 1;
    nextExpansionBase += bodyLength;
    return base - bodyStart;
  }

  /** The files in the order of their inclusion. */
  public List<SourceFile> files() {
    int count = fileCount;
    return List.of(Arrays.copyOf(files, count));
  }

  /** For a location from a macro: that macro's name. */
  public String macroName(int location) {
    int row = row(expansions, expansionBases, location);
    return macroNames[row];
  }

  /** For a location from a macro: where the macro was used, which may be in another macro. */
  public int expansionSite(int location) {
    int row = row(expansions, expansionBases, location);
    return sites[row];
  }

  /** Where the characters of a token were written: in a macro's definition, if it came from one. */
  public int spelling(int location) {
    if (!isFromMacro(location)) {
      return location;
    }
    int row = row(expansions, expansionBases, location);
    return bodyStarts[row] + (location - expansionBases[row]);
  }

  /** The place in a file that a location is charged to: the use of the outermost macro. */
  public int inFile(int location) {
    while (isFromMacro(location)) {
      location = expansionSite(location);
    }
    return location;
  }

  /** The file that holds {@link #inFile} of a location, which must be somewhere. */
  public SourceFile file(int location) {
    int row = row(fileCount, fileBases, inFile(location));
    return files[row];
  }

  /** The name, line and column of {@link #inFile} of a location. */
  public Position position(int location) {
    location = inFile(location);
    if (location == NOWHERE) {
      return UNKNOWN;
    }
    SourceFile file = file(location);
    int offset = location - file.base();
    int line = file.text().line(offset);
    SourceFile.Renaming renaming = file.renamingAt(offset);
    return new Position(
        renaming.name(), line + renaming.lineShift(), offset - file.text().lineStart(line) + 1);
  }

  /** Whether a token was written in a system header, perhaps in the body of a macro there. */
  public boolean isSystem(int location) {
    location = spelling(location);
    if (location == NOWHERE) {
      return false;
    }
    SourceFile file = file(location);
    return file.renamingAt(location - file.base()).system();
  }

  private static int row(int count, int[] bases, int location) {
    int found = Arrays.binarySearch(bases, 0, count, location);
    return found >= 0 ? found : -found - 2;
  }
}
