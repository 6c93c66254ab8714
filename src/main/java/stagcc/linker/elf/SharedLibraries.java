package stagcc.linker.elf;

import static stagcc.object.elf.Elf.STB_WEAK;
import static stagcc.object.elf.Elf.STT_FUNC;
import static stagcc.object.elf.Elf.STT_GNU_IFUNC;
import static stagcc.object.elf.Elf.STV_DEFAULT;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.linker.elf.input.Input;
import stagcc.linker.elf.input.SharedLibrary;
import stagcc.object.elf.ElfSymbol;

/**
 * The shared libraries of a link. Their symbols are never entered one by one: each undefined name
 * is looked up in a library's own table, which outlives the link.
 */
final class SharedLibraries {
  private final ElfOptions options;
  private final LinkContext context;
  private final SymbolTable symbols;
  private final List<SharedFile> libraries = new ArrayList<>();

  SharedLibraries(ElfOptions options, LinkContext context, SymbolTable symbols) {
    this.options = options;
    this.context = context;
    this.symbols = symbols;
  }

  /** The list is live, and in the end holds only the libraries that are needed. */
  List<SharedFile> files() {
    return libraries;
  }

  void add(String name, SharedLibrary library, Input input) {
    String soname =
        !library.soname().isEmpty()
            ? library.soname()
            : input.searched() ? name.substring(name.lastIndexOf('/') + 1) : name;
    for (SharedFile earlier : libraries) {
      if (earlier.soname.equals(soname)) {
        earlier.needed |= !input.mode().asNeeded();
        return;
      }
    }
    libraries.add(new SharedFile(name, soname, library, !input.mode().asNeeded()));
    for (ElfSymbol entry : library.imports()) {
      LinkSymbol symbol = symbols.intern(entry.name());
      symbol.usedByLibrary = true;
      symbol.wantedByLibrary |= entry.binding() != STB_WEAK;
      symbols.trace(name, true, entry.name());
    }
    for (String traced : new TreeSet<>(options.traced)) {
      if (library.defines(traced)) {
        symbols.trace(name, false, traced);
      }
    }
  }

  /** Binds an undefined symbol to the first shared library so far that has it. */
  boolean bind(LinkSymbol symbol) {
    for (int i = 0; i < libraries.size() && symbol.visibility == STV_DEFAULT; i++) {
      SharedLibrary.Export export = libraries.get(i).library.find(symbol.name);
      if (export != null) {
        symbol.state = LinkSymbol.State.SHARED;
        symbol.library = libraries.get(i);
        symbol.export = export;
        symbol.type = export.symbol().type() == STT_GNU_IFUNC ? STT_FUNC : export.symbol().type();
        symbol.size = export.symbol().size();
        return true;
      }
    }
    return false;
  }

  /**
   * Decides which libraries {@code --as-needed} keeps, and unbinds what only the others defined.
   */
  void settle() {
    for (LinkSymbol symbol : symbols.all()) {
      if (symbol.library != null && symbol.usedStrongly && symbol.visibility == STV_DEFAULT) {
        symbol.library.needed = true;
      }
    }
    for (SharedFile user : libraries) {
      if (user.needed) {
        checkImports(user);
      }
    }
    for (LinkSymbol symbol : symbols.all()) {
      if (symbol.library != null && (!symbol.library.needed || symbol.visibility != STV_DEFAULT)) {
        symbol.state = LinkSymbol.State.UNDEFINED;
        symbol.library = null;
        symbol.export = null;
      }
    }
    libraries.removeIf(library -> !library.needed);
  }

  /** A library's own references can be judged only if every library that it needs is at hand. */
  private void checkImports(SharedFile user) {
    int known = 0;
    for (SharedFile other : libraries) {
      known += user.library.needed().contains(other.soname) ? 1 : 0;
    }
    boolean strict =
        known == user.library.needed().size()
            && !options.has(Switch.ALLOW_LIBRARY_UNDEFINED)
            && (!options.isShared() || options.has(Switch.FORBID_LIBRARY_UNDEFINED));
    for (ElfSymbol entry : user.library.imports()) {
      LinkSymbol symbol = symbols.intern(entry.name());
      if (entry.binding() == STB_WEAK) {
        continue;
      }
      if (symbol.library != null && !user.library.needed().contains(symbol.library.soname)) {
        symbol.library.needed |= !options.isShared();
      } else if (strict
          && symbol.isUndefined()
          && !LinkerSymbols.isProvided(symbol.name, options)
          && libraries.stream().noneMatch(other -> other.library.defines(symbol.name))) {
        context.report(LinkerMessage.UNDEFINED_SYMBOL, user.name, symbol.name);
      }
    }
  }
}
