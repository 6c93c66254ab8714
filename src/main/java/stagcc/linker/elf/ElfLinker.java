package stagcc.linker.elf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static stagcc.object.elf.Elf.ET_DYN;
import static stagcc.object.elf.Elf.ET_EXEC;
import static stagcc.object.elf.Elf.SECTION_HEADER_SIZE;
import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_TLS;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.SHN_LORESERVE;
import static stagcc.object.elf.Elf.SHT_NOBITS;
import static stagcc.object.elf.Elf.SHT_STRTAB;
import static stagcc.object.elf.Elf.STB_GNU_UNIQUE;
import static stagcc.object.elf.Elf.STT_GNU_IFUNC;
import static stagcc.object.elf.Elf.STT_TLS;

import java.util.ArrayList;
import java.util.List;
import stagcc.linker.common.Arguments;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.linker.elf.input.OptionReader;
import stagcc.object.ByteWriter;
import stagcc.object.LittleEndian;
import stagcc.object.StringTable;
import stagcc.object.elf.Elf;
import stagcc.object.elf.FileHeader;
import stagcc.object.elf.SectionHeader;
import stagcc.source.CompilationStopped;

/** Links ELF objects into an executable, a shared library or another object. */
public final class ElfLinker {
  private final Link link;
  private final ElfOptions options;
  private final LinkContext context;
  private final Architecture cpu;

  private ElfLinker(Link link) {
    this.link = link;
    options = link.options();
    context = link.context();
    cpu = Architecture.of(context.target().cpu());
  }

  /** Links and writes the output, or throws {@link CompilationStopped}. */
  public static void link(Arguments arguments, LinkContext context) {
    OptionReader.read(arguments, context)
        .ifPresent(
            options -> {
              Link link = Resolver.resolve(options, context);
              boolean partial = options.product == ElfOptions.Product.OBJECT;
              byte[] output = partial ? PartialLink.write(link) : new ElfLinker(link).linkImage();
              context.stopOnErrors();
              if (options.has(Switch.FATAL_WARNINGS)) {
                context.stopOnWarnings();
              }
              context.write(options.output, output, !partial);
            });
  }

  private byte[] linkImage() {
    List<InputSection> commons = allocateCommons();
    LinkerSymbols linkerSymbols = new LinkerSymbols(link);
    Exports.decide(link);
    UnwindTables unwinding = new UnwindTables(link);
    if (options.has(Switch.GC_SECTIONS)) {
      DeadSections.sweep(link);
    }
    unwinding.prune();
    RelocationScanner.Findings findings = RelocationScanner.scan(link, cpu);
    checkRequiredSymbols();
    context.stopOnErrors();

    Indirections indirections = new Indirections(link, cpu, findings);
    SymbolEntries symbols = new SymbolEntries(link, indirections);
    LoaderTables loader =
        new LoaderTables(link, cpu, indirections, symbols, findings.writesToCode());
    BuildId buildId = new BuildId(options.buildId);
    InputSection sectionNames = InputSection.synthetic(".shstrtab", SHT_STRTAB, 0, 1, 0);
    List<InputSection> inputs = MergedSections.merge(liveSections(), link);
    List.of(
            commons,
            unwinding.sections(!options.has(Switch.NO_FRAME_HEADER)),
            indirections.sections(),
            loader.sections(),
            buildId.sections(),
            symbols.sections(),
            List.of(sectionNames))
        .forEach(inputs::addAll);

    List<OutputSection> outputs = Sections.gather(inputs, options);
    loader.complete(outputs);
    symbols.linkHeaders();
    StringTable names = new StringTable();
    outputs.forEach(output -> names.intern(output.name));
    sectionNames.holding(names.bytes());
    Layout layout = new Layout(outputs, options, cpu.facts().pageSize(), needsExecutableStack());
    layout.assign();
    Thunks thunks = new Thunks(cpu, indirections);
    thunks.insert(layout);
    CortexErratum erratum = new CortexErratum();
    if (options.has(Switch.FIX_CORTEX_A53) && cpu == ArmArchitecture.INSTANCE) {
      erratum.find(layout);
    }
    linkerSymbols.place(layout);
    indirections.adopt(layout);

    byte[] image = writeHeaders(layout, names);
    writeSections(outputs, new Relocator(link, cpu, indirections, thunks, image));
    erratum.patch(image, context);
    buildId.stamp(image);
    if (options.map != null) {
      context.write(options.map, MapFile.describe(link, layout).getBytes(UTF_8), false);
    }
    return image;
  }

