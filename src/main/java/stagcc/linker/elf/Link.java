package stagcc.linker.elf;

import java.util.ArrayList;
import java.util.List;
import stagcc.host.Workers;
import stagcc.linker.common.LinkContext;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;

/** The files and symbols of one link, once every name is bound. */
record Link(
    ElfOptions options,
    LinkContext context,
    SymbolTable symbols,
    List<ObjectFile> objects,
    List<SharedFile> libraries) {
  /** Whether the output has a dynamic section. A static PIE does, to relocate itself. */
  boolean isDynamic() {
    return options.isPositionIndependent() || !libraries.isEmpty();
  }

  /** Whether a loader will bind the output's symbols. */
  boolean hasLoader() {
    return options.isShared() || (isDynamic() && !options.has(Switch.NO_INTERPRETER));
  }

  /** The symbols that the command line uses. */
  List<String> rootNames() {
    List<String> names = new ArrayList<>(options.roots);
    names.addAll(List.of(options.entrySymbol(), options.initializer, options.finalizer));
    names.addAll(LinkerSymbols.assignedFrom(options));
    return names;
  }

  Workers workers() {
    long bytes = 0;
    for (ObjectFile file : objects) {
      bytes += file.elf.bytes().length;
    }
    return LinkContext.workers(bytes);
  }
}
