package stagcc.back.debug;

import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Listing;
import stagcc.ir.asm.Section;
import stagcc.settings.Settings;

/**
 * A section of range lists or of location lists, which have the same shape. Before DWARF 5, an
 * entry is a pair of whole addresses and the section has no header.
 */
final class Lists {
  /** What the lists hold. */
  enum Kind {
    RANGES("rnglists", "ranges", Dwarf.AT_RANGES, Dwarf.RLE_BASE_ADDRESS),
    LOCATIONS("loclists", "loc", Dwarf.AT_LOCATION, Dwarf.LLE_BASE_ADDRESS);

    private final String section;
    private final String oldSection;
    private final int attribute;
    private final int baseEntry;

    Kind(String section, String oldSection, int attribute, int baseEntry) {
      this.section = section;
      this.oldSection = oldSection;
      this.attribute = attribute;
      this.baseEntry = baseEntry;
    }
  }

  private final Listing listing;
  private final Kind kind;
  private final boolean apple;
  private final boolean old;
  private final Label start;
  private final Stream stream = new Stream();

  /** What the offsets of the current list count from. */
  private Label base;

  Lists(Listing listing, Kind kind, Settings settings) {
    this.listing = listing;
    this.kind = kind;
    apple = settings.target().isApple();
    old = settings.dwarfVersion() < Dwarf.VERSION;
    start = listing.newLabel();
    base = start;
  }

  /** Mach-O's debug sections are never linked, so an offset in one takes no relocation. */
  static Expression offset(Label label, Label sectionStart, boolean apple) {
    return apple ? Expression.difference(label, sectionStart) : label.reference();
  }

  /** Starts a list, and makes it an attribute of an entry. */
  void begin(Die owner) {
    Label label = listing.newLabel();
    owner.sectionOffset(kind.attribute, offset(label, start, apple));
    stream.define(label);
    base = start;
  }

  /** Adds some code of the function that starts at a label. */
  void add(Span span, Label function) {
    if (old) {
      stream
          .value(Dwarf.ADDRESS_SIZE, span.start().reference())
          .value(Dwarf.ADDRESS_SIZE, span.end().reference());
      return;
    }
    if (!function.equals(base)) {
      base = function;
      stream.put(kind.baseEntry).value(Dwarf.ADDRESS_SIZE, base.reference());
    }
    stream
        .put(Dwarf.OFFSET_PAIR)
        .unsigned(Expression.difference(span.start(), base))
        .unsigned(Expression.difference(span.end(), base));
  }

  /** Adds where a variable is during some code. */
  void add(Span span, Label function, Stream location) {
    add(span, function);
    (old ? stream.fixed(Short.BYTES, location.size()) : stream.unsigned(location.size()))
        .append(location);
  }

  void end() {
    if (old) {
      stream.fixed(Dwarf.ADDRESS_SIZE, 0).fixed(Dwarf.ADDRESS_SIZE, 0);
    } else {
      stream.put(Dwarf.END_OF_LIST);
    }
  }

  void write() {
    if (stream.size() == 0) {
      return;
    }
    Span contents = new Span(listing.newLabel(), listing.newLabel());
    listing.enter(Section.debug(old ? kind.oldSection : kind.section));
    listing.define(start);
    if (!old) {
      // The header ends with the size of a segment selector and the number of offsets: none.
      new Stream()
          .value(Dwarf.OFFSET_SIZE, contents.length())
          .define(contents.start())
          .fixed(Short.BYTES, Dwarf.VERSION)
          .put(Dwarf.ADDRESS_SIZE)
          .put(0)
          .fixed(Dwarf.OFFSET_SIZE, 0)
          .writeTo(listing);
    }
    stream.define(contents.end()).writeTo(listing);
  }
}
