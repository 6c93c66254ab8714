package stagcc.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives meaning to locations. A location is one {@code int}: zero is nowhere, a positive one is a
 * byte of an included file, and a negative one is a byte of a macro's body in one expansion of it.
 * A macro's arguments keep the locations at which they were written.
 *
 * <p>One thread adds files and expansions; once it is done, any number may read.
 */
public final class SourceMap {
  public static final int NOWHERE = 0;

  private static final Position UNKNOWN = new Position("<built-in>", 0, 0);

  private final List<SourceFile> files = new ArrayList<>();
  private int[] fileBases = new int[64];
  private int nextFileBase = 1;

  // One row for each expansion.
  private int[] expansionBases = new int[256];
  private int[] bodyStarts = new int[256];
  private int[] sites = new int[256];
  private String[] macroNames = new String[256];
  private int expansions;
  private int nextExpansionBase = Integer.MIN_VALUE;

  public static boolean isFromMacro(int location) {
    return location < 0;
  }

  public SourceFile addFile(String name, SourceText text, int includedAt, boolean system) {
    SourceFile file = new SourceFile(name, text, nextFileBase, includedAt, system);
    if (files.size() == fileBases.length) {
      fileBases = Arrays.copyOf(fileBases, files.size() * 2);
    }
    fileBases[files.size()] = nextFileBase;
    files.add(file);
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
    if (expansions == sites.length) {
      expansionBases = Arrays.copyOf(expansionBases, expansions * 2);
      bodyStarts = Arrays.copyOf(bodyStarts, expansions * 2);
      sites = Arrays.copyOf(sites, expansions * 2);
      macroNames = Arrays.copyOf(macroNames, expansions * 2);
    }
    int base = nextExpansionBase;
    expansionBases[expansions] = base;
    bodyStarts[expansions] = bodyStart;
    sites[expansions] = site;
    macroNames[expansions++] = macro;
    nextExpansionBase += bodyLength;
    return base - bodyStart;
  }

  /** The files in the order of their inclusion. */
  public List<SourceFile> files() {
    return files;
  }

  /** For a location from a macro: that macro's name. */
  public String macroName(int location) {
    return macroNames[row(expansionBases, expansions, location)];
  }

  /** For a location from a macro: where the macro was used, which may be in another macro. */
  public int expansionSite(int location) {
    return sites[row(expansionBases, expansions, location)];
  }

  /** Where the characters of a token were written: in a macro's definition, if it came from one. */
  public int spelling(int location) {
    if (!isFromMacro(location)) {
      return location;
    }
    int row = row(expansionBases, expansions, location);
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
    return files.get(row(fileBases, files.size(), inFile(location)));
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

  private static int row(int[] bases, int count, int location) {
    int found = Arrays.binarySearch(bases, 0, count, location);
    return found >= 0 ? found : -found - 2;
  }
}
