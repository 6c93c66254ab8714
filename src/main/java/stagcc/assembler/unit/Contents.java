package stagcc.assembler.unit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.object.ByteWriter;

/** A section being filled: fixed bytes, gaps between them whose lengths come later, and fixups. */
public final class Contents {
  /**
   * What identifies and describes a section. The type and flags are the object format's.
   *
   * @param group the signature of its ELF group, or empty
   * @param linkedTo the symbol whose section it describes, or empty
   * @param unique tells apart sections of one name
   */
  public record Header(
      String name,
      int type,
      long flags,
      long entrySize,
      String group,
      boolean comdat,
      String linkedTo,
      long unique,
      Role role) {
    public static Header plain(String name, int type, long flags, long entrySize, Role role) {
      return new Header(name, type, flags, entrySize, "", false, "", 0, role);
    }

    public Header withUnique(long other) {
      return new Header(name, type, flags, entrySize, group, comdat, linkedTo, other, role);
    }
  }

  /** What a section holds, as far as layout cares. */
  public enum Role {
    CODE,
    DATA,
    ZEROS
  }

  private final Header header;
  private final int index;
  private byte[] image = new byte[0];
  private long size;

  /** The bytes of the first so many gaps. Every address needs one, so they lie close together. */
  private long[] totals = new long[0];

  final List<Gap> gaps = new ArrayList<>();
  final List<Fixup> fixups = new ArrayList<>();
  ByteWriter bytes = new ByteWriter(0);

  /** Zeros that take no room in memory, in a section of nothing else. */
  long reserved;

  long alignment = 1;

  /** The rows of the line table that describe it. */
  final List<LineTable.Row> rows = new ArrayList<>();

  /** The last symbol defined here that the linker will see. */
  @Nullable Definition atom;

  Contents(Header header, int index) {
    this.header = header;
    this.index = index;
  }

  public Header header() {
    return header;
  }

  /** The position among the unit's sections, from 0. */
  public int index() {
    return index;
  }

  public long alignment() {
    return alignment;
  }

  public Place here() {
    return new Place(this, bytes.size() + reserved, gaps.size());
  }

  public List<Fixup> fixups() {
    return fixups;
  }

  /** After layout: the whole section, gaps included. Fixups are patched into it. */
  public byte[] image() {
    return image;
  }

  /** After layout: the size in memory. */
  public long size() {
    return size;
  }

  void seal(byte[] finalImage, long finalSize) {
    image = finalImage;
    size = finalSize;
  }

  long gapBytesBefore(int count) {
    return count < totals.length ? totals[count] : 0;
  }

  /** Gives each gap its size for a new pass of the layout. */
  void addUp() {
    if (totals.length <= gaps.size()) {
      totals = new long[gaps.size() + 1];
    }
    for (int i = 0; i < gaps.size(); i++) {
      totals[i + 1] = gaps.get(i).follow(totals[i]);
    }
  }

  void addGap(Gap.Filler filler) {
    gaps.add(new Gap(bytes.size() + reserved, filler));
  }
}
