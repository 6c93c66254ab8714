package stagcc.linker.elf;

import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.ET_REL;
import static stagcc.object.elf.Elf.STB_LOCAL;
import static stagcc.object.elf.Elf.STB_WEAK;
import static stagcc.object.elf.Elf.STT_FUNC;
import static stagcc.object.elf.Elf.STT_GNU_IFUNC;
import static stagcc.object.elf.Elf.STV_DEFAULT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkTimeOptimizer;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.common.StaticLibrary;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.linker.elf.input.Input;
import stagcc.linker.elf.input.LoadedFile;
import stagcc.linker.elf.input.RawData;
import stagcc.linker.elf.input.Script;
import stagcc.linker.elf.input.SharedLibrary;
import stagcc.object.DamagedFileException;
import stagcc.object.archive.Archive;
import stagcc.object.elf.Elf;
import stagcc.object.elf.ElfFile;
import stagcc.object.elf.ElfSymbol;
import stagcc.object.elf.SectionHeader;
import stagcc.target.Target;

/**
 * Loads the inputs in order and binds each name to a definition.
 *
 * <p>A library's symbols are never entered one by one: each undefined name is looked up in the
 * library's own table, which outlives the link. The choices are those of GNU ld, except that a name
 * still undefined at the end is looked for in every archive once more.
 */
final class Resolver {
  private static final int DEEPEST_SCRIPT = 32;
  private static final int FILES_WORTH_THREADS = 8;

  private record Shelf(String name, StaticLibrary<ElfFile> archive, BitSet taken) {}

  private final ElfOptions options;
  private final LinkContext context;
  private final SymbolTable symbols;
  private final List<ObjectFile> objects = new ArrayList<>();
  private final List<SharedFile> libraries = new ArrayList<>();
  private final List<Shelf> shelves = new ArrayList<>();
  private final Set<String> signatures = new HashSet<>();
  private final Map<String, LoadedFile> loaded;

  /** The objects that link-time optimization has replaced. */
  private final Set<String> replaced;

  private int depth;

  private Resolver(
      ElfOptions options,
      LinkContext context,
      Map<String, LoadedFile> loaded,
      Set<String> replaced) {
    this.options = options;
    this.context = context;
    this.loaded = loaded;
    this.replaced = replaced;
    symbols = new SymbolTable(options, context);
  }

  static Link resolve(ElfOptions options, LinkContext context) {
    Resolver resolver = new Resolver(options, context, new ConcurrentHashMap<>(), Set.of());
    resolver.readAhead();
    Link link = resolver.loadAll();
    LinkTimeOptimizer optimizer = context.optimizer();
    List<ObjectFile> programs = new ArrayList<>(link.objects());
    programs.removeIf(file -> file.program == null);
    return optimizer == null || programs.isEmpty() || options.product == ElfOptions.Product.OBJECT
        ? link
        : resolver.optimize(link, programs, optimizer);
  }

  /** Has some objects compiled as one, and resolves afresh with that one in their place. */
  private Link optimize(Link link, List<ObjectFile> programs, LinkTimeOptimizer optimizer) {
    Exports.decide(link);
    Set<String> visible = new TreeSet<>(link.rootNames());
    options.wrapped.forEach(name -> visible.addAll(List.of(name, "__wrap_" + name)));
    for (ObjectFile file : objects) {
      for (LinkSymbol symbol : file.symbols) {
        if (symbol.binding != STB_LOCAL && (file.program == null || symbol.exported)) {
          visible.add(symbol.plainName());
        }
      }
    }
    List<LinkTimeOptimizer.Unit> units = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (ObjectFile file : programs) {
      SectionHeader section = requireNonNull(file.program);
      units.add(
          new LinkTimeOptimizer.Unit(
              file.name,
              Arrays.copyOfRange(
                  file.elf.bytes(), section.offset(), section.offset() + (int) section.size())));
      names.add(identity(file.name, file.elf));
    }
    Resolver second = new Resolver(options, context, loaded, names);
    second.addObject(
        new ObjectFile(
            "<link-time optimization>",
            ElfFile.read(optimizer.optimize(units, visible), 0),
            "",
            ""));
    return second.loadAll();
  }

  /** An archive may have several members of one name. */
  private static String identity(String name, ElfFile elf) {
    return name + Arrays.hashCode(elf.bytes());
  }

