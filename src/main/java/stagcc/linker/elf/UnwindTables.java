package stagcc.linker.elf;

import static java.util.Objects.requireNonNull;
import static stagcc.object.Dwarf.DW_EH_PE_DATAREL;
import static stagcc.object.Dwarf.DW_EH_PE_PCREL;
import static stagcc.object.Dwarf.DW_EH_PE_SDATA4;
import static stagcc.object.Dwarf.DW_EH_PE_UDATA4;
import static stagcc.object.elf.Elf.RELA_SIZE;
import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHT_NOBITS;
import static stagcc.object.elf.Elf.SHT_PROGBITS;
import static stagcc.object.elf.ElfRelocations.R_NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.object.ByteWriter;
import stagcc.object.DamagedFileException;
import stagcc.object.LittleEndian;

/**
 * Takes the entries of discarded functions out of each {@code .eh_frame}, and makes the sorted
 * index {@code .eh_frame_hdr}, as the Linux Standard Base describes them.
 */
final class UnwindTables {
  static final String NAME = ".eh_frame";

  private static final int ADDRESS_IN_ENTRY = 8;
  private static final int INDEX_HEADER_SIZE = 12;

  /**
   * A common entry or a function's.
   *
   * @param common the offset of a function's common entry; -1 for a common entry
   * @param relocations the indices of those within it, in order
   */
  private record Entry(int start, int size, int common, List<Integer> relocations) {}

  private record Indexed(InputSection section, int offset, LinkSymbol function, long addend) {}

  private final Map<InputSection, List<Entry>> tables = new LinkedHashMap<>();
  private final List<Indexed> functions = new ArrayList<>();

  /** Splits the tables, and ties each function's handlers to it for {@code --gc-sections}. */
  UnwindTables(Link link) {
    for (ObjectFile file : link.objects()) {
      for (InputSection section : file.sections) {
        if (section != null
            && section.live
            && section.name.equals(NAME)
            && section.type != SHT_NOBITS) {
          read(link, section);
        }
      }
    }
  }

  private void read(Link link, InputSection section) {
    link.context()
        .inspect(
            section.object().name,
            () -> {
              List<Entry> entries = split(section);
              tables.put(section, entries);
              if (link.options().has(Switch.GC_SECTIONS)) {
                tieHandlers(section, entries);
              }
            });
  }

  /** Rewrites each table without the entries of dead functions. */
  void prune() {
    tables.forEach(this::prune);
  }

  /** The sections to add: the end mark of the table, and the index if it is wanted. */
  List<InputSection> sections(boolean indexed) {
    if (tables.isEmpty()) {
      return List.of();
    }
    InputSection end =
        InputSection.synthetic(NAME, SHT_PROGBITS, SHF_ALLOC, Integer.BYTES, 0)
            .holding(new ByteWriter().u32(0));
    InputSection index =
        InputSection.synthetic(".eh_frame_hdr", SHT_PROGBITS, SHF_ALLOC, Integer.BYTES, 0);
    index.madeBy(
        INDEX_HEADER_SIZE + (long) functions.size() * Long.BYTES,
        () -> index(index.address, end.output().address));
    return indexed ? List.of(end, index) : List.of(end);
  }

  private static List<Entry> split(InputSection section) {
    List<Integer> order = new ArrayList<>(section.relocationCount);
    for (int i = 0; i < section.relocationCount; i++) {
      if (section.relocationType(i) != R_NONE && section.relocationSymbol(i) != null) {
        order.add(i);
      }
    }
    order.sort(Comparator.comparingLong(section::relocationOffset));
    List<Entry> entries = new ArrayList<>();
    Set<Integer> commons = new HashSet<>();
    int next = 0;
    for (int at = 0; at + Integer.BYTES <= section.size; ) {
      int size =
          Integer.BYTES
              + (int)
                  Objects.checkIndex(
                      LittleEndian.i32(section.bytes, section.start + at),
                      section.size - at - Integer.BYTES + 1);
      int first = next;
      while (next < order.size() && section.relocationOffset(order.get(next)) < at + size) {
        next++;
      }
      if (size > Integer.BYTES) {
        int pointer = LittleEndian.i32(section.bytes, section.start + at + Integer.BYTES);
        int common = pointer == 0 ? -1 : at + Integer.BYTES - pointer;
        DamagedFileException.require(
            size >= ADDRESS_IN_ENTRY && (pointer == 0 ? commons.add(at) : commons.contains(common)),
            "its .eh_frame is malformed");
        entries.add(new Entry(at, size, common, order.subList(first, next)));
      }
      at += size;
    }
    return entries;
  }

