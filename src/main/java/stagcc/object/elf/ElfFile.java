package stagcc.object.elf;

import static stagcc.object.elf.Elf.EI_NIDENT;
import static stagcc.object.elf.Elf.ELFCLASS64;
import static stagcc.object.elf.Elf.ELFDATA2LSB;
import static stagcc.object.elf.Elf.ET_DYN;
import static stagcc.object.elf.Elf.MAGIC;
import static stagcc.object.elf.Elf.SECTION_HEADER_SIZE;
import static stagcc.object.elf.Elf.SHN_ABS;
import static stagcc.object.elf.Elf.SHN_COMMON;
import static stagcc.object.elf.Elf.SHN_LORESERVE;
import static stagcc.object.elf.Elf.SHN_XINDEX;
import static stagcc.object.elf.Elf.SHT_DYNSYM;
import static stagcc.object.elf.Elf.SHT_GNU_VERDEF;
import static stagcc.object.elf.Elf.SHT_GNU_VERNEED;
import static stagcc.object.elf.Elf.SHT_GNU_VERSYM;
import static stagcc.object.elf.Elf.SHT_NOBITS;
import static stagcc.object.elf.Elf.SHT_NULL;
import static stagcc.object.elf.Elf.SHT_SYMTAB;
import static stagcc.object.elf.Elf.SHT_SYMTAB_SHNDX;
import static stagcc.object.elf.Elf.SYMBOL_SIZE;
import static stagcc.object.elf.Elf.VER_FLG_BASE;
import static stagcc.object.elf.Elf.VER_NDX_GLOBAL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.object.ByteReader;
import stagcc.object.DamagedFileException;
import stagcc.object.LittleEndian;

/**
 * The sections and symbols of an ELF file, checked against its bounds. It never changes, so links
 * may share it.
 *
 * @param symbols {@code .dynsym} for a shared library read with {@link #read}, else {@code .symtab}
 */
