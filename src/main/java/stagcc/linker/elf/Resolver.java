package stagcc.linker.elf;

import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.ET_REL;
import static stagcc.object.elf.Elf.STB_LOCAL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkTimeOptimizer;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.common.StaticLibrary;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.linker.elf.input.Input;
import stagcc.linker.elf.input.LoadedFile;
import stagcc.linker.elf.input.Script;
import stagcc.linker.elf.input.SharedLibrary;
import stagcc.object.DamagedFileException;
import stagcc.object.archive.Archive;
import stagcc.object.elf.ElfFile;
import stagcc.object.elf.SectionHeader;

/**
 * Loads the inputs in order and binds each name to a definition.
 *
 * <p>The choices are those of GNU ld, except that a name still undefined at the end is looked for
 * in every archive once more.
 */
final class Resolver {
  private static final int DEEPEST_SCRIPT = 32;

  private record Shelf(String name, StaticLibrary<ElfFile> archive, BitSet taken) {}

  private final ElfOptions options;
  private final LinkContext context;
  private final SymbolTable symbols;
  private final List<ObjectFile> objects = new ArrayList<>();
  private final SharedLibraries libraries;
  private final List<Shelf> shelves = new ArrayList<>();
  private final Set<String> signatures = new HashSet<>();
  private final InputFiles files;

  /** The objects that link-time optimization has replaced. */
  private final Set<String> replaced;

  private int depth;

  private Resolver(
      ElfOptions options, LinkContext context, InputFiles files, Set<String> replaced) {
    this.options = options;
    this.context = context;
    this.files = files;
    this.replaced = replaced;
    symbols = new SymbolTable(options, context);
    libraries = new SharedLibraries(options, context, symbols);
  }

  static Link resolve(ElfOptions options, LinkContext context) {
    InputFiles files = new InputFiles(options, context);
    files.readAhead();
    Resolver resolver = new Resolver(options, context, files, Set.of());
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
    Resolver second = new Resolver(options, context, files, names);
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

  private Link loadAll() {
    Link link = new Link(options, context, symbols, objects, libraries.files());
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
    libraries.settle();
    return link;
  }

  private void want(String name) {
    symbols.intern(name).wantedByLibrary = true;
  }

  private void add(Input input) {
    String name = input.searched() ? files.search(input) : input.name();
    if (name == null) {
      context.report(LinkerMessage.LIBRARY_NOT_FOUND, "-l" + input.name());
      return;
    }
    switch (input.raw() ? files.loadRaw(name) : files.load(name)) {
      case LoadedFile.Relocatable(ElfFile elf) -> addObject(new ObjectFile(name, elf, "", ""));
      case LoadedFile.Library(StaticLibrary<ElfFile> archive) ->
          addArchive(new Shelf(name, archive, new BitSet()), input.mode().wholeArchive());
      case SharedLibrary library -> addLibrary(name, library, input);
      case Script script -> addScript(name, script, input.mode());
    }
  }

  private void announce(String name, int machine) {
    if (machine != files.machine()) {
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
            && !libraries.bind(symbol)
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
    libraries.add(name, library, input);
  }

  private void bindPending() {
    symbols.pending().removeIf(symbol -> !symbol.isUndefined() || libraries.bind(symbol));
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
              searched ? entry.name().substring(2) : files.locate(entry.name(), name),
              searched,
              inner,
              0,
              false));
    }
    searchAgain(firstShelf);
    depth--;
  }
}
