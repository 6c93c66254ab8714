package stagcc.object.elf;

import static stagcc.object.elf.Elf.EI_NIDENT;
import static stagcc.object.elf.Elf.ELFCLASS64;
import static stagcc.object.elf.Elf.ELFDATA2LSB;
import static stagcc.object.elf.Elf.ELFOSABI_GNU;
import static stagcc.object.elf.Elf.EV_CURRENT;
import static stagcc.object.elf.Elf.FILE_HEADER_SIZE;
import static stagcc.object.elf.Elf.MAGIC;
import static stagcc.object.elf.Elf.PROGRAM_HEADER_SIZE;
import static stagcc.object.elf.Elf.SECTION_HEADER_SIZE;
import static stagcc.object.elf.Elf.SHN_LORESERVE;
import static stagcc.object.elf.Elf.SHN_XINDEX;
import static stagcc.object.elf.Elf.SHT_NULL;

import stagcc.object.ByteWriter;

/**
 * The start of an ELF file. The program headers follow it, and the last section holds the sections'
 * names.
 */
public record FileHeader(
    int type,
    int machine,
    boolean usesGnuFeatures,
    long entry,
    int segments,
    long sectionTable,
    int sections) {
  public byte[] toBytes() {
    boolean extended = sections >= SHN_LORESERVE;
    ByteWriter out = new ByteWriter(FILE_HEADER_SIZE);
    out.u32(MAGIC)
        .u8(ELFCLASS64)
        .u8(ELFDATA2LSB)
        .u8(EV_CURRENT)
        .u8(usesGnuFeatures ? ELFOSABI_GNU : 0)
        .align(EI_NIDENT);
    out.u16(type)
        .u16(machine)
        .u32(EV_CURRENT)
        .u64(entry)
        .u64(segments > 0 ? FILE_HEADER_SIZE : 0)
        .u64(sectionTable)
        .u32(0);
    out.u16(FILE_HEADER_SIZE)
        .u16(segments > 0 ? PROGRAM_HEADER_SIZE : 0)
        .u16(segments)
        .u16(SECTION_HEADER_SIZE);
    return out.u16(extended ? 0 : sections).u16(extended ? SHN_XINDEX : sections - 1).toArray();
  }

  /** Section 0, which holds the counts that are too large for this header. */
  public SectionHeader firstSection() {
    return sections < SHN_LORESERVE
        ? SectionHeader.NULL
        : new SectionHeader("", SHT_NULL, 0, 0, 0, sections, sections - 1, 0, 0, 0);
  }
}
