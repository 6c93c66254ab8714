package stagcc.linker.elf.input;

import static stagcc.object.elf.Elf.ET_DYN;
import static stagcc.object.elf.Elf.ET_REL;

import stagcc.linker.common.LinkContext;
import stagcc.linker.common.StaticLibrary;
import stagcc.object.DamagedFileException;
import stagcc.object.archive.Archive;
import stagcc.object.elf.ElfFile;

/** An input as it was read. It never changes, so that a resident compiler can keep it. */
public sealed interface LoadedFile
    permits LoadedFile.Relocatable, LoadedFile.Library, SharedLibrary, Script {
  /** An object. */
  record Relocatable(ElfFile elf) implements LoadedFile {}

  /** An archive. */
  record Library(StaticLibrary<ElfFile> archive) implements LoadedFile {}

  /** Tells a file's kind by its first bytes, and reads it; throws {@link DamagedFileException}. */
  static LoadedFile read(byte[] bytes) {
    if (Archive.isArchive(bytes)) {
      return new Library(
          new StaticLibrary<>(Archive.read(bytes), member -> ElfFile.read(member, 0)));
    }
    if (ElfFile.isElf(bytes, 0)) {
      ElfFile elf = ElfFile.read(bytes, 0);
      DamagedFileException.require(
          elf.type() == ET_REL || elf.type() == ET_DYN,
          "it is neither an object nor a shared library");
      return elf.type() == ET_REL ? new Relocatable(elf) : SharedLibrary.of(elf);
    }
    for (byte value : bytes) {
      DamagedFileException.require(value != 0, "file format not recognized");
    }
    return Script.read(LinkContext.text(bytes));
  }
}
