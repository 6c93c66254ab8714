package stagcc.linker.elf;

import static stagcc.object.elf.Elf.SHN_COMMON;
import static stagcc.object.elf.Elf.STB_GLOBAL;
import static stagcc.object.elf.Elf.STB_LOCAL;
import static stagcc.object.elf.Elf.STB_WEAK;
import static stagcc.object.elf.Elf.STT_COMMON;
import static stagcc.object.elf.Elf.STT_NOTYPE;
import static stagcc.object.elf.Elf.STT_OBJECT;
import static stagcc.object.elf.Elf.STV_DEFAULT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.object.DamagedFileException;
import stagcc.object.elf.ElfSymbol;

/** The global symbols of a link, and the rules by which one definition beats another. */
final class SymbolTable {
  private static final long LARGEST_COMMON = 1L << 46;

  /** Definitions, from the one that gives way first. A shared library's counts as none. */
  private enum Strength {
    NONE,
    WEAK,
    COMMON,
    STRONG;

    static Strength of(int binding) {
      return binding == STB_GLOBAL ? STRONG : WEAK;
    }
  }

  private final ElfOptions options;
  private final LinkContext context;
  private final Map<String, LinkSymbol> byName = new HashMap<>(1024);
  private final List<LinkSymbol> inOrder = new ArrayList<>();

  /** The symbols that were undefined when last looked at. */
  private final List<LinkSymbol> pending = new ArrayList<>();

  SymbolTable(ElfOptions options, LinkContext context) {
    this.options = options;
    this.context = context;
  }

  /** All symbols, in the order of their first mention. */
  List<LinkSymbol> all() {
    return inOrder;
  }

  /** A list that grows as references come, and that holds at least every undefined symbol. */
  List<LinkSymbol> pending() {
    return pending;
  }

  @Nullable LinkSymbol find(String name) {
    return byName.get(name);
  }

  LinkSymbol intern(String name) {
    LinkSymbol symbol = byName.get(name);
    if (symbol == null) {
      symbol = new LinkSymbol(name);
      byName.put(name, symbol);
      inOrder.add(symbol);
      pending.add(symbol);
    }
    return symbol;
  }

  /** Enters an object's symbols. */
  void add(ObjectFile file) {
    ElfSymbol[] entries = file.elf.symbols();
    for (int i = 0; i < entries.length; i++) {
      ElfSymbol entry = entries[i];
      InputSection section = entry.section() > 0 ? file.sections[entry.section()] : null;
      if (entry.binding() == STB_LOCAL) {
        file.symbols[i] = new LinkSymbol(entry.name());
        take(file.symbols[i], entry, file, section);
        continue;
      }
      if (entry.name().equals("__gnu_lto_slim")) {
        throw new DamagedFileException(
            "it holds only gcc's intermediate language; rebuild it without -flto, or with"
                + " -ffat-lto-objects");
      }
      boolean refers =
          entry.isUndefined() || (entry.section() > 0 && (section == null || !section.live));
      LinkSymbol symbol = refers ? refer(entry, file) : define(entry, file, section);
      file.symbols[i] = symbol;
      symbol.usedByObject = true;
      if (entry.visibility() != STV_DEFAULT
          && (symbol.visibility == STV_DEFAULT || entry.visibility() < symbol.visibility)) {
        symbol.visibility = entry.visibility();
      }
      if (!options.traced.isEmpty()) {
        trace(file.name, refers, entry.name());
      }
    }
  }

  void trace(String file, boolean refers, String name) {
    if (options.traced.contains(name)) {
      context
          .invocation()
          .out()
          .println(file + (refers ? ": reference to " : ": definition of ") + name);
    }
  }

  private LinkSymbol refer(ElfSymbol entry, ObjectFile file) {
    String name = entry.name();
    if (!options.wrapped.isEmpty()) {
      String real = name.startsWith("__real_") ? name.substring("__real_".length()) : "";
      name =
          options.wrapped.contains(name)
              ? "__wrap_" + name
              : options.wrapped.contains(real) ? real : name;
    }
    LinkSymbol symbol = intern(name);
    symbol.usedStrongly |= entry.binding() != STB_WEAK;
    if (symbol.file == null) {
      symbol.file = file;
    }
    if (symbol.isUndefined() && symbol.type == STT_NOTYPE) {
      symbol.type = entry.type();
    }
    return symbol;
  }

  private LinkSymbol define(ElfSymbol entry, ObjectFile file, @Nullable InputSection section) {
    String name = entry.name();
    int at = name.indexOf('@');
    boolean isDefault = at >= 0 && name.startsWith("@@", at);
    LinkSymbol symbol = intern(isDefault ? name.substring(0, at) : name);
    boolean common = entry.section() == SHN_COMMON;
    Strength strength = common ? Strength.COMMON : Strength.of(entry.binding());
    Strength standing =
        symbol.state == LinkSymbol.State.COMMON
            ? Strength.COMMON
            : symbol.isDefined() ? Strength.of(symbol.binding) : Strength.NONE;
    boolean same = symbol.isDefined() && symbol.section == section && symbol.value == entry.value();
    if (common) {
      DamagedFileException.require(
          Long.bitCount(entry.value()) <= 1
              && (entry.value() | entry.size()) >>> 1 < LARGEST_COMMON
              && entry.value() <= Integer.MAX_VALUE,
          "a common symbol is impossibly large");
    }
    if (strength.compareTo(standing) > 0) {
      take(symbol, entry, file, section);
    } else if (common && strength == standing) {
      symbol.size = Math.max(symbol.size, entry.size());
      symbol.value = Math.max(symbol.value, entry.value());
    } else if (strength == Strength.STRONG && !same && !options.has(Switch.MULTIPLE_DEFINITIONS)) {
      context.report(
          LinkerMessage.DUPLICATE_SYMBOL,
          file.name,
          name,
          symbol.file == null ? "the command line" : symbol.file.name);
    }
    if (at >= 0 && symbol.file == file) {
      symbol.version = name.substring(at + (isDefault ? 2 : 1));
    }
    return symbol;
  }

  private static void take(
      LinkSymbol symbol, ElfSymbol entry, ObjectFile file, @Nullable InputSection section) {
    symbol.define(section, entry.value());
    symbol.state =
        entry.section() == SHN_COMMON ? LinkSymbol.State.COMMON : LinkSymbol.State.DEFINED;
    symbol.file = file;
    symbol.size = entry.size();
    symbol.type = entry.type() == STT_COMMON ? STT_OBJECT : entry.type();
    symbol.binding = entry.binding();
    symbol.library = null;
    symbol.export = null;
  }
}