  private void readAhead() {
    List<String> names = new ArrayList<>();
    for (Input input : options.inputs) {
      if (!input.searched() && !input.raw() && context.exists(input.name())) {
        names.add(input.name());
      }
    }
    LinkContext.workers(names.size() > FILES_WORTH_THREADS ? Long.MAX_VALUE : 0)
        .forEach(names, this::load);
  }

  private Link loadAll() {
    Link link = new Link(options, context, symbols, objects, libraries);
    for (String name : options.roots) {
      want(name);
    }
    if (options.entry != null
        || (!options.isShared() && options.product != ElfOptions.Product.OBJECT)) {
      want(options.entrySymbol());
    }
    LinkerSymbols.assignedFrom(options).forEach(this::want);
    int groupStart = 0;
    for (int i = 0; i < options.inputs.size(); i++) {
      Input input = options.inputs.get(i);
      if (i == 0 || input.group() != options.inputs.get(i - 1).group()) {
        groupStart = shelves.size();
      }
      add(input);
      if (input.group() != 0
          && (i + 1 == options.inputs.size()
              || options.inputs.get(i + 1).group() != input.group())) {
        searchAgain(groupStart);
      }
    }
    searchAgain(0);
    context.stopOnErrors();
    settleLibraries();
    return link;
  }

  private void want(String name) {
    symbols.intern(name).wantedByLibrary = true;
  }

  private LoadedFile load(String name) {
    LoadedFile file = loaded.get(name);
    if (file == null) {
      file = context.load(name, LoadedFile.class, LoadedFile::read);
      loaded.put(name, file);
    }
    return file;
  }

  private LoadedFile loadRaw(String name) {
    return new LoadedFile.Relocatable(
        RawData.wrap(name, context.guard(name, () -> context.invocation().read(name)), machine()));
  }

  private void add(Input input) {
    String name = input.searched() ? search(input) : input.name();
    if (name == null) {
      context.report(LinkerMessage.LIBRARY_NOT_FOUND, "-l" + input.name());
      return;
    }
    switch (input.raw() ? loadRaw(name) : load(name)) {
      case LoadedFile.Relocatable(ElfFile elf) -> addObject(new ObjectFile(name, elf, "", ""));
      case LoadedFile.Library(StaticLibrary<ElfFile> archive) ->
          addArchive(new Shelf(name, archive, new BitSet()), input.mode().wholeArchive());
      case SharedLibrary library -> addLibrary(name, library, input);
      case Script script -> addScript(name, script, input.mode());
    }
  }

  private @Nullable String search(Input input) {
    String name = input.name();
    boolean staticOnly = input.mode().staticOnly() || options.product == ElfOptions.Product.OBJECT;
    return search(
        name.startsWith(":")
            ? List.of(name.substring(1))
            : staticOnly
                ? List.of("lib" + name + ".a")
                : List.of("lib" + name + ".so", "lib" + name + ".a"));
  }

  private @Nullable String search(List<String> candidates) {
    List<String> directories = new ArrayList<>(options.libraryDirectories);
    if (!options.has(Switch.NO_DEFAULT_DIRECTORIES)) {
      String triple = context.target().triple();
      directories.addAll(
          List.of(
              "=/usr/local/lib/" + triple,
              "=/lib/" + triple,
              "=/usr/lib/" + triple,
              "=/usr/" + triple + "/lib"));
      if (context.target() == Target.host()) {
        directories.addAll(
            List.of(
                "=/usr/local/lib64",
                "=/lib64",
                "=/usr/lib64",
                "=/usr/local/lib",
                "=/lib",
                "=/usr/lib"));
      }
    }
    for (String directory : directories) {
      for (String candidate : candidates) {
        String path =
            (directory.startsWith("=") ? options.sysroot + directory.substring(1) : directory)
                + "/"
                + candidate;
        if (context.exists(path)
            && !(load(path) instanceof SharedLibrary library && library.machine() != machine())) {
          return path;
        }
      }
    }
    return null;
  }

  private int machine() {
    return Elf.machine(context.target().cpu());
  }

  private void announce(String name, int machine) {
    if (machine != machine()) {
      throw context.stop(LinkerMessage.WRONG_MACHINE, name, context.target().triple());
    }
    if (options.has(Switch.TRACE) && replaced.isEmpty()) {
      context.invocation().out().println(name);
    }
  }

