package stagcc.linker.macho;

import static stagcc.object.macho.MachO.EXPORT_SYMBOL_FLAGS_WEAK_DEFINITION;
import static stagcc.object.macho.MachO.MH_EXECUTE;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import stagcc.linker.common.Glob;
import stagcc.linker.common.LinkContext;
import stagcc.linker.macho.input.MachOOptions;
import stagcc.target.Target;

/** The files and symbols of one link, once every name is bound. */
record MachOLink(
    MachOOptions options,
    LinkContext context,
    Map<String, MachOSymbol> globals,
    List<AtomizedObject> objects,
    List<LinkedLibrary> libraries) {
  boolean isExecutable() {
    return options.fileType == MH_EXECUTE;
  }

  Target.Cpu cpu() {
    return context.target().cpu();
  }

  /** The symbols that the command line uses. */
  List<String> rootNames() {
    return Stream.concat(
            options.roots.stream(), isExecutable() ? Stream.of(options.entry) : Stream.empty())
        .toList();
  }

  /** An executable exports its globals too, but only a library's are reasons to keep anything. */
  boolean mustKeep(MachOSymbol symbol) {
    return symbol.exported
        && (!isExecutable() || options.exported != null || overridesWeak(symbol));
  }

  /** Whether a library has a weak definition that dyld will replace with this one. */
  boolean overridesWeak(MachOSymbol symbol) {
    for (LinkedLibrary library : libraries) {
      if ((library.dylib.exports().getOrDefault(symbol.name, 0)
              & EXPORT_SYMBOL_FLAGS_WEAK_DEFINITION)
          != 0) {
        return true;
      }
    }
    return false;
  }

  void decideExports() {
    for (MachOSymbol symbol : globals.values()) {
      symbol.exported =
          symbol.defined
              && !symbol.hidden
              && (options.exported == null || matches(options.exported, symbol.name))
              && !matches(options.hidden, symbol.name);
    }
  }

  private static boolean matches(List<Glob> patterns, String name) {
    for (Glob pattern : patterns) {
      if (pattern.matches(name)) {
        return true;
      }
    }
    return false;
  }
}
