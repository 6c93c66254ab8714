package stagcc.linker.elf;

import static stagcc.object.elf.Elf.DF_1_ORIGIN;
import static stagcc.object.elf.Elf.DF_1_PIE;
import static stagcc.object.elf.Elf.DF_BIND_NOW;
import static stagcc.object.elf.Elf.DF_ORIGIN;
import static stagcc.object.elf.Elf.DF_STATIC_TLS;
import static stagcc.object.elf.Elf.DF_TEXTREL;
import static stagcc.object.elf.Elf.DT_DEBUG;
import static stagcc.object.elf.Elf.DT_FINI;
import static stagcc.object.elf.Elf.DT_FINI_ARRAY;
import static stagcc.object.elf.Elf.DT_FINI_ARRAYSZ;
import static stagcc.object.elf.Elf.DT_FLAGS;
import static stagcc.object.elf.Elf.DT_FLAGS_1;
import static stagcc.object.elf.Elf.DT_INIT;
import static stagcc.object.elf.Elf.DT_INIT_ARRAY;
import static stagcc.object.elf.Elf.DT_INIT_ARRAYSZ;
import static stagcc.object.elf.Elf.DT_JMPREL;
import static stagcc.object.elf.Elf.DT_NEEDED;
import static stagcc.object.elf.Elf.DT_NULL;
import static stagcc.object.elf.Elf.DT_PLTGOT;
import static stagcc.object.elf.Elf.DT_PLTREL;
import static stagcc.object.elf.Elf.DT_PLTRELSZ;
import static stagcc.object.elf.Elf.DT_PREINIT_ARRAY;
import static stagcc.object.elf.Elf.DT_PREINIT_ARRAYSZ;
import static stagcc.object.elf.Elf.DT_RELA;
import static stagcc.object.elf.Elf.DT_RELACOUNT;
import static stagcc.object.elf.Elf.DT_RELAENT;
import static stagcc.object.elf.Elf.DT_RELASZ;
import static stagcc.object.elf.Elf.DT_RPATH;
import static stagcc.object.elf.Elf.DT_RUNPATH;
import static stagcc.object.elf.Elf.DT_SONAME;
import static stagcc.object.elf.Elf.DT_STRSZ;
import static stagcc.object.elf.Elf.DT_STRTAB;
import static stagcc.object.elf.Elf.DT_SYMENT;
import static stagcc.object.elf.Elf.DT_TEXTREL;
import static stagcc.object.elf.Elf.DT_VERDEFNUM;
import static stagcc.object.elf.Elf.DT_VERNEEDNUM;
import static stagcc.object.elf.Elf.DYNAMIC_ENTRY_SIZE;
import static stagcc.object.elf.Elf.RELA_SIZE;
import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.SHT_DYNAMIC;
import static stagcc.object.elf.Elf.SHT_PROGBITS;
import static stagcc.object.elf.Elf.SHT_RELA;
import static stagcc.object.elf.Elf.SHT_STRTAB;
import static stagcc.object.elf.Elf.SYMBOL_SIZE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.object.ByteWriter;
import stagcc.object.StringTable;

/** What the loader reads: the dynamic section, the relocations, and the name of the interpreter. */
final class LoaderTables {
  private record Entry(int tag, LongSupplier value) {}

  private final Link link;
  private final ElfOptions options;
  private final Architecture cpu;
  private final Indirections indirections;
  private final List<InputSection> sections = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();
  private final StringTable strings = new StringTable();
  private final InputSection stringSection =
      InputSection.synthetic(".dynstr", SHT_STRTAB, SHF_ALLOC, 1, 0);
  private final InputSection dynamic =
      InputSection.synthetic(
          ".dynamic", SHT_DYNAMIC, SHF_ALLOC | SHF_WRITE, Long.BYTES, DYNAMIC_ENTRY_SIZE);
  private final @Nullable DynamicSymbols symbols;

  LoaderTables(
      Link link,
      Architecture cpu,
      Indirections indirections,
      SymbolEntries symbolEntries,
      boolean writesToCode) {
    this.link = link;
    this.cpu = cpu;
    this.indirections = indirections;
    options = link.options();
    symbols = link.isDynamic() ? new DynamicSymbols(link, symbolEntries, strings) : null;
    addRelocations();
    if (symbols == null) {
      return;
    }
    if (link.hasLoader() && !options.isShared()) {
      ByteWriter path =
          new ByteWriter()
              .string(Objects.requireNonNullElse(options.interpreter, cpu.facts().interpreter()));
      sections.add(InputSection.synthetic(".interp", SHT_PROGBITS, SHF_ALLOC, 1, 0).holding(path));
    }
    addNames();
    addFlags(writesToCode);
    symbols.tagged().forEach(this::point);
    addIfSet(DT_VERDEFNUM, symbols.definedVersions());
    addIfSet(DT_VERNEEDNUM, symbols.neededFiles());
    addIfSet(DT_SYMENT, SYMBOL_SIZE);
    point(DT_STRTAB, stringSection.holding(strings.bytes()));
    addIfSet(DT_STRSZ, stringSection.size);
    sections.add(dynamic);
  }

  List<InputSection> sections() {
    return sections;
  }

