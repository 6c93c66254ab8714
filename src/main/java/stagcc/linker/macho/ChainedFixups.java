package stagcc.linker.macho;

import static java.util.Objects.requireNonNull;
import static stagcc.object.macho.MachO.BIND_SPECIAL_DYLIB_FLAT_LOOKUP;
import static stagcc.object.macho.MachO.BIND_SPECIAL_DYLIB_WEAK_LOOKUP;
import static stagcc.object.macho.MachO.DEFAULT_DEPLOYMENT_VERSION;
import static stagcc.object.macho.MachO.DYLD_CHAINED_IMPORT;
import static stagcc.object.macho.MachO.DYLD_CHAINED_IMPORT_ADDEND;
import static stagcc.object.macho.MachO.DYLD_CHAINED_IMPORT_ADDEND64;
import static stagcc.object.macho.MachO.DYLD_CHAINED_PTR_64;
import static stagcc.object.macho.MachO.DYLD_CHAINED_PTR_64_OFFSET;
import static stagcc.object.macho.MachO.DYLD_CHAINED_PTR_START_NONE;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import stagcc.linker.common.LinkerMessage;
import stagcc.object.ByteWriter;
import stagcc.object.LittleEndian;
import stagcc.object.StringTable;

/**
 * The pointers that dyld must slide or bind. Each holds what dyld needs and the distance to the
 * next in its page, so the table in {@code __LINKEDIT} has only each page's first, and the imports.
 */
final class ChainedFixups {
  private static final int HEADER_SIZE = 32;
  private static final int SEGMENT_HEADER_SIZE = 22;
  private static final int STRIDE = 4;
  private static final int NEXT_SHIFT = 51;
  private static final int INLINE_ADDEND_SHIFT = 24;
  private static final int INLINE_ADDEND_LIMIT = 256;
  private static final int TOP_BYTE_SHIFT = 56;
  private static final int TARGET_BITS = 36;
  private static final int WEAK_IMPORT_SHIFT = 16;
  private static final int NAME_SHIFT = 32;
  private static final int SHORT_WEAK_IMPORT_SHIFT = 8;
  private static final int SHORT_NAME_SHIFT = 9;
  private static final int SHORT_NAME_LIMIT = 1 << 23;
  private static final int SHORT_ORDINAL_LIMIT = 0xf0;
  private static final long BIND = 1L << 63;

  private record Import(MachOSymbol symbol, long addend) {}

  private final MachOLink link;
  private final Segments layout;
  private final int format;
  private final NavigableMap<Long, Long> pointers = new TreeMap<>();
  private final Map<Import, Integer> imports = new LinkedHashMap<>();

  ChainedFixups(MachOLink link, Segments layout) {
    this.link = link;
    this.layout = layout;
    format =
        link.options().deploymentVersion >= DEFAULT_DEPLOYMENT_VERSION
            ? DYLD_CHAINED_PTR_64_OFFSET
            : DYLD_CHAINED_PTR_64;
    for (Segments.OutputSection section : layout.sections) {
      for (Atom atom : section.atoms) {
        for (Reference reference : atom.references) {
          if (reference.kind() == Reference.Kind.POINTER
              && (reference.target().imported || reference.target().atom != null)) {
            add(atom, reference);
          }
        }
      }
    }
  }

  /** The library ordinal by which dyld finds a symbol. */
  static int ordinal(MachOSymbol symbol) {
    return symbol.defined
        ? BIND_SPECIAL_DYLIB_WEAK_LOOKUP
        : symbol.library != null ? symbol.library.ordinal : BIND_SPECIAL_DYLIB_FLAT_LOOKUP;
  }

  static boolean isWeakImport(MachOSymbol symbol) {
    return !symbol.defined
        && (!symbol.usedStrongly || (symbol.library != null && symbol.library.weak));
  }

  /** The symbols that pointers are bound to. */
  List<MachOSymbol> boundSymbols() {
    return imports.keySet().stream().map(Import::symbol).distinct().toList();
  }

  void writePointers(byte[] image) {
    pointers.forEach(
        (address, value) -> {
          Long next = pointers.higherKey(address);
          long step =
              next != null && next / layout.pageSize == address / layout.pageSize
                  ? (next - address) / STRIDE
                  : 0;
          LittleEndian.put64(image, layout.fileOffset(address), value | step << NEXT_SHIFT);
        });
  }

