package stagcc.object.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static stagcc.object.elf.Elf.STB_LOCAL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import stagcc.object.ByteWriter;
import stagcc.object.Field;
import stagcc.object.LittleEndian;
import stagcc.object.elf.ElfFile;
import stagcc.object.elf.ElfSymbol;
import stagcc.object.macho.MachOFile;

/** Writes archives. They hold no dates or owners, so equal members give equal bytes. */
public final class ArchiveWriter {
  private static final int[] FIELD_WIDTHS = {Archive.NAME_WIDTH, 12, 6, 6, 8, 10};

  /** A member to write. */
  public record Entry(String name, byte[] content) {}

  private ArchiveWriter() {}

  /** The names that an object of either format defines for others; none for any other file. */
  public static List<String> definedSymbols(byte[] content) {
    List<String> names = new ArrayList<>();
    if (ElfFile.isElf(content, 0)) {
      for (ElfSymbol symbol : ElfFile.read(content, 0).symbols()) {
        if (symbol.binding() != STB_LOCAL && !symbol.isUndefined()) {
          names.add(symbol.name());
        }
      }
    } else if (MachOFile.isMachO(content)) {
      for (MachOFile.Entry symbol : MachOFile.read(content).symbols()) {
        if (symbol.isExternal() && (!symbol.isUndefined() || symbol.isCommon())) {
          names.add(symbol.name());
        }
      }
    }
    return names;
  }

  /** An ordinary archive with an index. */
  public static byte[] write(List<Entry> entries) {
    return write(entries, false, true);
  }

  /** An archive in GNU's form, or in BSD's if it holds Mach-O objects. */
  public static byte[] write(List<Entry> entries, boolean thin, boolean indexed) {
    boolean bsd = !thin && entries.stream().anyMatch(entry -> MachOFile.isMachO(entry.content));
    ByteWriter longNames = new ByteWriter();
    ByteWriter members =
        new ByteWriter(
            entries.stream()
                .mapToInt(entry -> thin ? 0 : entry.content.length + 2 * Archive.HEADER_SIZE)
                .sum());
    ByteWriter names = new ByteWriter();
    List<int[]> symbols = new ArrayList<>();
    for (Entry entry : entries) {
      for (String name : indexed ? definedSymbols(entry.content) : List.<String>of()) {
        symbols.add(new int[] {names.size(), members.size()});
        names.string(name);
      }
      if (bsd) {
        bsdMember(members, entry.name, entry.content);
      } else {
        gnuMember(members, entry, thin, longNames);
      }
    }
    ByteWriter out =
        new ByteWriter(members.size() + names.size() * 2 + Field.PAGE)
            .bytes((thin ? Archive.THIN_MAGIC : Archive.MAGIC).getBytes(UTF_8));
    ByteWriter nameTable = new ByteWriter();
    if (longNames.size() > 0) {
      padded(header(nameTable, "//", longNames.size()).bytes(longNames));
    }
    if (indexed && !entries.isEmpty()) {
      if (bsd) {
        bsdIndex(out, symbols, names);
      } else {
        gnuIndex(out, symbols, names, nameTable.size());
      }
    }
    return out.bytes(nameTable).bytes(members).toArray();
  }

  private static void gnuMember(ByteWriter out, Entry entry, boolean thin, ByteWriter longNames) {
    byte[] name = (entry.name + "/").getBytes(UTF_8);
    boolean isLong = thin || name.length > Archive.NAME_WIDTH || entry.name.contains("/");
    header(out, isLong ? "/" + longNames.size() : entry.name + "/", entry.content.length);
    if (isLong) {
      longNames.bytes(name).u8('\n');
    }
    if (!thin) {
      padded(out.bytes(entry.content));
    }
  }

  private static void gnuIndex(ByteWriter out, List<int[]> symbols, ByteWriter names, int gap) {
    int size = (symbols.size() + 1) * Integer.BYTES + names.align(2).size();
    int first = header(out, "/", size).size() + size + gap;
    out.bigEndian32(symbols.size());
    symbols.forEach(symbol -> out.bigEndian32(first + symbol[1]));
    out.bytes(names);
  }

  /** Apple's linker maps members in place, so the name is padded until the content is aligned. */
  private static void bsdMember(ByteWriter out, String name, byte[] content) {
    int nameSize = bsdNameSize(name);
    byte[] aligned =
        Arrays.copyOf(
            content,
            MachOFile.isMachO(content)
                ? (int) LittleEndian.alignUp(content.length, Long.BYTES)
                : content.length);
    header(out, Archive.BSD_LONG_NAME + nameSize, nameSize + aligned.length);
    padded(out.bytes(Arrays.copyOf(name.getBytes(UTF_8), nameSize)).bytes(aligned));
  }

  private static int bsdNameSize(String name) {
    return (int) LittleEndian.alignUp(Archive.HEADER_SIZE + name.getBytes(UTF_8).length, Long.BYTES)
        - Archive.HEADER_SIZE;
  }

  private static void bsdIndex(ByteWriter out, List<int[]> symbols, ByteWriter names) {
    int size = (symbols.size() + 1) * 2 * Integer.BYTES + names.align(Long.BYTES).size();
    int first = out.size() + Archive.HEADER_SIZE + bsdNameSize(Archive.BSD_INDEX) + size;
    ByteWriter table = new ByteWriter().u32(symbols.size() * 2L * Integer.BYTES);
    symbols.forEach(symbol -> table.u32(symbol[0]).u32(first + symbol[1]));
    bsdMember(out, Archive.BSD_INDEX, table.u32(names.size()).bytes(names).toArray());
  }

  private static ByteWriter header(ByteWriter out, String name, int size) {
    String[] fields = {name, "0", "0", "0", name.equals("/") ? "0" : "644", Integer.toString(size)};
    for (int i = 0; i < fields.length; i++) {
      byte[] field = fields[i].getBytes(UTF_8);
      out.bytes(field).bytes(" ".repeat(FIELD_WIDTHS[i] - field.length).getBytes(UTF_8));
    }
    return out.bytes(Archive.HEADER_END.getBytes(UTF_8));
  }

  private static void padded(ByteWriter out) {
    if (out.size() % 2 != 0) {
      out.u8('\n');
    }
  }
}
