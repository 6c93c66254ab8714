package stagcc.linker.elf;

import static stagcc.object.elf.Elf.SHN_ABS;
import static stagcc.object.elf.Elf.SHN_UNDEF;
import static stagcc.object.elf.Elf.SHT_STRTAB;
import static stagcc.object.elf.Elf.SHT_SYMTAB;
import static stagcc.object.elf.Elf.STB_GLOBAL;
import static stagcc.object.elf.Elf.STB_LOCAL;
import static stagcc.object.elf.Elf.STB_WEAK;
import static stagcc.object.elf.Elf.STT_FUNC;
import static stagcc.object.elf.Elf.STT_SECTION;
import static stagcc.object.elf.Elf.STT_TLS;
import static stagcc.object.elf.Elf.STV_DEFAULT;
import static stagcc.object.elf.Elf.STV_HIDDEN;
import static stagcc.object.elf.Elf.STV_INTERNAL;
import static stagcc.object.elf.Elf.SYMBOL_SIZE;
import static stagcc.object.elf.Elf.VER_NDX_LOCAL;

import java.util.ArrayList;
import java.util.List;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.object.ByteWriter;
import stagcc.object.StringTable;
import stagcc.object.elf.ElfSymbol;

/** Describes the output's symbols, for both of its tables, and makes {@code .symtab}. */
final class SymbolEntries {
  private final Link link;
  private final Indirections indirections;
  private final List<LinkSymbol> listed = new ArrayList<>();
  private final InputSection table =
      InputSection.synthetic(".symtab", SHT_SYMTAB, 0, Long.BYTES, SYMBOL_SIZE);
  private final InputSection strings = InputSection.synthetic(".strtab", SHT_STRTAB, 0, 1, 0);
  private int locals;

  SymbolEntries(Link link, Indirections indirections) {
    this.link = link;
    this.indirections = indirections;
  }

  /** A symbol as {@code .dynsym} has it, where its stub may stand for it. */
  ElfSymbol dynamicEntry(LinkSymbol symbol) {
    ElfSymbol own = entry(symbol);
    if (!symbol.addressIsStub) {
      return own;
    }
    int section = symbol.isDefined() ? indirections.stubs().output().index : SHN_UNDEF;
    return new ElfSymbol(
        own.name(),
        own.binding(),
        STT_FUNC,
        own.visibility(),
        section,
        indirections.address(symbol, 0),
        0);
  }

  /** The full table and its names; nothing after {@code -s}. */
  List<InputSection> sections() {
    if (link.options().has(Switch.STRIP_ALL)) {
      return List.of();
    }
    for (ObjectFile file :
        link.options().has(Switch.DISCARD_LOCALS) ? List.<ObjectFile>of() : link.objects()) {
      for (LinkSymbol symbol : file.symbols) {
        if (symbol.binding == STB_LOCAL
            && symbol.type != STT_SECTION
            && !symbol.name.isEmpty()
            && !symbol.name.startsWith(".L")
            && isPresent(symbol)) {
          listed.add(symbol);
        }
      }
    }
    List<LinkSymbol> globals = new ArrayList<>();
    for (LinkSymbol symbol : link.symbols().all()) {
      if (isPresent(symbol)) {
        (isLocalized(symbol) ? listed : globals).add(symbol);
      }
    }
    locals = listed.size() + 1;
    listed.addAll(globals);
    StringTable names = new StringTable();
    int[] offsets = new int[listed.size()];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = names.add(listed.get(i).name);
    }
    table.madeBy(
        (listed.size() + 1L) * SYMBOL_SIZE,
        () -> {
          ByteWriter out = new ByteWriter((int) table.size).zeros(SYMBOL_SIZE);
          for (int i = 0; i < offsets.length; i++) {
            entry(listed.get(i)).write(out, offsets[i]);
          }
          return out;
        });
    return List.of(table, strings.holding(names.bytes()));
  }

  /** Fills in the header fields that name other sections. */
  void linkHeaders() {
    if (table.output != null) {
      table.output.link = strings;
      table.output.info = locals;
    }
  }

  private static boolean isPresent(LinkSymbol symbol) {
    return symbol.isDefined()
        ? symbol.section == null || symbol.section.live
        : symbol.needsDynamicEntry;
  }

  private static boolean isLocalized(LinkSymbol symbol) {
    return symbol.isDefined()
        && (symbol.visibility == STV_HIDDEN
            || symbol.visibility == STV_INTERNAL
            || symbol.versionIndex == VER_NDX_LOCAL);
  }

  private ElfSymbol entry(LinkSymbol symbol) {
    if (!symbol.isDefined()) {
      return new ElfSymbol(
          symbol.name,
          symbol.usedStrongly ? STB_GLOBAL : STB_WEAK,
          symbol.type,
          STV_DEFAULT,
          SHN_UNDEF,
          0,
          0);
    }
    InputSection section = symbol.section;
    int index =
        section == null
            ? SHN_ABS
            : (section.mergedInto != null ? section.mergedInto : section).output().index;
    long value = symbol.type == STT_TLS ? indirections.moduleOffset(symbol) : symbol.address(0);
    return new ElfSymbol(
        symbol.name,
        isLocalized(symbol) ? STB_LOCAL : symbol.binding,
        symbol.type,
        symbol.visibility,
        index,
        value,
        symbol.size);
  }
}
