package stagcc.object.macho;

import static stagcc.object.macho.MachO.LC_BUILD_VERSION;
import static stagcc.object.macho.MachO.LC_DYSYMTAB;
import static stagcc.object.macho.MachO.LC_SEGMENT_64;
import static stagcc.object.macho.MachO.LC_SYMTAB;
import static stagcc.object.macho.MachO.MACH_HEADER_SIZE;
import static stagcc.object.macho.MachO.MH_MAGIC_64;
import static stagcc.object.macho.MachO.PLATFORM_MACOS;

import java.util.List;
import stagcc.object.ByteWriter;
import stagcc.target.Target;

/** Writes the header of a Mach-O file and the load commands after it. */
public final class LoadCommands {
  /**
   * The fields of {@code dysymtab_command} between the ranges of symbols and the indirect table,
   * and after it.
   */
  private static final int UNUSED_TABLE_FIELDS = 6;

  private static final int UNUSED_RELOCATION_FIELDS = 4;

  private final ByteWriter out = new ByteWriter();
  private int count;

  /** The bytes of the header and the commands so far. */
  public int size() {
    return MACH_HEADER_SIZE + out.size();
  }

  /** Adds a command, and returns the offset of its body in the file. */
  public int add(int type, ByteWriter body) {
    out.u32(type).u32(2L * Integer.BYTES + body.align(Long.BYTES).size());
    count++;
    return MACH_HEADER_SIZE + out.bytes(body).size() - body.size();
  }

  /** Adds a command whose first field is the offset of a path that follows the others. */
  public void addWithPath(int type, ByteWriter fields, String path) {
    add(type, new ByteWriter().u32(3L * Integer.BYTES + fields.size()).bytes(fields).string(path));
  }

  public void addSegment(MachOFile.Segment segment, List<MachOFile.SectionEntry> sections) {
    ByteWriter body =
        MachOFile.writeName(new ByteWriter(), segment.name())
            .u64(segment.address())
            .u64(segment.size())
            .u64(segment.fileOffset())
            .u64(segment.fileSize());
    body.u32(segment.mostProtection())
        .u32(segment.protection())
        .u32(sections.size())
        .u32(segment.flags());
    sections.forEach(section -> section.write(body));
    add(LC_SEGMENT_64, body);
  }

  public void addBuildVersion(int deployment, int sdk) {
    add(LC_BUILD_VERSION, new ByteWriter().u32(PLATFORM_MACOS).u32(deployment).u32(sdk).u32(0));
  }

  /**
   * Where the symbol tables are, and how many symbols are local, defined for others, and undefined.
   */
  public record SymbolTables(
      long offset,
      int locals,
      int defined,
      int undefined,
      long stringOffset,
      int stringSize,
      long indirectOffset,
      int indirectCount) {}

  public void addSymbolTables(SymbolTables tables) {
    add(
        LC_SYMTAB,
        new ByteWriter()
            .u32(tables.offset)
            .u32((long) tables.locals + tables.defined + tables.undefined)
            .u32(tables.stringOffset)
            .u32(tables.stringSize));
    ByteWriter body =
        new ByteWriter()
            .u32(0)
            .u32(tables.locals)
            .u32(tables.locals)
            .u32(tables.defined)
            .u32((long) tables.locals + tables.defined)
            .u32(tables.undefined);
    add(
        LC_DYSYMTAB,
        body.zeros(UNUSED_TABLE_FIELDS * Integer.BYTES)
            .u32(tables.indirectOffset)
            .u32(tables.indirectCount)
            .zeros(UNUSED_RELOCATION_FIELDS * Integer.BYTES));
  }

  /** Writes the header and the commands over the start of a file. */
  public void writeTo(byte[] file, Target.Cpu cpu, int fileType, int flags) {
    ByteWriter header =
        new ByteWriter()
            .u32(MH_MAGIC_64)
            .u32(MachO.cpuType(cpu))
            .u32(MachO.cpuSubtype(cpu))
            .u32(fileType)
            .u32(count)
            .u32(out.size())
            .u32(flags)
            .u32(0)
            .bytes(out);
    System.arraycopy(header.array(), 0, file, 0, header.size());
  }
}