public record ElfFile(
    byte[] bytes, int type, int machine, List<SectionHeader> sections, ElfSymbol[] symbols) {
  private static final long LARGEST_ALIGNMENT = 1L << 30;
  private static final long LARGEST_SECTION = 1L << 46;
  private static final int TYPE_MASK = 0xf;
  private static final int VISIBILITY_MASK = 3;

  public static boolean isElf(byte[] bytes, int start) {
    return bytes.length - start >= Integer.BYTES && LittleEndian.i32(bytes, start) == MAGIC;
  }

  /** Reads the file that starts at an offset; throws {@link DamagedFileException}. */
  public static ElfFile read(byte[] bytes, int start) {
    return DamagedFileException.guard(() -> parse(bytes, start));
  }

  /** The first section of a type. */
  public @Nullable SectionHeader find(int sectionType) {
    return find(sections, sectionType);
  }

  /** The symbols of {@code SHT_SYMTAB} or {@code SHT_DYNSYM}; none if there is no such table. */
  public ElfSymbol[] symbols(int tableType) {
    return DamagedFileException.guard(() -> readSymbols(bytes, sections, tableType));
  }

  /** A string in the table that a section is linked to. */
  public String linkedString(SectionHeader section, long offset) {
    return LittleEndian.string(bytes, sections.get(section.link()).offset() + (int) offset);
  }

  /** The version index of each dynamic symbol. */
  public int[] versionIndices() {
    SectionHeader table = find(SHT_GNU_VERSYM);
    SectionHeader dynamic = find(SHT_DYNSYM);
    int[] indices = new int[dynamic == null ? 0 : (int) (dynamic.size() / SYMBOL_SIZE)];
    Arrays.setAll(
        indices,
        i ->
            table == null
                ? VER_NDX_GLOBAL
                : LittleEndian.u16(bytes, table.offset() + i * Short.BYTES));
    return indices;
  }

  /** The names of the versions that the file defines or needs, by their indices. */
  public Map<Integer, String> versionNames() {
    Map<Integer, String> names = new HashMap<>();
    SectionHeader defined = find(SHT_GNU_VERDEF);
    for (int at = 0, next = 1; defined != null && next != 0; at += next) {
      ByteReader in = new ByteReader(bytes, defined.offset() + at + Short.BYTES);
      boolean base = (in.u16() & VER_FLG_BASE) != 0;
      int index = in.u16();
      in.skip(Short.BYTES + Integer.BYTES); // the count of names, and the hash
      int name = LittleEndian.i32(bytes, defined.offset() + at + in.size32());
      names.put(index, base ? "" : linkedString(defined, name));
      next = in.size32();
    }
    SectionHeader needed = find(SHT_GNU_VERNEED);
    for (int at = 0, next = 1; needed != null && next != 0; at += next) {
      ByteReader file = new ByteReader(bytes, needed.offset() + at + Long.BYTES);
      for (int entry = at + file.size32(), step = 1; step != 0; entry += step) {
        ByteReader in =
            new ByteReader(bytes, needed.offset() + entry + Integer.BYTES + Short.BYTES);
        names.put(in.u16(), linkedString(needed, in.size32()));
        step = in.size32();
      }
      next = file.size32();
    }
    return names;
  }

  private static @Nullable SectionHeader find(List<SectionHeader> sections, int type) {
    for (SectionHeader section : sections) {
      if (section.type() == type) {
        return section;
      }
    }
    return null;
  }

  private static ElfFile parse(byte[] bytes, int start) {
    ByteReader in = new ByteReader(bytes, start);
    DamagedFileException.require(
        in.i32() == MAGIC && in.u8() == ELFCLASS64 && in.u8() == ELFDATA2LSB,
        "it is not 64-bit little-endian ELF");
    in = new ByteReader(bytes, start + EI_NIDENT);
    int type = in.u16();
    int machine = in.u16();
    in.skip(Integer.BYTES + 2 * Long.BYTES); // the version, the entry and the program headers
    int table = in.size64();
    in.skip(Integer.BYTES + 4 * Short.BYTES); // the flags and the sizes of headers
    int count = in.u16();
    int names = in.u16();
    DamagedFileException.require(table != 0, "it has no section table");
    table += start;
    SectionHeader first = readSection(bytes, start, table, -1);
    count = count == 0 ? (int) first.size() : count;
    names = names == SHN_XINDEX ? first.link() : names;
    Objects.checkFromIndexSize(table, (long) count * SECTION_HEADER_SIZE, bytes.length);
    int strings =
        readSection(
                bytes, start, table + Objects.checkIndex(names, count) * SECTION_HEADER_SIZE, -1)
            .offset();
    List<SectionHeader> sections = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      sections.add(readSection(bytes, start, table + i * SECTION_HEADER_SIZE, strings));
    }
    return new ElfFile(
        bytes,
        type,
        machine,
        sections,
        readSymbols(bytes, sections, type == ET_DYN ? SHT_DYNSYM : SHT_SYMTAB));
  }

  private static SectionHeader readSection(byte[] bytes, int start, int at, int strings) {
    ByteReader in = new ByteReader(bytes, at);
    int name = in.size32();
    SectionHeader section =
        new SectionHeader(
            strings < 0 ? "" : LittleEndian.string(bytes, strings + name),
            in.i32(),
            in.i64(),
            in.i64(),
            start + in.size64(),
            in.i64(),
            in.i32(),
            in.i32(),
            Math.max(1, in.i64()),
            in.i64());
    Objects.checkIndex(section.size(), LARGEST_SECTION);
    if (section.type() != SHT_NOBITS && section.type() != SHT_NULL) {
      Objects.checkFromIndexSize(section.offset(), section.size(), bytes.length);
    }
    DamagedFileException.require(
        Long.bitCount(section.alignment()) == 1 && section.alignment() <= LARGEST_ALIGNMENT,
        "a section has an impossible alignment");
    return section;
  }

  private static ElfSymbol[] readSymbols(
      byte[] bytes, List<SectionHeader> sections, int tableType) {
    SectionHeader table = find(sections, tableType);
    if (table == null) {
      return new ElfSymbol[0];
    }
    SectionHeader extension = find(sections, SHT_SYMTAB_SHNDX);
    int strings = sections.get(table.link()).offset();
    ElfSymbol[] symbols = new ElfSymbol[(int) (table.size() / SYMBOL_SIZE)];
    ByteReader in = new ByteReader(bytes, table.offset());
    for (int i = 0; i < symbols.length; i++) {
      int name = in.size32();
      int info = in.u8();
      int visibility = in.u8() & VISIBILITY_MASK;
      int section = in.u16();
      if (section == SHN_XINDEX && extension != null) {
        section = LittleEndian.i32(bytes, extension.offset() + i * Integer.BYTES);
      } else if (section >= SHN_LORESERVE) {
        section -= 1 << Short.SIZE;
      }
      DamagedFileException.require(
          section < sections.size()
              && (section >= 0 || section == SHN_ABS || section == SHN_COMMON),
          "a symbol is in a section that does not exist");
      symbols[i] =
          new ElfSymbol(
              name == 0 ? "" : LittleEndian.string(bytes, strings + name),
              info >> ElfSymbol.BINDING_SHIFT,
              info & TYPE_MASK,
              visibility,
              section,
              in.i64(),
              in.i64());
    }
    return symbols;
  }
}