  /**
   * Adds what depends on which output sections there are, and so gives the dynamic section its
   * size.
   */
  void complete(List<OutputSection> outputs) {
    if (symbols == null) {
      return;
    }
    symbols.linkHeaders(stringSection);
    dynamic.output().link = stringSection;
    for (OutputSection output : outputs) {
      switch (output.name) {
        case ".preinit_array" -> addArray(DT_PREINIT_ARRAY, DT_PREINIT_ARRAYSZ, output);
        case ".init_array" -> addArray(DT_INIT_ARRAY, DT_INIT_ARRAYSZ, output);
        case ".fini_array" -> addArray(DT_FINI_ARRAY, DT_FINI_ARRAYSZ, output);
        case ".rela.dyn", ".rela.plt" -> output.link = symbols.table();
        default -> {}
      }
    }
    addFunction(DT_INIT, options.initializer);
    addFunction(DT_FINI, options.finalizer);
    entries.add(new Entry(DT_NULL, () -> 0));
    dynamic.madeBy(
        (long) entries.size() * DYNAMIC_ENTRY_SIZE,
        () -> {
          ByteWriter out = new ByteWriter();
          entries.forEach(entry -> out.u64(entry.tag).u64(entry.value.getAsLong()));
          return out;
        });
  }

  private void addNames() {
    link.libraries().forEach(library -> addIfSet(DT_NEEDED, strings.intern(library.soname)));
    addIfSet(DT_SONAME, strings.intern(options.soname));
    String paths =
        options.runPaths.isEmpty()
            ? link.context().invocation().environment().getOrDefault("LD_RUN_PATH", "")
            : String.join(":", options.runPaths);
    addIfSet(
        options.has(Switch.OLD_RPATH) ? DT_RPATH : DT_RUNPATH,
        link.hasLoader() ? strings.intern(paths) : 0);
  }

  private void addFlags(boolean writesToCode) {
    if (!options.isShared()) {
      entries.add(new Entry(DT_DEBUG, () -> 0));
    }
    if (writesToCode) {
      entries.add(new Entry(DT_TEXTREL, () -> 0));
    }
    addIfSet(
        DT_FLAGS,
        (options.bindsNow() ? DF_BIND_NOW : 0)
            | (writesToCode ? DF_TEXTREL : 0)
            | ((options.loaderFlags & DF_1_ORIGIN) != 0 ? DF_ORIGIN : 0)
            | (indirections.usesStaticThreadStorage() ? DF_STATIC_TLS : 0));
    addIfSet(
        DT_FLAGS_1,
        options.loaderFlags
            | (options.product == ElfOptions.Product.POSITION_INDEPENDENT_EXECUTABLE
                ? DF_1_PIE
                : 0));
  }

  /** The relative relocations go first, where the loader has a faster loop for them. */
  private void addRelocations() {
    List<DynamicRelocation> ordered = new ArrayList<>();
    List<DynamicRelocation> others = new ArrayList<>();
    indirections
        .relocations()
        .forEach(
            relocation ->
                (relocation.type() == cpu.facts().dynamic().relative() ? ordered : others)
                    .add(relocation));
    addIfSet(DT_RELACOUNT, ordered.size());
    others.sort(
        Comparator.comparingInt(
            relocation -> relocation.symbol() == null ? 0 : relocation.symbol().number));
    ordered.addAll(others);
    if (!ordered.isEmpty()) {
      addTable(".rela.dyn", ordered, DT_RELA, DT_RELASZ);
      addIfSet(DT_RELAENT, RELA_SIZE);
    }
    if (!indirections.stubRelocations().isEmpty()) {
      addTable(".rela.plt", indirections.stubRelocations(), DT_JMPREL, DT_PLTRELSZ);
      addIfSet(DT_PLTREL, DT_RELA);
      entries.add(new Entry(DT_PLTGOT, indirections::stubSlotsAddress));
    }
  }

  private void addTable(String name, List<DynamicRelocation> relocations, int tag, int sizeTag) {
    InputSection section = InputSection.synthetic(name, SHT_RELA, SHF_ALLOC, Long.BYTES, RELA_SIZE);
    point(
        tag,
        section.madeBy(
            (long) relocations.size() * RELA_SIZE,
            () -> {
              ByteWriter out = new ByteWriter((int) section.size);
              relocations.forEach(relocation -> write(relocation, out));
              return out;
            }));
    addIfSet(sizeTag, section.size);
  }

  private void write(DynamicRelocation relocation, ByteWriter out) {
    LinkSymbol symbol = relocation.symbol();
    out.u64(relocation.section().address + relocation.offset()).u32(relocation.type());
    out.u32(
        symbol != null && relocation.form() == DynamicRelocation.Form.NAMED ? symbol.number : 0);
    out.u64(
        symbol == null
            ? 0
            : switch (relocation.form()) {
              case NAMED -> relocation.addend();
              case ADDRESS -> indirections.address(symbol, relocation.addend());
              case RESOLVER -> symbol.address(0);
              case MODULE_OFFSET -> indirections.moduleOffset(symbol);
            });
  }

  private void point(int tag, InputSection section) {
    sections.add(section);
    entries.add(new Entry(tag, () -> section.address));
  }

  private void addIfSet(int tag, long value) {
    if (value != 0) {
      entries.add(new Entry(tag, () -> value));
    }
  }

  private void addArray(int tag, int sizeTag, OutputSection output) {
    entries.add(new Entry(tag, () -> output.address));
    entries.add(new Entry(sizeTag, () -> output.size));
  }

  private void addFunction(int tag, String name) {
    LinkSymbol symbol = link.symbols().find(name);
    if (symbol != null && symbol.isDefined()) {
      entries.add(new Entry(tag, () -> symbol.address(0)));
    }
  }
}
