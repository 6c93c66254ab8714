package stagcc.object.macho;

import static java.nio.charset.StandardCharsets.UTF_8;
import static stagcc.object.macho.MachO.FAT_MAGIC;
import static stagcc.object.macho.MachO.LC_SEGMENT_64;
import static stagcc.object.macho.MachO.LC_SYMTAB;
import static stagcc.object.macho.MachO.MACH_HEADER_SIZE;
import static stagcc.object.macho.MachO.MH_MAGIC_64;
import static stagcc.object.macho.MachO.NAME_WIDTH;
import static stagcc.object.macho.MachO.N_EXT;
import static stagcc.object.macho.MachO.N_SECT;
import static stagcc.object.macho.MachO.N_STAB;
import static stagcc.object.macho.MachO.N_TYPE;
import static stagcc.object.macho.MachO.N_UNDF;
import static stagcc.object.macho.MachO.RELOCATION_INFO_SIZE;
import static stagcc.object.macho.MachO.SECTION_TYPE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import stagcc.object.ByteReader;
import stagcc.object.ByteWriter;
import stagcc.object.DamagedFileException;
import stagcc.object.LittleEndian;
import stagcc.object.StringTable;

/**
 * The load commands, sections and symbols of a Mach-O file, checked against its bounds. It never
 * changes.
 */
