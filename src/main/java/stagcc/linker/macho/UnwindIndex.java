package stagcc.linker.macho;

import static stagcc.object.macho.MachO.S_REGULAR;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;
import stagcc.object.ByteWriter;

/**
 * Makes {@code __unwind_info}, the two-level table in which libunwind finds a function's encoding.
 */
final class UnwindIndex {
  private static final int HEADER_SIZE = 28;
  private static final int INDEX_ENTRY_SIZE = 12;
  private static final int PAIR_SIZE = 8;
  private static final int PAGE_HEADER_SIZE = 8;
  private static final int REGULAR_PAGE = 2;
  private static final int ENTRIES_PER_PAGE = 511;
  private static final int HAS_HANDLERS = 0x40000000;
  private static final int PERSONALITY_MASK = 0x30000000;
  private static final int PERSONALITY_SHIFT = 28;
  private static final int MOST_PERSONALITIES = 3;
  private static final int FRAME_OFFSET_LIMIT = 1 << 24;

  private record Row(Atom atom, Unwinding.Entry entry) {
    long address() {
      return atom.address + entry.offset();
    }
  }

  private final List<Row> rows = new ArrayList<>();
  private final List<MachOSymbol> personalities = new ArrayList<>();
  private final Slots slots;
  private final Atom header;
  private final List<Atom> atoms;

  UnwindIndex(List<Atom> live, Slots slots, Atom header, LinkContext context) {
    this.slots = slots;
    this.header = header;
    this.atoms = live;
    for (Atom atom : live) {
      atom.unwinding.forEach(entry -> rows.add(new Row(atom, entry)));
      if (atom.home.isCode()
          && atom.size > 0
          && atom.unwinding.stream().noneMatch(entry -> entry.offset() == 0)) {
        rows.add(
            new Row(
                atom,
                new Unwinding.Entry(
                    0, 0, null, null, null))); // Or else the function before would seem to go on.
      }
    }
    for (Row row : rows) {
      MachOSymbol personality = row.entry.personality();
      if (personality != null && !personalities.contains(personality)) {
        personalities.add(personality);
        slots.needSlot(personality);
      }
    }
    if (personalities.size() > MOST_PERSONALITIES) {
      context.report(LinkerMessage.UNSUPPORTED_BY_LINKER, "a fourth personality routine");
    }
  }

  List<Atom> atoms() {
    if (rows.stream().allMatch(row -> row.entry.encoding() == 0)) {
      return List.of();
    }
    return List.of(
        Atom.made(
            Atom.Home.text("__unwind_info", S_REGULAR),
            Integer.BYTES,
            pagesOffset() + (long) pages() * PAGE_HEADER_SIZE + (long) rows.size() * PAIR_SIZE,
            this::write));
  }

  private int pages() {
    return Math.ceilDiv(rows.size(), ENTRIES_PER_PAGE);
  }

  private int indexOffset() {
    return HEADER_SIZE + personalities.size() * Integer.BYTES;
  }

  private int handlersOffset() {
    return indexOffset() + (pages() + 1) * INDEX_ENTRY_SIZE;
  }

  private long pagesOffset() {
    return handlersOffset()
        + rows.stream().filter(row -> row.entry.handlers() != null).count() * PAIR_SIZE;
  }

  private ByteWriter write() {
    rows.sort(Comparator.comparingLong(Row::address));
    long base = header.address;
    long frames =
        atoms.stream()
            .filter(atom -> atom.home == Unwinding.FRAMES)
            .mapToLong(atom -> atom.address)
            .min()
            .orElse(0);
    ByteWriter out =
        new ByteWriter()
            .u32(1)
            .u32(HEADER_SIZE)
            .u32(0)
            .u32(HEADER_SIZE)
            .u32(personalities.size())
            .u32(indexOffset())
            .u32(pages() + 1L);
    personalities.forEach(personality -> out.u32(slots.slotAddress(personality) - base));
    ByteWriter handlers = new ByteWriter();
    ByteWriter pages = new ByteWriter();
    long pagesOffset = pagesOffset();
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      if (i % ENTRIES_PER_PAGE == 0) {
        out.u32(row.address() - base)
            .u32(pagesOffset + pages.size())
            .u32((long) handlersOffset() + handlers.size());
        pages
            .u32(REGULAR_PAGE)
            .u16(PAGE_HEADER_SIZE)
            .u16(Math.min(ENTRIES_PER_PAGE, rows.size() - i));
      }
      pages.u32(row.address() - base).u32(encoding(row.entry, frames));
      if (row.entry.handlers() != null) {
        handlers.u32(row.address() - base).u32(row.entry.handlers().address() - base);
      }
    }
    Atom last = rows.getLast().atom;
    return out.u32(last.address + last.size - base)
        .u32(0)
        .u32(pagesOffset)
        .bytes(handlers)
        .bytes(pages);
  }

  /** A DWARF entry's offset is a hint; without one, the unwinder searches the section. */
  private long encoding(Unwinding.Entry entry, long frames) {
    long hint = entry.frame() == null ? 0 : entry.frame().address - frames;
    long personality =
        entry.personality() == null ? 0 : personalities.indexOf(entry.personality()) + 1;
    return entry.encoding() & ~(PERSONALITY_MASK | HAS_HANDLERS)
        | personality << PERSONALITY_SHIFT
        | (entry.handlers() != null ? HAS_HANDLERS : 0)
        | (hint < FRAME_OFFSET_LIMIT ? hint : 0);
  }
}
