package stagcc.linker.macho;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkTimeOptimizer;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.common.StaticLibrary;
import stagcc.linker.macho.input.MachOInput;
import stagcc.linker.macho.input.MachOOptions;
import stagcc.object.archive.Archive;
import stagcc.object.macho.MachO;
import stagcc.object.macho.MachOFile;

/**
 * Loads the inputs and binds each name. As in ld64, every object is loaded first, and then each
 * missing name is sought in the libraries in order.
 */
final class MachOResolver {
  private record Shelf(String name, StaticLibrary<MachOFile> archive, BitSet taken) {}

  private final MachOOptions options;
  private final LinkContext context;
  private final Set<MachOFile> replaced;
  private final Map<String, MachOInput> loaded;
  private final Map<String, MachOSymbol> globals = new LinkedHashMap<>();
  private final Deque<MachOSymbol> pending = new ArrayDeque<>();
  private final List<AtomizedObject> objects = new ArrayList<>();
  private final List<LinkedLibrary> libraries = new ArrayList<>();

  /** For each library and archive in order: defines a symbol if it can, and says so. */
  private final List<Predicate<MachOSymbol>> providers = new ArrayList<>();

  private MachOResolver(
      MachOOptions options,
      LinkContext context,
      Map<String, MachOInput> loaded,
      Set<MachOFile> replaced) {
    this.options = options;
    this.context = context;
    this.loaded = loaded;
    this.replaced = replaced;
  }

  static MachOLink resolve(MachOOptions options, LinkContext context) {
    MachOResolver resolver = new MachOResolver(options, context, new HashMap<>(), Set.of());
    MachOLink link = resolver.loadAll();
    LinkTimeOptimizer optimizer = context.optimizer();
    return optimizer == null
            || link.objects().stream().noneMatch(object -> object.find("__lto").isPresent())
        ? link
        : resolver.optimize(link, optimizer);
  }

  /** Has some objects compiled as one, and resolves afresh with that one in their place. */
  private MachOLink optimize(MachOLink link, LinkTimeOptimizer optimizer) {
    link.decideExports();
    Set<String> visible = new TreeSet<>(link.rootNames());
    Set<MachOFile> files = Collections.newSetFromMap(new IdentityHashMap<>());
    List<LinkTimeOptimizer.Unit> units = new ArrayList<>();
    for (AtomizedObject object : objects) {
      byte[] program = object.section("__lto");
      if (program != null) {
        units.add(new LinkTimeOptimizer.Unit(object.name, program));
        files.add(object.file);
      }
      Arrays.stream(object.symbols)
          .filter(symbol -> symbol.global && (program == null || link.mustKeep(symbol)))
          .forEach(symbol -> visible.add(symbol.name));
    }
    List.copyOf(visible)
        .forEach(name -> visible.add(name.startsWith("_") ? name.substring(1) : name));
    MachOResolver second = new MachOResolver(options, context, loaded, files);
    second.addObject(
        "<link-time optimization>", MachOFile.read(optimizer.optimize(units, visible)));
    return second.loadAll();
  }

  private MachOLink loadAll() {
    MachOLink link = new MachOLink(options, context, globals, objects, libraries);
    options.sources.forEach(this::add);
    link.rootNames().forEach(name -> intern(name).usedStrongly = true);
    while (!pending.isEmpty()) {
      MachOSymbol symbol = pending.remove();
      for (Predicate<MachOSymbol> provider : providers) {
        if (symbol.defined || provider.test(symbol)) {
          break;
        }
      }
    }
    context.stopOnErrors();
    return link;
  }

  private MachOSymbol intern(String name) {
    return globals.computeIfAbsent(
        name,
        _ -> {
          pending.add(new MachOSymbol(name));
          pending.getLast().global = true;
          return pending.getLast();
        });
  }

  private MachOInput load(String name) {
    return loaded.computeIfAbsent(
        name,
        _ ->
            context.guard(
                name,
                () ->
                    context
                        .load(name, MachOInput.Universal.class, MachOInput.Universal::new)
                        .part(context.target().cpu())));
  }

  private void add(MachOOptions.Source source) {
    String name = locate(source);
    if (name == null) {
      // The parts of libSystem have names of their own, for which not every SDK has stubs.
      boolean inLibSystem =
          source.naming() == MachOOptions.Naming.LIBRARY
              && Set.of("c", "m", "pthread", "dl").contains(source.name());
      if (!inLibSystem) {
        context.report(
            LinkerMessage.LIBRARY_NOT_FOUND,
            (source.naming() == MachOOptions.Naming.LIBRARY ? "-l" : "framework ") + source.name());
      }
      return;
    }
    switch (load(name)) {
      case MachOInput.Relocatable(MachOFile file) -> addObject(name, file);
      case MachOInput.Dylib dylib -> addLibrary(name, dylib, source.weak());
      case MachOInput.Library(StaticLibrary<MachOFile> archive) -> {
        Shelf shelf = new Shelf(name, archive, new BitSet());
        if (source.whole() || options.loadAll) {
          archive.members().forEach(member -> take(shelf, member));
        }
        providers.add(symbol -> take(shelf, archive.find(symbol.name)) && symbol.defined);
      }
    }
  }

