package stagcc.assembler.format;

import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.SHF_MERGE;
import static stagcc.object.elf.Elf.SHF_TLS;
import static stagcc.object.elf.Elf.SHN_ABS;
import static stagcc.object.elf.Elf.SHN_COMMON;
import static stagcc.object.elf.Elf.SHN_UNDEF;
import static stagcc.object.elf.Elf.STB_GLOBAL;
import static stagcc.object.elf.Elf.STB_GNU_UNIQUE;
import static stagcc.object.elf.Elf.STB_LOCAL;
import static stagcc.object.elf.Elf.STB_WEAK;
import static stagcc.object.elf.Elf.STT_FILE;
import static stagcc.object.elf.Elf.STT_FUNC;
import static stagcc.object.elf.Elf.STT_GNU_IFUNC;
import static stagcc.object.elf.Elf.STT_NOTYPE;
import static stagcc.object.elf.Elf.STT_OBJECT;
import static stagcc.object.elf.Elf.STT_SECTION;
import static stagcc.object.elf.Elf.STT_TLS;
import static stagcc.object.elf.Elf.STV_DEFAULT;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PC32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PLT32;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Contents;
import stagcc.assembler.unit.Definition;
import stagcc.assembler.unit.Evaluator;
import stagcc.assembler.unit.Fixup;
import stagcc.assembler.unit.Fixups;
import stagcc.assembler.unit.Place;
import stagcc.assembler.unit.Rejection;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Symbol;
import stagcc.object.elf.Elf;
import stagcc.object.elf.ElfSymbol;
import stagcc.object.elf.RelocatableWriter;

/** Turns one unit's sections, symbols and fixups into an ELF object. */
final class ElfObject {
  private record Relocation(
      Contents section,
      long offset,
      int type,
      @Nullable Definition symbol,
      boolean viaSection,
      long addend) {}

  private final Assembly assembly;
  private final RelocatableWriter writer;
  private final List<RelocatableWriter.Part> parts = new ArrayList<>();
  private final Map<String, RelocatableWriter.Part> groups = new LinkedHashMap<>();
  private final List<Relocation> relocations = new ArrayList<>();
  private final Map<Definition, String> renamed = new IdentityHashMap<>();
  private final int[] sectionSymbols;

  ElfObject(Assembly assembly) {
    this.assembly = assembly;
    writer = new RelocatableWriter(Elf.machine(assembly.target().cpu()));
    sectionSymbols = new int[assembly.sections().size()];
  }

  byte[] write() {
    addSections();
    for (Contents section : assembly.sections()) {
      new Fixups(assembly).resolve(section, this::relocate);
    }
    addSymbols();
    relocations.forEach(this::addRelocation);
    return writer.write();
  }

  private void addRelocation(Relocation relocation) {
    Definition symbol = relocation.symbol;
    int number =
        symbol == null
            ? 0
            : relocation.viaSection
                ? sectionSymbol(requireNonNull(symbol.place).section())
                : number(symbol);
    part(relocation.section)
        .relocate(relocation.offset, relocation.type, number, relocation.addend);
  }

  private void addSections() {
    for (Contents section : assembly.sections()) {
      Contents.Header header = section.header();
      if (!header.group().isEmpty()) {
        groups.computeIfAbsent(header.group(), _ -> writer.addGroup(header.comdat()));
      }
    }
    for (Contents section : assembly.sections()) {
      Contents.Header header = section.header();
      parts.add(
          writer.addSection(
              header.name(),
              header.type(),
              header.flags(),
              section.alignment(),
              header.entrySize(),
              section.image(),
              section.size()));
      RelocatableWriter.Part group = groups.get(header.group());
      if (group != null) {
        group.include(parts.getLast());
      }
    }
    for (Contents section : assembly.sections()) {
      Definition described = assembly.symbols().find(Symbol.verbatim(section.header().linkedTo()));
      if (described != null && described.place != null) {
        part(section).linkTo(part(described.place.section()));
      }
    }
  }

  private RelocatableWriter.Part part(Contents section) {
    return parts.get(section.index());
  }

  private void relocate(Fixup fixup, Evaluator.Value value) {
    Contents section = fixup.place().section();
    long offset = fixup.place().address();
    long addend = value.constant() - fixup.bias();
    Definition minus = value.minus();
    if (minus != null) {
      if (!minus.isIn(section) || fixup.use().isRelative()) {
        throw AssemblerMessage.NOT_RELOCATABLE.reject();
      }
      addend += offset - minus.address();
    }
    Definition symbol = value.plus();
    Modifier modifier = value.modifier();
    boolean viaSection = symbol != null && canGoViaSection(symbol, modifier, addend);
    boolean tableBase =
        symbol != null
            && symbol.symbol() instanceof Symbol.Named named
            && named.name().equals("_GLOBAL_OFFSET_TABLE_");
    int type =
        ElfRelocationChoice.choose(
            assembly.target().cpu(), fixup.use(), modifier, minus != null, tableBase);
    if (symbol != null && modifier.isThreadLocal()) {
      symbol.kind = Definition.Kind.THREAD_LOCAL;
    }
    if (symbol != null && viaSection) {
      addend += symbol.address();
      type = type == R_X86_64_PLT32 ? R_X86_64_PC32 : type;
    }
    relocations.add(new Relocation(section, offset, type, symbol, viaSection, addend));
  }

