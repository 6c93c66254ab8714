package stagcc.back.debug;

import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Listing;
import stagcc.ir.asm.Section;

/** A section of range lists or of location lists, which have the same shape. */
final class Lists {
  private final Listing listing;
  private final Section section;
  private final boolean apple;
  private final Label start;
  private final Stream stream = new Stream();

  Lists(Listing listing, String name, boolean apple) {
    this.listing = listing;
    this.section = Section.debug(name);
    this.apple = apple;
    start = listing.newLabel();
  }

  /** Mach-O's debug sections are never linked, so an offset in one takes no relocation. */
  static Expression offset(Label label, Label sectionStart, boolean apple) {
    return apple ? Expression.difference(label, sectionStart) : label.reference();
  }

  /** Starts a list, and makes it an attribute of an entry. */
  Stream begin(Die owner, int attribute) {
    Label label = listing.newLabel();
    owner.sectionOffset(attribute, offset(label, start, apple));
    return stream.define(label);
  }

  /** An entry for some code, as offsets from the base address. */
  static Stream pair(Stream list, Span span, Label base) {
    return list.put(Dwarf.OFFSET_PAIR)
        .unsigned(Expression.difference(span.start(), base))
        .unsigned(Expression.difference(span.end(), base));
  }

  void write() {
    if (stream.size() > 0) {
      Span contents = new Span(listing.newLabel(), listing.newLabel());
      listing.enter(section);
      // The header ends with the size of a segment selector and the number of offsets: none.
      new Stream()
          .define(start)
          .value(Dwarf.OFFSET_SIZE, contents.length())
          .define(contents.start())
          .fixed(Short.BYTES, Dwarf.VERSION)
          .put(Dwarf.ADDRESS_SIZE)
          .put(0)
          .fixed(Dwarf.OFFSET_SIZE, 0)
          .writeTo(listing);
      stream.define(contents.end()).writeTo(listing);
    }
  }
}