  private @Nullable String locate(MachOOptions.Source source) {
    String name = source.name();
    return switch (source.naming()) {
      case FILE -> name;
      case LIBRARY ->
          search(
              options.libraryDirectories,
              List.of("/usr/lib", "/usr/local/lib"),
              List.of("lib" + name + ".tbd", "lib" + name + ".dylib", "lib" + name + ".a"));
      case FRAMEWORK ->
          search(
              options.frameworkDirectories,
              List.of("/Library/Frameworks", "/System/Library/Frameworks"),
              List.of(name + ".framework/" + name + ".tbd", name + ".framework/" + name));
    };
  }

  private @Nullable String search(List<String> given, List<String> usual, List<String> files) {
    Stream<String> directories =
        Stream.concat(
            given.stream()
                .flatMap(
                    directory ->
                        directory.startsWith("/")
                            ? Stream.of(options.sdk + directory, directory)
                            : Stream.of(directory)),
            usual.stream().map(directory -> options.sdk + directory));
    return directories
        .flatMap(directory -> files.stream().map(file -> directory + "/" + file))
        .filter(context::exists)
        .findFirst()
        .orElse(null);
  }

  private boolean take(Shelf shelf, Archive.@Nullable Member member) {
    if (member == null || shelf.taken.get(member.number())) {
      return false;
    }
    shelf.taken.set(member.number());
    addObject(
        StaticLibrary.describe(shelf.name, member),
        shelf.archive.load(member, shelf.name, context));
    return true;
  }

  private void announce(String name, int cpuType) {
    if (cpuType != MachO.cpuType(context.target().cpu())) {
      throw context.stop(LinkerMessage.WRONG_MACHINE, name, context.target().triple());
    }
    if (options.trace && replaced.isEmpty()) {
      context.invocation().out().println(name);
    }
  }

  private void addLibrary(String name, MachOInput.Dylib dylib, boolean weak) {
    announce(name, dylib.cpuType());
    if (libraries.stream()
        .anyMatch(library -> library.dylib.installName().equals(dylib.installName()))) {
      return;
    }
    LinkedLibrary library = new LinkedLibrary(dylib, weak);
    library.providers.add(dylib);
    for (int i = 0; i < library.providers.size(); i++) {
      for (String path : library.providers.get(i).reexported()) {
        String beside =
            name.substring(0, name.lastIndexOf('/') + 1)
                + path.substring(path.lastIndexOf('/') + 1);
        Stream.of(
                options.sdk + path.replaceFirst("(\\.dylib)?$", ".tbd"), options.sdk + path, beside)
            .filter(context::exists)
            .findFirst()
            .map(this::load)
            .ifPresent(
                input -> {
                  if (input instanceof MachOInput.Dylib inner
                      && library.providers.stream().noneMatch(known -> known == inner)) {
                    library.providers.add(inner);
                  }
                });
      }
    }
    libraries.add(library);
    providers.add(
        symbol -> {
          symbol.imported = library.exports(symbol.name);
          symbol.library = symbol.imported ? library : null;
          return symbol.imported;
        });
  }

  private void addObject(String name, MachOFile file) {
    if (replaced.contains(file)) {
      return;
    }
    announce(name, file.cpuType());
    AtomizedObject object = context.guard(name, () -> new AtomizedObject(name, file));
    objects.add(object);
    for (int i = 0; i < object.symbols.length; i++) {
      if (object.symbols[i].global) {
        object.symbols[i] = merge(object.symbols[i]);
      }
    }
  }

  private MachOSymbol merge(MachOSymbol offered) {
    MachOSymbol symbol = intern(offered.name);
    symbol.usedStrongly |= offered.usedStrongly;
    if (!offered.defined) {
      symbol.file = symbol.file.isEmpty() ? offered.file : symbol.file;
      return symbol;
    }
    boolean wins =
        !symbol.defined
            || (symbol.weak && !offered.weak && !offered.common)
            || (symbol.common
                && (!offered.common
                    || requireNonNull(offered.atom).size > requireNonNull(symbol.atom).size));
    if (!wins && !symbol.weak && !offered.weak && !offered.common) {
      context.report(LinkerMessage.DUPLICATE_SYMBOL, offered.file, offered.name, symbol.file);
    }
    if (wins) {
      symbol.define(offered.atom, offered.offset);
      symbol.file = offered.file;
      symbol.weak = offered.weak;
      symbol.common = offered.common;
      symbol.hidden = offered.hidden;
      symbol.imported = false;
      symbol.library = null;
    }
    return symbol;
  }
}