public record MachOFile(
    byte[] bytes,
    int cpuType,
    int fileType,
    int flags,
    List<Command> commands,
    List<Segment> segments,
    List<SectionEntry> sections,
    List<Entry> symbols) {
  private static final int LARGEST_ALIGNMENT = 20;
  private static final long LARGEST_ADDRESS = 1L << 46;
  private static final int FAT_ARCH_TAIL = 4;

  /** A load command, at an offset in the file. */
  public record Command(int type, int offset, int size) {}

  /** {@code segment_command_64} */
  public record Segment(
      String name,
      long address,
      long size,
      long fileOffset,
      long fileSize,
      int mostProtection,
      int protection,
      int sectionCount,
      int flags) {}

  /** {@code section_64}; the alignment is an exponent. */
  public record SectionEntry(
      String name,
      String segment,
      long address,
      long size,
      int offset,
      int alignment,
      int relocations,
      int relocationCount,
      int flags,
      int reserved1,
      int reserved2) {
    public int type() {
      return flags & SECTION_TYPE;
    }

    public void write(ByteWriter out) {
      writeName(writeName(out, name), segment).u64(address).u64(size).u32(offset).u32(alignment);
      out.u32(relocations).u32(relocationCount).u32(flags).u32(reserved1).u32(reserved2).u32(0);
    }
  }

  /** {@code nlist_64}; sections count from 1. */
  public record Entry(String name, int type, int section, int description, long value) {
    public boolean isDebugging() {
      return (type & N_STAB) != 0;
    }

    public boolean isExternal() {
      return !isDebugging() && (type & N_EXT) != 0;
    }

    public boolean isUndefined() {
      return !isDebugging() && (type & N_TYPE) == N_UNDF;
    }

    public boolean isCommon() {
      return isUndefined() && value != 0;
    }

    public boolean isInSection() {
      return !isDebugging() && (type & N_TYPE) == N_SECT;
    }

    public void write(ByteWriter out, StringTable names) {
      out.u32(names.add(name)).u8(type).u8(section).u16(description).u64(value);
    }
  }

  /** {@code relocation_info}; the length is an exponent. */
  public record Relocation(
      int offset, int symbol, boolean relative, int length, boolean external, int type) {
    private static final int SYMBOL_MASK = 0xffffff;
    private static final int RELATIVE_BIT = 24;
    private static final int LENGTH_BIT = 25;
    private static final int EXTERNAL_BIT = 27;
    private static final int TYPE_BIT = 28;

    static Relocation of(int offset, int word) {
      return new Relocation(
          offset,
          word & SYMBOL_MASK,
          (word >> RELATIVE_BIT & 1) != 0,
          word >> LENGTH_BIT & 3,
          (word >> EXTERNAL_BIT & 1) != 0,
          word >>> TYPE_BIT);
    }

    /** For {@code ARM64_RELOC_ADDEND}: the signed number in place of a symbol. */
    public int addend() {
      return symbol << Byte.SIZE >> Byte.SIZE;
    }

    public void write(ByteWriter out) {
      out.u32(offset)
          .u32(
              symbol & SYMBOL_MASK
                  | (relative ? 1 : 0) << RELATIVE_BIT
                  | length << LENGTH_BIT
                  | (external ? 1 : 0) << EXTERNAL_BIT
                  | type << TYPE_BIT);
    }
  }

  public static boolean isMachO(byte[] bytes) {
    return bytes.length >= MACH_HEADER_SIZE && LittleEndian.i32(bytes, 0) == MH_MAGIC_64;
  }

  /** One CPU's part of a universal file; any other file as it is. */
  public static byte[] slice(byte[] bytes, int cpuType) {
    if (bytes.length < Long.BYTES
        || Integer.reverseBytes(LittleEndian.i32(bytes, 0)) != FAT_MAGIC) {
      return bytes;
    }
    return DamagedFileException.guard(
        () -> {
          ByteReader in = new ByteReader(bytes, Integer.BYTES);
          for (int left = Integer.reverseBytes(in.i32()); left > 0; left--) {
            int type = Integer.reverseBytes(in.i32());
            in.skip(Integer.BYTES);
            int offset = Integer.reverseBytes(in.i32());
            int size = Integer.reverseBytes(in.i32());
            in.skip(FAT_ARCH_TAIL);
            if (type == cpuType) {
              return Arrays.copyOfRange(
                  bytes, Objects.checkFromIndexSize(offset, size, bytes.length), offset + size);
            }
          }
          throw new DamagedFileException("it has no part for this CPU");
        });
  }

  /** Reads a file; throws {@link DamagedFileException}. */
  public static MachOFile read(byte[] bytes) {
    DamagedFileException.require(isMachO(bytes), "it is not 64-bit Mach-O");
    return DamagedFileException.guard(() -> parse(bytes));
  }

  /** Writes the name of a segment or section in its field. */
  public static ByteWriter writeName(ByteWriter out, String name) {
    return out.bytes(Arrays.copyOf(name.getBytes(UTF_8), NAME_WIDTH));
  }

  public List<Command> commands(int type) {
    return commands.stream().filter(command -> command.type == type).toList();
  }

  /** A reader of what follows a command's type and size. */
  public ByteReader body(Command command) {
    return new ByteReader(bytes, command.offset + 2 * Integer.BYTES);
  }

  /** The path in a command that starts with one, such as {@code LC_LOAD_DYLIB}. */
  public String path(Command command) {
    return LittleEndian.string(bytes, command.offset + body(command).size32());
  }

  public List<Relocation> relocations(SectionEntry section) {
    List<Relocation> relocations = new ArrayList<>(section.relocationCount);
    ByteReader in = new ByteReader(bytes, section.relocations);
    for (int i = 0; i < section.relocationCount; i++) {
      relocations.add(Relocation.of(in.i32(), in.i32()));
    }
    return relocations;
  }

  private static MachOFile parse(byte[] bytes) {
    ByteReader in = new ByteReader(bytes, Integer.BYTES);
    int cpuType = in.i32();
    in.skip(Integer.BYTES);
    int fileType = in.i32();
    int count = in.size32();
    in.skip(Integer.BYTES);
    MachOFile file =
        new MachOFile(
            bytes,
            cpuType,
            fileType,
            in.i32(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    for (int at = MACH_HEADER_SIZE;
        file.commands.size() < count;
        at += file.commands.getLast().size) {
      Command command =
          new Command(LittleEndian.i32(bytes, at), at, LittleEndian.i32(bytes, at + Integer.BYTES));
      DamagedFileException.require(
          command.size >= 2 * Integer.BYTES && command.size <= bytes.length - at,
          "a load command has an impossible size");
      file.commands.add(command);
      if (command.type == LC_SEGMENT_64) {
        file.readSegment(file.body(command));
      } else if (command.type == LC_SYMTAB) {
        file.readSymbols(file.body(command));
      }
    }
    for (Entry symbol : file.symbols) {
      DamagedFileException.require(
          !symbol.isInSection() || (symbol.section >= 1 && symbol.section <= file.sections.size()),
          "a symbol is in a section that does not exist");
    }
    return file;
  }

  private void readSegment(ByteReader in) {
    Segment segment =
        new Segment(
            in.fixedString(NAME_WIDTH),
            in.i64(),
            in.i64(),
            in.i64(),
            in.i64(),
            in.i32(),
            in.i32(),
            in.size32(),
            in.i32());
    segments.add(segment);
    for (int i = 0; i < segment.sectionCount; i++) {
      SectionEntry section =
          new SectionEntry(
              in.fixedString(NAME_WIDTH),
              in.fixedString(NAME_WIDTH),
              in.i64(),
              in.i64(),
              in.size32(),
              in.size32(),
              in.size32(),
              in.size32(),
              in.i32(),
              in.i32(),
              in.i32());
      in.skip(Integer.BYTES);
      Objects.checkFromIndexSize(section.address, section.size, LARGEST_ADDRESS);
      Objects.checkFromIndexSize(
          section.offset, MachO.isZeroFill(section.flags) ? 0 : section.size, bytes.length);
      Objects.checkFromIndexSize(
          section.relocations, (long) section.relocationCount * RELOCATION_INFO_SIZE, bytes.length);
      DamagedFileException.require(
          section.alignment <= LARGEST_ALIGNMENT, "a section has an impossible alignment");
      sections.add(section);
    }
  }

  private void readSymbols(ByteReader command) {
    ByteReader in = new ByteReader(bytes, command.size32());
    int count = command.size32();
    int strings = command.size32();
    for (int i = 0; i < count; i++) {
      int name = in.size32();
      symbols.add(
          new Entry(
              name == 0 ? "" : LittleEndian.string(bytes, strings + name),
              in.u8(),
              in.u8(),
              in.u16(),
              in.i64()));
    }
  }
}
