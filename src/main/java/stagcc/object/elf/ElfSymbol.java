package stagcc.object.elf;

import static stagcc.object.elf.Elf.SHN_LORESERVE;
import static stagcc.object.elf.Elf.SHN_UNDEF;
import static stagcc.object.elf.Elf.SHN_XINDEX;
import static stagcc.object.elf.Elf.STB_LOCAL;
import static stagcc.object.elf.Elf.STT_NOTYPE;
import static stagcc.object.elf.Elf.STV_DEFAULT;

import stagcc.object.ByteWriter;

/**
 * An entry of a symbol table.
 *
 * @param section an index, or one of the {@code SHN} constants
 */
public record ElfSymbol(
    String name, int binding, int type, int visibility, int section, long value, long size) {
  public static final ElfSymbol NULL =
      new ElfSymbol("", STB_LOCAL, STT_NOTYPE, STV_DEFAULT, SHN_UNDEF, 0, 0);

  static final int BINDING_SHIFT = 4;

  public boolean isUndefined() {
    return section == SHN_UNDEF;
  }

  public void write(ByteWriter out, int nameOffset) {
    out.u32(nameOffset).u8(binding << BINDING_SHIFT | type).u8(visibility);
    out.u16(Math.min(section, SHN_LORESERVE) == SHN_LORESERVE ? SHN_XINDEX : section)
        .u64(value)
        .u64(size);
  }
}