  private void addObject(ObjectFile file) {
    if (!replaced.isEmpty() && replaced.contains(identity(file.name, file.elf))) {
      return;
    }
    announce(file.name, file.elf.machine());
    objects.add(file);
    context.inspect(
        file.name,
        () -> {
          DamagedFileException.require(file.elf.type() == ET_REL, "it is not an object");
          file.readSections(
              signatures, options.has(Switch.STRIP_DEBUG) || options.has(Switch.STRIP_ALL));
          symbols.add(file);
        });
  }

  private void addArchive(Shelf shelf, boolean whole) {
    shelves.add(shelf);
    if (whole) {
      shelf.archive.members().forEach(member -> take(shelf, member, "--whole-archive"));
    } else {
      searchArchive(shelf);
    }
  }

  private void searchAgain(int firstShelf) {
    for (int count = -1; count != objects.size(); ) {
      count = objects.size();
      shelves.subList(firstShelf, shelves.size()).forEach(this::searchArchive);
    }
    bindPending();
  }

  private void searchArchive(Shelf shelf) {
    List<LinkSymbol> pending = symbols.pending();
    for (int count = -1; count != objects.size(); ) {
      count = objects.size();
      for (int i = 0; i < pending.size(); i++) {
        LinkSymbol symbol = pending.get(i);
        Archive.Member member =
            symbol.isUndefined() && (symbol.usedStrongly || symbol.wantedByLibrary)
                ? shelf.archive.find(symbol.name)
                : null;
        if (member != null
            && !shelf.taken.get(member.number())
            && !bindToLibrary(symbol)
            && !options.assignments.containsKey(symbol.name)) {
          take(
              shelf,
              member,
              symbol.file == null ? symbol.name : symbol.file.name + " (" + symbol.name + ")");
        }
      }
      pending.removeIf(symbol -> !symbol.isUndefined());
    }
  }

  private void take(Shelf shelf, Archive.Member member, String reason) {
    shelf.taken.set(member.number());
    addObject(
        new ObjectFile(
            StaticLibrary.describe(shelf.name, member),
            shelf.archive.load(member, shelf.name, context),
            shelf.name,
            reason));
  }

  private void addLibrary(String name, SharedLibrary library, Input input) {
    if (input.mode().staticOnly() || options.product == ElfOptions.Product.OBJECT) {
      throw context.stop(LinkerMessage.SHARED_LIBRARY_IN_STATIC_LINK, name);
    }
    announce(name, library.machine());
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

  private void bindPending() {
    symbols.pending().removeIf(symbol -> !symbol.isUndefined() || bindToLibrary(symbol));
  }

  /** Binds an undefined symbol to the first shared library so far that has it. */
  private boolean bindToLibrary(LinkSymbol symbol) {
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

  private void addScript(String name, Script script, Input.Mode mode) {
    if (++depth > DEEPEST_SCRIPT) {
      throw context.stop(LinkerMessage.DAMAGED_INPUT, name, "the script includes itself");
    }
    if (replaced.isEmpty()) {
      options.libraryDirectories.addAll(script.setting("SEARCH_DIR"));
      options.roots.addAll(script.setting("EXTERN"));
      options.versions.addAll(script.versions());
    }
    script.setting("EXTERN").forEach(this::want);
    script
        .setting("ENTRY")
        .forEach(entry -> options.entry = options.entry == null ? entry : options.entry);
    int firstShelf = shelves.size();
    for (Script.Entry entry : script.inputs()) {
      Input.Mode inner =
          new Input.Mode(
              mode.asNeeded() || entry.asNeeded(), mode.wholeArchive(), mode.staticOnly());
      boolean searched = entry.name().startsWith("-l");
      add(
          new Input(
              searched ? entry.name().substring(2) : locate(entry.name(), name),
              searched,
              inner,
              0,
              false));
    }
    searchAgain(firstShelf);
    depth--;
  }

  /**
   * The file that a script means: within the system root, beside the script, here, or among the
   * libraries.
   */
  private String locate(String name, String script) {
    if (name.startsWith("=") || name.startsWith("/")) {
      String rooted = options.sysroot + name.substring(name.startsWith("=") ? 1 : 0);
      return context.exists(rooted) ? rooted : name;
    }
    String beside = script.substring(0, script.lastIndexOf('/') + 1) + name;
    return context.exists(beside)
        ? beside
        : context.exists(name) ? name : Objects.requireNonNullElse(search(List.of(name)), name);
  }

  /**
   * Decides which libraries {@code --as-needed} keeps, and unbinds what only the others defined.
   */
  private void settleLibraries() {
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
