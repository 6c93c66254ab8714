package stagcc.linker.elf.input;

import static stagcc.object.elf.Elf.DF_1_PIE;
import static stagcc.object.elf.Elf.DT_FLAGS_1;
import static stagcc.object.elf.Elf.DT_NEEDED;
import static stagcc.object.elf.Elf.DT_SONAME;
import static stagcc.object.elf.Elf.DYNAMIC_ENTRY_SIZE;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.SHT_DYNAMIC;
import static stagcc.object.elf.Elf.STB_LOCAL;
import static stagcc.object.elf.Elf.STT_OBJECT;
import static stagcc.object.elf.Elf.VERSYM_HIDDEN;
import static stagcc.object.elf.Elf.VER_NDX_LOCAL;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.object.ByteReader;
import stagcc.object.DamagedFileException;
import stagcc.object.elf.ElfFile;
import stagcc.object.elf.ElfSymbol;
import stagcc.object.elf.SectionHeader;

/** What a link needs to know of a shared library. */
public final class SharedLibrary implements LoadedFile {
  /**
   * A symbol that the library defines.
   *
   * @param version empty if it has none
   * @param older another version of the same name
   */
  public record Export(
      ElfSymbol symbol,
      String version,
      boolean isDefault,
      long alignment,
      boolean readOnly,
      @Nullable Export older) {}

  private final int machine;
  private final Map<String, Export> exports = new HashMap<>();
  private final Map<Long, List<String>> dataNames = new HashMap<>();
  private final List<ElfSymbol> imports = new ArrayList<>();
  private final List<String> needed = new ArrayList<>();
  private String soname = "";

  private SharedLibrary(int machine) {
    this.machine = machine;
  }

  static SharedLibrary of(ElfFile elf) {
    SharedLibrary library = new SharedLibrary(elf.machine());
    library.readDynamic(elf);
    library.readSymbols(elf);
    return library;
  }

  public int machine() {
    return machine;
  }

  /** Empty if it has none. */
  public String soname() {
    return soname;
  }

  public List<String> needed() {
    return needed;
  }

  public List<ElfSymbol> imports() {
    return imports;
  }

  /** The definition of {@code name} or {@code name@VERSION}. */
  public @Nullable Export find(String name) {
    int at = name.indexOf('@');
    Export export = exports.get(at < 0 ? name : name.substring(0, at));
    while (export != null
        && !(at < 0 ? export.isDefault : export.version.equals(name.substring(at + 1)))) {
      export = export.older;
    }
    return export;
  }

  /** Whether it defines any version of a name. */
  public boolean defines(String name) {
    return exports.containsKey(name);
  }

  /** All names of a variable, such as {@code environ} and {@code __environ}. */
  public List<String> aliases(Export export) {
    return dataNames.getOrDefault(export.symbol.value(), List.of());
  }

  private void readDynamic(ElfFile elf) {
    SectionHeader dynamic = elf.find(SHT_DYNAMIC);
    for (int at = 0;
        dynamic != null && at + DYNAMIC_ENTRY_SIZE <= dynamic.size();
        at += DYNAMIC_ENTRY_SIZE) {
      ByteReader in = new ByteReader(elf.bytes(), dynamic.offset() + at);
      long tag = in.i64();
      if (tag == DT_SONAME) {
        soname = elf.linkedString(dynamic, in.i64());
      } else if (tag == DT_NEEDED) {
        needed.add(elf.linkedString(dynamic, in.i64()));
      } else if (tag == DT_FLAGS_1) {
        DamagedFileException.require((in.i64() & DF_1_PIE) == 0, "it is an executable");
      }
    }
  }

  private void readSymbols(ElfFile elf) {
    Map<Integer, String> versions = elf.versionNames();
    ElfSymbol[] symbols = elf.symbols();
    int[] indices = elf.versionIndices();
    for (int i = 1; i < symbols.length; i++) {
      ElfSymbol symbol = symbols[i];
      int version = indices[i];
      if (symbol.isUndefined()) {
        imports.add(symbol);
      } else if (symbol.binding() != STB_LOCAL && version != VER_NDX_LOCAL) {
        SectionHeader section =
            symbol.section() > 0 ? elf.sections().get(symbol.section()) : SectionHeader.NULL;
        long alignment = Long.lowestOneBit(symbol.value() | Math.max(1, section.alignment()));
        boolean readOnly = !section.has(SHF_WRITE) || section.name().startsWith(".data.rel.ro");
        boolean isDefault = (version & VERSYM_HIDDEN) == 0;
        exports.put(
            symbol.name(),
            new Export(
                symbol,
                versions.getOrDefault(version & ~VERSYM_HIDDEN, ""),
                isDefault,
                alignment,
                readOnly,
                exports.get(symbol.name())));
        if (symbol.type() == STT_OBJECT && isDefault && symbol.section() > 0) {
          dataNames.computeIfAbsent(symbol.value(), _ -> new ArrayList<>(1)).add(symbol.name());
        }
      }
    }
  }
}
