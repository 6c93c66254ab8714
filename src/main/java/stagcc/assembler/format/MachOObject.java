package stagcc.assembler.format;

import static java.util.Objects.requireNonNull;
import static stagcc.object.macho.MachO.MAX_SECT;
import static stagcc.object.macho.MachO.MH_OBJECT;
import static stagcc.object.macho.MachO.MH_SUBSECTIONS_VIA_SYMBOLS;
import static stagcc.object.macho.MachO.NLIST_SIZE;
import static stagcc.object.macho.MachO.N_ABS;
import static stagcc.object.macho.MachO.N_EXT;
import static stagcc.object.macho.MachO.N_PEXT;
import static stagcc.object.macho.MachO.N_SECT;
import static stagcc.object.macho.MachO.N_UNDF;
import static stagcc.object.macho.MachO.N_WEAK_DEF;
import static stagcc.object.macho.MachO.N_WEAK_REF;
import static stagcc.object.macho.MachO.OLDEST_DEPLOYMENT_VERSION;
import static stagcc.object.macho.MachO.VM_PROT_EXECUTE;
import static stagcc.object.macho.MachO.VM_PROT_READ;
import static stagcc.object.macho.MachO.VM_PROT_WRITE;
import static stagcc.source.SourceMap.NOWHERE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Contents;
import stagcc.assembler.unit.Definition;
import stagcc.assembler.unit.Rejection;
import stagcc.ir.asm.Expression;
import stagcc.object.ByteWriter;
import stagcc.object.LittleEndian;
import stagcc.object.StringTable;
import stagcc.object.macho.LoadCommands;
import stagcc.object.macho.MachOFile;
import stagcc.settings.Visibility;

/** Turns one unit's sections, symbols and fixups into a Mach-O object. */
final class MachOObject {
  private static final int COMMON_ALIGNMENT_SHIFT = 8;

  private final Assembly assembly;

  /** In the order of their addresses: those that take no room in the file come last. */
  private final List<Contents> sections;

  private final Map<Contents, Long> addresses = new HashMap<>();
  private final List<Definition> locals = new ArrayList<>();
  private final List<Definition> defined = new ArrayList<>();
  private final List<Definition> undefined = new ArrayList<>();
  private long fileSize;
  private long memorySize;

  MachOObject(Assembly assembly) {
    this.assembly = assembly;
    sections = new ArrayList<>(assembly.sections());
    sections.sort(Comparator.comparing(section -> section.header().role() == Contents.Role.ZEROS));
    for (Contents section : sections) {
      addresses.put(section, LittleEndian.alignUp(memorySize, section.alignment()));
      memorySize = address(section) + section.size();
      fileSize = section.header().role() == Contents.Role.ZEROS ? fileSize : memorySize;
    }
  }

  byte[] write() {
    if (sections.size() > MAX_SECT || fileSize > Integer.MAX_VALUE / 2) {
      throw assembly
          .diagnostics()
          .stop(
              AssemblerMessage.ASSEMBLY_TOO_LARGE,
              NOWHERE,
              "a Mach-O object has at most 255 sections and 1 GiB");
    }
    MachORelocations relocator = new MachORelocations(assembly, this::address, this::ordinal);
    List<List<MachORelocations.Pending>> relocations =
        sections.stream().map(relocator::of).toList();
    List<Definition> symbols = numberSymbols(relocator.keptLabels());

    int start = commands(0, new int[sections.size()], relocations, 0, 0).size();
    ByteWriter out = new ByteWriter(start + (int) fileSize).zeros(start);
    for (Contents section : sections) {
      if (section.header().role() != Contents.Role.ZEROS) {
        out.zeros(start + (int) address(section) - out.size()).bytes(section.image());
      }
    }
    int[] tables = new int[sections.size()];
    for (int i = 0; i < tables.length; i++) {
      tables[i] = out.align(Long.BYTES).size();
      for (MachORelocations.Pending pending : relocations.get(i)) {
        Definition symbol = pending.symbol();
        new MachOFile.Relocation(
                pending.offset(),
                symbol != null ? symbol.number : pending.number(),
                pending.relative(),
                pending.length(),
                symbol != null,
                pending.type())
            .write(out);
      }
    }
    int symbolTable = out.align(Long.BYTES).size();
    StringTable names = new StringTable();
    symbols.forEach(symbol -> entry(symbol).write(out, names));
    byte[] file = out.bytes(names.bytes().align(Long.BYTES)).toArray();
    commands(start, tables, relocations, symbolTable, names.bytes().size())
        .writeTo(
            file,
            assembly.target().cpu(),
            MH_OBJECT,
            assembly.splitsAtSymbols() ? MH_SUBSECTIONS_VIA_SYMBOLS : 0);
    return file;
  }