  /** The section of the function that an entry describes, as its own object defined it. */
  private static @Nullable InputSection function(InputSection table, Entry entry) {
    if (entry.common < 0 || entry.relocations.isEmpty()) {
      return null;
    }
    int index =
        table
            .object()
            .elf
            .symbols()[table.relocationSymbolIndex(entry.relocations.getFirst())]
            .section();
    return index > 0 ? table.object().sections[index] : null;
  }

  private static boolean isLive(@Nullable InputSection section) {
    return section != null && section.live;
  }

  private static void tieHandlers(InputSection table, List<Entry> entries) {
    Map<Integer, Entry> byStart = new HashMap<>();
    for (Entry entry : entries) {
      byStart.put(entry.start, entry);
      InputSection function = function(table, entry);
      if (function == null) {
        continue;
      }
      List<Integer> relocations =
          new ArrayList<>(entry.relocations.subList(1, entry.relocations.size()));
      relocations.addAll(requireNonNull(byStart.get(entry.common)).relocations);
      for (int relocation : relocations) {
        InputSection target = table.relocationSymbol(relocation).section;
        if (target != null) {
          function.keepWith(target);
        }
      }
    }
  }

  private void prune(InputSection section, List<Entry> entries) {
    Set<Integer> usedCommons = new HashSet<>();
    List<Entry> kept = new ArrayList<>(entries);
    kept.removeIf(entry -> entry.common >= 0 && !isLive(function(section, entry)));
    kept.forEach(entry -> usedCommons.add(entry.common));
    kept.removeIf(entry -> entry.common < 0 && !usedCommons.contains(entry.start));
    ByteWriter bytes = new ByteWriter((int) section.size);
    ByteWriter relocations = new ByteWriter(section.relocationCount * RELA_SIZE);
    Map<Integer, Integer> moved = new HashMap<>();
    for (Entry entry : kept) {
      int start = bytes.size();
      bytes
          .bytes(section.bytes, section.start + entry.start, entry.size)
          .align(Integer.BYTES)
          .patchLength(start);
      if (entry.common < 0) {
        moved.put(entry.start, start);
      } else {
        bytes.patch32(
            start + Integer.BYTES, start + Integer.BYTES - requireNonNull(moved.get(entry.common)));
        int first = entry.relocations.getFirst();
        functions.add(
            new Indexed(
                section, start, section.relocationSymbol(first), section.relocationAddend(first)));
      }
      for (int i : entry.relocations) {
        relocations
            .u64(section.relocationOffset(i) - entry.start + start)
            .u32(section.relocationType(i))
            .u32(section.relocationSymbolIndex(i))
            .u64(section.relocationAddend(i));
      }
    }
    section.holding(bytes);
    section.alignment = Integer.BYTES; // Padding between tables would read as their end.
    section.relocations = relocations.array();
    section.relocationStart = 0;
    section.relocationCount = relocations.size() / RELA_SIZE;
  }

  private ByteWriter index(long address, long table) {
    long[] rows = new long[functions.size()];
    Arrays.setAll(
        rows,
        i -> {
          Indexed entry = functions.get(i);
          return entry.function.address(entry.addend) - address << Integer.SIZE
              | Integer.toUnsignedLong((int) (entry.section.address + entry.offset - address));
        });
    Arrays.sort(rows);
    ByteWriter out =
        new ByteWriter()
            .u8(1)
            .u8(DW_EH_PE_PCREL | DW_EH_PE_SDATA4)
            .u8(DW_EH_PE_UDATA4)
            .u8(DW_EH_PE_DATAREL | DW_EH_PE_SDATA4);
    out.u32(table - address - out.size()).u32(rows.length);
    for (long row : rows) {
      out.u32(row >> Integer.SIZE).u32(row);
    }
    return out;
  }
}
