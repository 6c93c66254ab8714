package stagcc.linker.elf;

import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.STV_DEFAULT;
import static stagcc.object.elf.Elf.STV_HIDDEN;
import static stagcc.object.elf.Elf.STV_INTERNAL;
import static stagcc.object.elf.Elf.VERSYM_HIDDEN;
import static stagcc.object.elf.Elf.VER_NDX_GLOBAL;
import static stagcc.object.elf.Elf.VER_NDX_LOCAL;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import stagcc.linker.common.Glob;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.linker.elf.input.Script;

/** Decides which symbols other images can see and replace, and which versions they have. */
final class Exports {
  private final Link link;
  private final ElfOptions options;
  private final Map<String, Integer> indices = new HashMap<>();
  private final Map<String, Integer> exact = new HashMap<>();

  /** The other patterns of the version script, in the order in which they win. */
  private final Map<Glob, Integer> patterns = new LinkedHashMap<>();

  private Exports(Link link) {
    this.link = link;
    options = link.options();
    Map<Script.VersionNode, Integer> nodes = new IdentityHashMap<>();
    for (Script.VersionNode node : options.versions) {
      nodes.put(
          node,
          node.name().isEmpty()
              ? VER_NDX_GLOBAL
              : indices.computeIfAbsent(node.name(), _ -> VER_NDX_GLOBAL + 1 + indices.size()));
    }
    for (boolean catchAll : new boolean[] {false, true}) {
      options
          .versions
          .reversed()
          .forEach(node -> addPatterns(node.globals(), requireNonNull(nodes.get(node)), catchAll));
      options.versions.forEach(node -> addPatterns(node.locals(), VER_NDX_LOCAL, catchAll));
    }
  }

  static void decide(Link link) {
    Exports exports = new Exports(link);
    for (LinkSymbol symbol : link.symbols().all()) {
      if (symbol.name.indexOf('@') > 0) {
        exports.joinVersions(symbol);
      }
    }
    for (LinkSymbol symbol : link.symbols().all()) {
      exports.decide(symbol);
    }
  }

  private void addPatterns(List<Glob> globs, int index, boolean catchAll) {
    for (Glob glob : globs) {
      if (glob.isExact()) {
        exact.put(
            glob.text(), index == VER_NDX_LOCAL ? exact.getOrDefault(glob.text(), index) : index);
      } else if (glob.text().equals("*") == catchAll) {
        patterns.putIfAbsent(glob, index);
      }
    }
  }

  /** Relates {@code name@VERSION} to the plain name, which {@code .symver} leaves beside it. */
  private void joinVersions(LinkSymbol versioned) {
    LinkSymbol plain = link.symbols().find(versioned.plainName());
    if (plain == null || !plain.isDefined()) {
      return;
    }
    if (!versioned.isDefined() && versioned.name.endsWith("@" + plain.version)) {
      versioned.define(plain.section, plain.value);
      versioned.type = plain.type;
      versioned.visibility = STV_HIDDEN;
      versioned.library = null;
    } else if (versioned.isDefined()
        && plain.version.isEmpty()
        && plain.section == versioned.section
        && plain.value == versioned.value) {
      plain.visibility = STV_HIDDEN;
    }
  }

  private void decide(LinkSymbol symbol) {
    if (symbol.state == LinkSymbol.State.SHARED) {
      symbol.preemptible = true;
    } else if (symbol.isUndefined()) {
      // A fixed executable cannot pick up a weak symbol later, since its code holds the zero.
      symbol.preemptible =
          symbol.visibility == STV_DEFAULT
              && link.hasLoader()
              && (symbol.usedStrongly || options.isPositionIndependent());
    } else if (symbol.visibility != STV_HIDDEN
        && symbol.visibility != STV_INTERNAL
        && link.hasLoader()) {
      boolean listed = false;
      for (Glob glob : options.dynamicList) {
        listed |= glob.matches(symbol.name);
      }
      symbol.versionIndex = isExcluded(symbol) ? VER_NDX_LOCAL : version(symbol);
      symbol.exported =
          symbol.versionIndex != VER_NDX_LOCAL
              && (options.isShared()
                  || listed
                  || options.has(Switch.EXPORT_DYNAMIC)
                  || isKnownToLibrary(symbol));
      boolean symbolic =
          options.has(Switch.SYMBOLIC)
              || (options.has(Switch.SYMBOLIC_FUNCTIONS) && symbol.isFunction());
      symbol.preemptible =
          symbol.exported
              && options.isShared()
              && symbol.visibility == STV_DEFAULT
              && (listed || !symbolic);
    }
  }

  private boolean isKnownToLibrary(LinkSymbol symbol) {
    for (SharedFile file : link.libraries()) {
      if (file.library.defines(symbol.name)) {
        return true;
      }
    }
    return symbol.usedByLibrary;
  }

  private boolean isExcluded(LinkSymbol symbol) {
    String archive =
        symbol.file == null || options.excludedLibraries.isEmpty() ? "" : symbol.file.archive;
    return !archive.isEmpty()
        && (options.excludedLibraries.contains("ALL")
            || options.excludedLibraries.contains(archive.substring(archive.lastIndexOf('/') + 1)));
  }

  private int version(LinkSymbol symbol) {
    if (!symbol.version.isEmpty()) {
      Integer index = indices.get(symbol.version);
      if (index == null && options.isShared()) {
        link.context()
            .report(
                LinkerMessage.UNKNOWN_VERSION,
                requireNonNull(symbol.file).name,
                symbol.plainName() + "@" + symbol.version);
      }
      return index == null
          ? VER_NDX_GLOBAL
          : index | (symbol.name.indexOf('@') < 0 ? 0 : VERSYM_HIDDEN);
    }
    Integer index = exact.get(symbol.name);
    if (index != null) {
      return index;
    }
    for (Map.Entry<Glob, Integer> pattern : patterns.entrySet()) {
      if (pattern.getKey().matches(symbol.name)) {
        return pattern.getValue();
      }
    }
    return VER_NDX_GLOBAL;
  }
}
