package stagcc.linker.elf.input;

import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.SHN_ABS;
import static stagcc.object.elf.Elf.SHT_PROGBITS;
import static stagcc.object.elf.Elf.STB_GLOBAL;
import static stagcc.object.elf.Elf.STT_NOTYPE;
import static stagcc.object.elf.Elf.STV_DEFAULT;

import stagcc.object.elf.ElfFile;
import stagcc.object.elf.ElfSymbol;
import stagcc.object.elf.RelocatableWriter;

/** Wraps a file's bytes as an object, for {@code -b binary}. */
public final class RawData {
  private RawData() {}

  /** An object that defines {@code _binary_NAME_start}, {@code _end} and {@code _size}. */
  public static ElfFile wrap(String name, byte[] bytes, int machine) {
    RelocatableWriter writer = new RelocatableWriter(machine);
    int data =
        writer
            .addSection(".data", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE, 1, 0, bytes, bytes.length)
            .index();
    String stem = "_binary_" + name.replaceAll("\\W", "_");
    writer.addSymbol(
        new ElfSymbol(stem + "_start", STB_GLOBAL, STT_NOTYPE, STV_DEFAULT, data, 0, 0));
    writer.addSymbol(
        new ElfSymbol(stem + "_end", STB_GLOBAL, STT_NOTYPE, STV_DEFAULT, data, bytes.length, 0));
    writer.addSymbol(
        new ElfSymbol(
            stem + "_size", STB_GLOBAL, STT_NOTYPE, STV_DEFAULT, SHN_ABS, bytes.length, 0));
    return ElfFile.read(writer.write(), 0);
  }
}
