package stagcc.linker.macho;

import static stagcc.object.macho.MachO.NLIST_SIZE;
import static stagcc.object.macho.MachO.N_ABS;
import static stagcc.object.macho.MachO.N_EXT;
import static stagcc.object.macho.MachO.N_PEXT;
import static stagcc.object.macho.MachO.N_SECT;
import static stagcc.object.macho.MachO.N_UNDF;
import static stagcc.object.macho.MachO.N_WEAK_DEF;
import static stagcc.object.macho.MachO.N_WEAK_REF;
import static stagcc.object.macho.MachO.REFERENCED_DYNAMICALLY;

import java.util.Comparator;
import java.util.List;
import stagcc.object.ByteWriter;
import stagcc.object.StringTable;
import stagcc.object.macho.MachOFile;

/**
 * The output's symbol table: locals and the debug map, then exports, then imports, the last two by
 * name.
 */
final class SymbolList {
  private static final int ORDINAL_SHIFT = 8;

  final ByteWriter entries = new ByteWriter();
  final StringTable names = new StringTable();
  final List<MachOSymbol> exports;
  final List<MachOSymbol> imports;
  final int locals;

  SymbolList(MachOLink link, List<MachOSymbol> bound) {
    for (AtomizedObject object :
        link.options().stripLocals ? List.<AtomizedObject>of() : link.objects()) {
      for (MachOSymbol symbol : object.symbols) {
        if (!symbol.exported && symbol.file.equals(object.name) && isListed(symbol)) {
          add(symbol, symbol.global ? N_PEXT : 0);
        }
      }
    }
    DebugMap.entries(link).forEach(entry -> entry.write(entries, names));
    locals = entries.size() / NLIST_SIZE;
    Comparator<MachOSymbol> byName = Comparator.comparing(symbol -> symbol.name);
    exports =
        link.globals().values().stream()
            .filter(symbol -> symbol.exported && (symbol.atom == null || symbol.atom.live))
            .sorted(byName)
            .toList();
    exports.forEach(symbol -> add(symbol, N_EXT));
    imports = bound.stream().filter(symbol -> symbol.imported).sorted(byName).toList();
    for (MachOSymbol symbol : imports) {
      symbol.number = entries.size() / NLIST_SIZE;
      new MachOFile.Entry(
              symbol.name,
              N_UNDF | N_EXT,
              0,
              ChainedFixups.ordinal(symbol) << ORDINAL_SHIFT
                  | (ChainedFixups.isWeakImport(symbol) ? N_WEAK_REF : 0),
              0)
          .write(entries, names);
    }
  }

  /** Names that start with {@code l} or {@code L} are the assembler's and the linker's own. */
  static boolean isListed(MachOSymbol symbol) {
    return symbol.atom != null
        && symbol.atom.live
        && !symbol.name.isEmpty()
        && (symbol.global || Character.toLowerCase(symbol.name.charAt(0)) != 'l');
  }

  private void add(MachOSymbol symbol, int scope) {
    symbol.number = entries.size() / NLIST_SIZE;
    int description =
        symbol.name.equals(MachOLinker.EXECUTABLE_HEADER)
            ? REFERENCED_DYNAMICALLY
            : symbol.weak && symbol.exported ? N_WEAK_DEF : 0;
    new MachOFile.Entry(
            symbol.name,
            (symbol.atom == null ? N_ABS : N_SECT) | scope,
            symbol.atom == null ? 0 : symbol.atom.placed().section,
            description,
            symbol.address())
        .write(entries, names);
  }
}