  ByteWriter table() {
    ByteWriter starts = starts().align(Long.BYTES);
    StringTable names = new StringTable();
    imports.keySet().forEach(entry -> names.intern(entry.symbol.name));
    boolean wide =
        names.bytes().size() >= SHORT_NAME_LIMIT
            || link.libraries().size() >= SHORT_ORDINAL_LIMIT
            || imports.keySet().stream().anyMatch(entry -> entry.addend != (int) entry.addend);
    boolean addends = imports.keySet().stream().anyMatch(entry -> entry.addend != 0);
    ByteWriter entries = new ByteWriter();
    for (Import entry : imports.keySet()) {
      long weak = isWeakImport(entry.symbol) ? 1 : 0;
      long name = names.intern(entry.symbol.name);
      if (wide) {
        entries
            .u64(
                Short.toUnsignedLong((short) ordinal(entry.symbol))
                    | weak << WEAK_IMPORT_SHIFT
                    | name << NAME_SHIFT)
            .u64(entry.addend);
      } else {
        entries
            .u32(
                Byte.toUnsignedLong((byte) ordinal(entry.symbol))
                    | weak << SHORT_WEAK_IMPORT_SHIFT
                    | name << SHORT_NAME_SHIFT)
            .integer(addends ? Integer.BYTES : 0, entry.addend);
      }
    }
    long importsOffset = HEADER_SIZE + (long) starts.size();
    ByteWriter out =
        new ByteWriter()
            .u32(0)
            .u32(HEADER_SIZE)
            .u32(importsOffset)
            .u32(importsOffset + entries.size())
            .u32(imports.size());
    return out.u32(
            wide
                ? DYLD_CHAINED_IMPORT_ADDEND64
                : addends ? DYLD_CHAINED_IMPORT_ADDEND : DYLD_CHAINED_IMPORT)
        .u32(0)
        .align(Long.BYTES)
        .bytes(starts)
        .bytes(entries)
        .bytes(names.bytes());
  }

  private void add(Atom atom, Reference reference) {
    MachOSymbol target = reference.target();
    long address = atom.address + reference.offset();
    long addend = reference.addend();
    if (address % STRIDE != 0) {
      link.context().report(LinkerMessage.UNALIGNED_POINTER, atom, target);
    }
    if (target.isBoundByLoader()) {
      long inline = addend >= 0 && addend < INLINE_ADDEND_LIMIT ? addend : 0;
      pointers.put(
          address,
          BIND
              | inline << INLINE_ADDEND_SHIFT
              | imports.computeIfAbsent(new Import(target, addend - inline), _ -> imports.size()));
      return;
    }
    long pointer = target.address() + addend;
    long value =
        (pointer & (1L << TOP_BYTE_SHIFT) - 1)
            - (format == DYLD_CHAINED_PTR_64_OFFSET ? layout.base : 0);
    if (value >>> TARGET_BITS != 0) {
      link.context()
          .report(
              LinkerMessage.RELOCATION_OUT_OF_RANGE,
              atom,
              "POINTER",
              target,
              "defined in " + target.file,
              pointer);
    }
    pointers.put(address, pointer >>> TOP_BYTE_SHIFT << TARGET_BITS | value);
  }

  /**
   * An offset for every segment, {@code __PAGEZERO} and {@code __LINKEDIT} too, and then the pages
   * of those that have pointers.
   */
  private ByteWriter starts() {
    int first = link.isExecutable() ? 1 : 0;
    int count = first + layout.segments.size() + 1;
    ByteWriter out = new ByteWriter().u32(count).zeros(count * Integer.BYTES);
    for (int i = 0; i < layout.segments.size(); i++) {
      Segments.OutputSegment segment = layout.segments.get(i);
      NavigableMap<Long, Long> within =
          pointers.subMap(segment.address, true, segment.address + segment.size, false);
      if (within.isEmpty()) {
        continue;
      }
      int pages = (int) ((within.lastKey() - segment.address) / layout.pageSize + 1);
      out.patch32((1 + first + i) * Integer.BYTES, out.align(Long.BYTES).size());
      out.u32(LittleEndian.alignUp(SEGMENT_HEADER_SIZE + (long) pages * Short.BYTES, Long.BYTES))
          .u16(layout.pageSize)
          .u16(format)
          .u64(segment.address - layout.base)
          .u32(0)
          .u16(pages);
      for (int page = 0; page < pages; page++) {
        long start = segment.address + (long) page * layout.pageSize;
        long offset = requireNonNull(within.ceilingKey(start)) - start;
        out.u16(offset < layout.pageSize ? (int) offset : DYLD_CHAINED_PTR_START_NONE);
      }
    }
    return out;
  }
}