  private List<InputSection> allocateCommons() {
    List<InputSection> rooms = new ArrayList<>();
    for (LinkSymbol symbol : link.symbols().all()) {
      if (symbol.state == LinkSymbol.State.COMMON) {
        InputSection room =
            InputSection.synthetic(
                ".bss",
                SHT_NOBITS,
                SHF_ALLOC | SHF_WRITE | (symbol.type == STT_TLS ? SHF_TLS : 0),
                Math.max(1, symbol.value),
                0);
        room.size = symbol.size;
        symbol.define(room, 0);
        rooms.add(room);
      }
    }
    return rooms;
  }

  private void checkRequiredSymbols() {
    for (String name : options.required) {
      if (link.symbols().intern(name).isUndefined()) {
        context.report(LinkerMessage.UNDEFINED_SYMBOL, "--require-defined", name);
      }
    }
  }

  private List<InputSection> liveSections() {
    List<InputSection> sections = new ArrayList<>();
    link.objects().forEach(file -> sections.addAll(file.liveSections()));
    return sections;
  }

  /** Only an object that asks gets an executable stack; one that says nothing does not. */
  private boolean needsExecutableStack() {
    if (options.has(Switch.EXECUTABLE_STACK) || options.has(Switch.PLAIN_STACK)) {
      return options.has(Switch.EXECUTABLE_STACK);
    }
    for (ObjectFile file : link.objects()) {
      if (file.needsExecutableStack) {
        if (!options.has(Switch.QUIET_STACK)) {
          context.report(LinkerMessage.EXECUTABLE_STACK, file.name);
        }
        return true;
      }
    }
    return false;
  }

  private long entry(Layout layout) {
    LinkSymbol symbol = link.symbols().find(options.entrySymbol());
    if (symbol != null && symbol.isDefined()) {
      return symbol.address(0);
    }
    if (options.entrySymbol().matches("0x\\p{XDigit}{1,15}")) {
      return Long.decode(options.entrySymbol());
    }
    if (options.isShared() && options.entry == null) {
      return 0;
    }
    context.report(LinkerMessage.NO_ENTRY_SYMBOL, options.entrySymbol());
    return layout.code().stream().mapToLong(section -> section.address).findFirst().orElse(0);
  }

  /** A new image with its file header, program headers and section table. */
  private byte[] writeHeaders(Layout layout, StringTable names) {
    long tableOffset = LittleEndian.alignUp(layout.fileSize(), Long.BYTES);
    int count = layout.sections().size() + 1;
    if (count >= SHN_LORESERVE) {
      throw context.stop(LinkerMessage.OUTPUT_TOO_LARGE, count + " sections");
    }
    byte[] image = context.allocate(tableOffset + (long) count * SECTION_HEADER_SIZE);
    boolean gnu = false;
    for (LinkSymbol symbol : link.symbols().all()) {
      gnu |=
          symbol.isDefined() && (symbol.type == STT_GNU_IFUNC || symbol.binding == STB_GNU_UNIQUE);
    }
    FileHeader header =
        new FileHeader(
            options.isPositionIndependent() ? ET_DYN : ET_EXEC,
            Elf.machine(context.target().cpu()),
            gnu,
            entry(layout),
            layout.segments().size(),
            tableOffset,
            count);
    ByteWriter start = new ByteWriter().bytes(header.toBytes());
    layout.segments().forEach(segment -> segment.write(start));
    System.arraycopy(start.array(), 0, image, 0, start.size());
    ByteWriter table = new ByteWriter(count * SECTION_HEADER_SIZE).zeros(SECTION_HEADER_SIZE);
    for (OutputSection section : layout.sections()) {
      new SectionHeader(
              section.name,
              section.type,
              section.flags,
              section.address,
              (int) Math.min(section.offset, layout.fileSize()),
              section.size,
              section.link == null ? 0 : section.link.output().index,
              section.info,
              section.alignment,
              section.entrySize)
          .write(table, names.intern(section.name));
    }
    System.arraycopy(table.array(), 0, image, (int) tableOffset, table.size());
    return image;
  }

  private void writeSections(List<OutputSection> outputs, Relocator relocator) {
    List<InputSection> sections = new ArrayList<>();
    outputs.forEach(output -> sections.addAll(output.members));
    link.workers().forEach(sections, relocator::write);
  }
}
