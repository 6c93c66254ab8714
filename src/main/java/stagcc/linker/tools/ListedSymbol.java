package stagcc.linker.tools;

import static stagcc.object.elf.Elf.EM_AARCH64;
import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_EXECINSTR;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.SHN_ABS;
import static stagcc.object.elf.Elf.SHN_COMMON;
import static stagcc.object.elf.Elf.SHT_DYNSYM;
import static stagcc.object.elf.Elf.SHT_NOBITS;
import static stagcc.object.elf.Elf.SHT_SYMTAB;
import static stagcc.object.elf.Elf.STB_GNU_UNIQUE;
import static stagcc.object.elf.Elf.STB_LOCAL;
import static stagcc.object.elf.Elf.STB_WEAK;
import static stagcc.object.elf.Elf.STT_FILE;
import static stagcc.object.elf.Elf.STT_GNU_IFUNC;
import static stagcc.object.elf.Elf.STT_OBJECT;
import static stagcc.object.elf.Elf.STT_SECTION;
import static stagcc.object.elf.Elf.VERSYM_HIDDEN;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import stagcc.object.DamagedFileException;
import stagcc.object.elf.ElfFile;
import stagcc.object.elf.ElfSymbol;
import stagcc.object.elf.SectionHeader;
import stagcc.object.macho.MachOFile;

/** A symbol as nm shows it. The letter tells its kind, and is a capital for a global. */
record ListedSymbol(
    String name, char letter, long value, long size, boolean external, boolean defined) {
  /** The symbols of a file of either format; throws {@link DamagedFileException}. */
  static List<ListedSymbol> of(byte[] bytes, boolean dynamic) {
    if (MachOFile.isMachO(bytes)) {
      MachOFile file = MachOFile.read(bytes);
      return file.symbols().stream()
          .filter(symbol -> !symbol.isDebugging())
          .map(symbol -> of(symbol, file))
          .toList();
    }
    DamagedFileException.require(ElfFile.isElf(bytes, 0), "file format not recognized");
    ElfFile file = ElfFile.read(bytes, 0);
    ElfSymbol[] symbols = file.symbols(dynamic ? SHT_DYNSYM : SHT_SYMTAB);
    Map<Integer, String> versions = dynamic ? file.versionNames() : Map.of();
    int[] indices = dynamic ? file.versionIndices() : new int[symbols.length];
    List<ListedSymbol> listed = new ArrayList<>();
    for (int i = 1; i < symbols.length; i++) {
      ElfSymbol symbol = symbols[i];
      boolean mapping = file.machine() == EM_AARCH64 && symbol.name().matches("\\$[xd](\\..*)?");
      if (symbol.type() == STT_FILE || symbol.type() == STT_SECTION || mapping) {
        continue;
      }
      String version = versions.getOrDefault(indices[i] & ~VERSYM_HIDDEN, "");
      String suffix =
          version.isEmpty() || version.equals(symbol.name())
              ? ""
              : (symbol.isUndefined() || (indices[i] & VERSYM_HIDDEN) != 0 ? "@" : "@@") + version;
      listed.add(
          new ListedSymbol(
              symbol.name() + suffix,
              letter(symbol, file),
              symbol.section() == SHN_COMMON ? symbol.size() : symbol.value(),
              symbol.size(),
              symbol.binding() != STB_LOCAL,
              !symbol.isUndefined()));
    }
    return listed;
  }

  private static char letter(ElfSymbol symbol, ElfFile file) {
    boolean object = symbol.type() == STT_OBJECT;
    if (symbol.isUndefined()) {
      return symbol.binding() != STB_WEAK ? 'U' : object ? 'v' : 'w';
    }
    if (symbol.type() == STT_GNU_IFUNC) {
      return 'i';
    }
    if (symbol.binding() == STB_WEAK) {
      return object ? 'V' : 'W';
    }
    if (symbol.binding() == STB_GNU_UNIQUE) {
      return 'u';
    }
    char letter =
        symbol.section() == SHN_COMMON
            ? 'c'
            : symbol.section() == SHN_ABS ? 'a' : letter(file.sections().get(symbol.section()));
    return symbol.binding() == STB_LOCAL ? letter : Character.toUpperCase(letter);
  }

  private static char letter(SectionHeader section) {
    if (!section.has(SHF_ALLOC)) {
      return section.name().startsWith(".debug") ? 'N' : 'n';
    }
    return section.has(SHF_EXECINSTR)
        ? 't'
        : section.type() == SHT_NOBITS ? 'b' : section.has(SHF_WRITE) ? 'd' : 'r';
  }

  private static ListedSymbol of(MachOFile.Entry symbol, MachOFile file) {
    char letter =
        symbol.isCommon()
            ? 'c'
            : symbol.isUndefined()
                ? 'u'
                : !symbol.isInSection()
                    ? 'a'
                    : switch (file.sections().get(symbol.section() - 1).name()) {
                      case "__text" -> 't';
                      case "__data" -> 'd';
                      case "__bss" -> 'b';
                      default -> 's';
                    };
    return new ListedSymbol(
        symbol.name(),
        symbol.isExternal() ? Character.toUpperCase(letter) : letter,
        symbol.value(),
        0,
        symbol.isExternal(),
        letter != 'u');
  }
}
