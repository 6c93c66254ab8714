package stagcc.object.elf;

import static stagcc.object.elf.Elf.SHT_NULL;

import stagcc.object.ByteWriter;

/**
 * An entry of the section table. {@code offset} counts from the start of the array that holds the
 * file.
 */
public record SectionHeader(
    String name,
    int type,
    long flags,
    long address,
    int offset,
    long size,
    int link,
    int info,
    long alignment,
    long entrySize) {
  public static final SectionHeader NULL = new SectionHeader("", SHT_NULL, 0, 0, 0, 0, 0, 0, 0, 0);

  public boolean has(long flag) {
    return (flags & flag) != 0;
  }

  public void write(ByteWriter out, int nameOffset) {
    out.u32(nameOffset).u32(type).u64(flags).u64(address).u64(offset).u64(size);
    out.u32(link).u32(info).u64(alignment).u64(entrySize);
  }
}