  private long address(Contents section) {
    return requireNonNull(addresses.get(section));
  }

  private int ordinal(Contents section) {
    return sections.indexOf(section) + 1;
  }

  private String name(Definition symbol) {
    return assembly.symbols().name(symbol.symbol());
  }

  private List<Definition> numberSymbols(Set<Definition> keptLabels) {
    for (Definition symbol : assembly.symbols().visible()) {
      boolean external = symbol.isExternal() || symbol.visibility != Visibility.DEFAULT;
      if (symbol.weakAlias
          || (symbol.value != null
              && !external
              && !(symbol.value instanceof Expression.Constant))) {
        continue;
      }
      if (symbol.place != null || symbol.value != null) {
        (external ? defined : locals).add(symbol);
      } else if (symbol.referenced
          || symbol.weaklyReferenced
          || symbol.binding == Definition.Binding.GLOBAL) {
        undefined.add(symbol);
      }
    }
    locals.addAll(keptLabels);
    defined.sort(Comparator.comparing(this::name));
    undefined.sort(Comparator.comparing(this::name));
    List<Definition> all = Stream.of(locals, defined, undefined).flatMap(List::stream).toList();
    for (int i = 0; i < all.size(); i++) {
      all.get(i).number = i;
    }
    return all;
  }

  private MachOFile.Entry entry(Definition symbol) {
    boolean weak = symbol.binding == Definition.Binding.WEAK;
    int scope =
        symbol.visibility != Visibility.DEFAULT ? N_EXT | N_PEXT : symbol.isExternal() ? N_EXT : 0;
    try {
      if (symbol.kind == Definition.Kind.INDIRECT_FUNCTION) {
        throw AssemblerMessage.NOT_RELOCATABLE.reject();
      }
      if (symbol.commonAlignment != 0) {
        return new MachOFile.Entry(
            name(symbol),
            N_UNDF | scope,
            0,
            Long.numberOfTrailingZeros(symbol.commonAlignment) << COMMON_ALIGNMENT_SHIFT,
            Math.max(1, assembly.evaluator().constant(requireNonNull(symbol.size))));
      }
      if (symbol.place != null) {
        return new MachOFile.Entry(
            name(symbol),
            N_SECT | scope,
            ordinal(symbol.place.section()),
            symbol.description | (weak ? N_WEAK_DEF : 0),
            address(symbol.place.section()) + symbol.address());
      }
      if (symbol.value != null) {
        return new MachOFile.Entry(
            name(symbol), N_ABS | scope, 0, 0, assembly.evaluator().constant(symbol.value));
      }
    } catch (Rejection rejection) {
      rejection.report(assembly.diagnostics(), symbol.location);
    }
    return new MachOFile.Entry(
        name(symbol),
        N_UNDF | N_EXT,
        0,
        weak || (symbol.weaklyReferenced && !symbol.referenced) ? N_WEAK_REF : 0,
        0);
  }

  private LoadCommands commands(
      int start,
      int[] tables,
      List<List<MachORelocations.Pending>> relocations,
      int symbolTable,
      int stringSize) {
    List<MachOFile.SectionEntry> entries = new ArrayList<>();
    for (int i = 0; i < tables.length; i++) {
      Contents section = sections.get(i);
      String[] names = section.header().name().split(",", -1);
      int count = relocations.get(i).size();
      entries.add(
          new MachOFile.SectionEntry(
              names[1],
              names[0],
              address(section),
              section.size(),
              section.header().role() == Contents.Role.ZEROS ? 0 : start + (int) address(section),
              Long.numberOfTrailingZeros(section.alignment()),
              count == 0 ? 0 : tables[i],
              count,
              section.header().type(),
              0,
              0));
    }
    int everything = VM_PROT_READ | VM_PROT_WRITE | VM_PROT_EXECUTE;
    LoadCommands commands = new LoadCommands();
    commands.addSegment(
        new MachOFile.Segment(
            "", 0, memorySize, start, fileSize, everything, everything, entries.size(), 0),
        entries);
    commands.addBuildVersion(OLDEST_DEPLOYMENT_VERSION, 0);
    long strings =
        symbolTable + (long) (locals.size() + defined.size() + undefined.size()) * NLIST_SIZE;
    commands.addSymbolTables(
        new LoadCommands.SymbolTables(
            symbolTable,
            locals.size(),
            defined.size(),
            undefined.size(),
            strings,
            stringSize,
            0,
            0));
    return commands;
  }
}