  /**
   * A linker finds the piece of a mergeable section from the symbol, so an addend must stay apart.
   */
  private static boolean canGoViaSection(Definition symbol, Modifier modifier, long addend) {
    if (symbol.place == null
        || symbol.isExternal()
        || symbol.kind == Definition.Kind.INDIRECT_FUNCTION) {
      return false;
    }
    long flags = symbol.place.section().header().flags();
    boolean plain =
        modifier == Modifier.NONE
            || modifier == Modifier.PLT
            || modifier == Modifier.PAGE
            || modifier == Modifier.PAGE_OFFSET;
    return plain && (flags & SHF_TLS) == 0 && ((flags & SHF_MERGE) == 0 || addend == 0);
  }

  private void addSymbols() {
    for (String name : assembly.sourceNames()) {
      writer.addSymbol(new ElfSymbol(name, STB_LOCAL, STT_FILE, STV_DEFAULT, SHN_ABS, 0, 0));
    }
    assembly
        .versions()
        .forEach(
            (name, symbol) -> {
              if (!symbol.isDefined() || name.contains("@@@")) {
                renamed.put(symbol, name.replaceFirst("@@@?", symbol.isDefined() ? "@@" : "@"));
              }
            });
    for (Definition symbol : assembly.symbols().visible()) {
      boolean wanted =
          symbol.isDefined()
              || symbol.referenced
              || symbol.weaklyReferenced
              || symbol.binding == Definition.Binding.GLOBAL;
      if (wanted && !symbol.weakAlias) {
        number(symbol);
      }
    }
    assembly
        .versions()
        .forEach(
            (name, symbol) -> {
              if (!renamed.containsKey(symbol)) {
                add(symbol, name);
              }
            });
    groups.forEach(
        (name, group) -> {
          Definition signature = assembly.symbols().find(Symbol.verbatim(name));
          group.sign(
              signature != null && signature.number != 0
                  ? signature.number
                  : writer.addSymbol(
                      new ElfSymbol(
                          name, STB_LOCAL, STT_NOTYPE, STV_DEFAULT, group.index(), 0, 0)));
        });
  }

  private int sectionSymbol(Contents section) {
    if (sectionSymbols[section.index()] == 0) {
      sectionSymbols[section.index()] =
          writer.addSymbol(
              new ElfSymbol("", STB_LOCAL, STT_SECTION, STV_DEFAULT, part(section).index(), 0, 0));
    }
    return sectionSymbols[section.index()];
  }

  private int number(Definition symbol) {
    if (symbol.number == 0) {
      symbol.number =
          add(symbol, renamed.getOrDefault(symbol, assembly.symbols().name(symbol.symbol())));
    }
    return symbol.number;
  }

  private int add(Definition symbol, String name) {
    try {
      Place place = symbol.place;
      int section =
          place != null
              ? part(place.section()).index()
              : symbol.commonAlignment != 0 ? SHN_COMMON : SHN_UNDEF;
      long value = place != null ? place.address() : symbol.commonAlignment;
      if (symbol.value != null) {
        Evaluator.Value assigned = assembly.evaluator().evaluate(symbol.symbol().reference());
        Place base = assigned.plus() == null ? null : assigned.plus().place;
        if (assigned.minus() != null || (assigned.plus() != null && base == null)) {
          if (symbol.isExternal()) {
            throw AssemblerMessage.NOT_RELOCATABLE.reject();
          }
          return 0;
        }
        section = base == null ? SHN_ABS : part(base.section()).index();
        value = assigned.constant() + (base == null ? 0 : base.address());
      }
      long size = symbol.size == null ? 0 : assembly.evaluator().constant(symbol.size);
      return writer.addSymbol(
          new ElfSymbol(
              name,
              binding(symbol),
              type(symbol),
              symbol.visibility.ordinal(),
              section,
              value,
              size));
    } catch (Rejection rejection) {
      rejection.report(assembly.diagnostics(), symbol.location);
      return 0;
    }
  }

  private static int binding(Definition symbol) {
    return switch (symbol.binding) {
      case GLOBAL -> STB_GLOBAL;
      case WEAK -> STB_WEAK;
      case UNIQUE -> STB_GNU_UNIQUE;
      case UNSTATED, LOCAL ->
          symbol.isDefined()
              ? STB_LOCAL
              : symbol.weaklyReferenced && !symbol.referenced ? STB_WEAK : STB_GLOBAL;
    };
  }

  private static int type(Definition symbol) {
    if (symbol.place != null && (symbol.place.section().header().flags() & SHF_TLS) != 0) {
      return STT_TLS;
    }
    return switch (symbol.kind) {
      case UNKNOWN -> STT_NOTYPE;
      case OBJECT -> STT_OBJECT;
      case FUNCTION -> STT_FUNC;
      case INDIRECT_FUNCTION -> STT_GNU_IFUNC;
      case THREAD_LOCAL -> STT_TLS;
    };
  }
}
