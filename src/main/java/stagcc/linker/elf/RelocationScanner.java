package stagcc.linker.elf;

import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.STV_DEFAULT;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.elf.Recipe.Origin;
import stagcc.linker.elf.Recipe.Quantity;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.object.Field;
import stagcc.object.elf.ElfRelocations;
import stagcc.source.Severity;

/**
 * Reads one object's relocations, to learn which slots, stubs, copies and dynamic relocations the
 * output needs, and to find the references that cannot be met. Objects are scanned in parallel.
 */
final class RelocationScanner {
  private record Complaint(LinkerMessage message, Object[] arguments) {}

  /** What the scan of all objects found, beyond the marks on symbols. */
  record Findings(
      List<DynamicRelocation> relocations, boolean needsModuleSlots, boolean writesToCode) {}

  private final ElfOptions options;
  private final Architecture cpu;
  private final Relaxation relaxation;
  private final List<DynamicRelocation> relocations = new ArrayList<>();

  /** One for each symbol, reported after the scan so that the order never varies. */
  private final Map<LinkSymbol, Complaint> complaints = new LinkedHashMap<>();

  private boolean needsModuleSlots;
  private boolean writesToCode;

  private RelocationScanner(ElfOptions options, Architecture cpu) {
    this.options = options;
    this.cpu = cpu;
    relaxation = new Relaxation(cpu, options);
  }

  static Findings scan(Link link, Architecture cpu) {
    List<RelocationScanner> scanners =
        link.workers()
            .map(
                link.objects(),
                file -> {
                  RelocationScanner scanner = new RelocationScanner(link.options(), cpu);
                  link.context()
                      .inspect(file.name, () -> file.liveSections().forEach(scanner::scan));
                  return scanner;
                });
    Findings all = new Findings(new ArrayList<>(), false, false);
    for (RelocationScanner scanner : scanners) {
      scanner
          .complaints
          .values()
          .forEach(complaint -> link.context().report(complaint.message, complaint.arguments));
      all.relocations.addAll(scanner.relocations);
      all =
          new Findings(
              all.relocations,
              all.needsModuleSlots || scanner.needsModuleSlots,
              all.writesToCode || scanner.writesToCode);
    }
    return all;
  }

  private void scan(InputSection section) {
    for (int i = 0; section.has(SHF_ALLOC) && i < section.relocationCount; i++) {
      LinkSymbol symbol = section.relocationSymbol(i);
      Recipe recipe = cpu.recipe(section.relocationType(i));
      if (recipe == null) {
        complain(
            symbol,
            LinkerMessage.UNKNOWN_RELOCATION,
            place(section, i),
            typeName(section, i),
            symbol);
        continue;
      }
      Objects.checkFromIndexSize(section.relocationOffset(i), recipe.field().size(), section.size);
      if (recipe.quantity() == Quantity.NOTHING || !isUsable(section, i, recipe, symbol)) {
        continue;
      }
      Relaxation.Outcome outcome = relaxation.of(section, i, recipe, symbol);
      if (symbol.isOwnIndirectFunction()) {
        symbol.needsStub = symbol.addressIsStub = true;
      }
      if (outcome == Relaxation.Outcome.UNCHANGED) {
        note(section, i, recipe, symbol);
      } else if (outcome != Relaxation.Outcome.WITHOUT_SLOT) {
        if (outcome == Relaxation.Outcome.INITIAL_EXEC) {
          symbol.needsThreadOffset = true;
        }
        i += cpu.relaxingDropsNext(section.relocationType(i)) ? 1 : 0;
      }
    }
  }

  private boolean isUsable(InputSection section, int index, Recipe recipe, LinkSymbol symbol) {
    if (symbol.isUndefined()) {
      boolean allowed =
          symbol.visibility == STV_DEFAULT
              && (options.has(Switch.ALLOW_UNDEFINED)
                  || (options.isShared() && !options.has(Switch.NO_UNDEFINED)));
      if (symbol.usedStrongly && !allowed && !complaints.containsKey(symbol)) {
        complain(
            symbol,
            options.has(Switch.WARN_UNDEFINED)
                ? LinkerMessage.UNDEFINED_SYMBOL_WARNING
                : LinkerMessage.UNDEFINED_SYMBOL,
            place(section, index),
            symbol);
      }
      return true;
    }
    if (symbol.section != null && !symbol.section.live) {
      // Older compilers leave the handlers of a discarded inline function outside its group.
      if (!section.name.startsWith(".gcc_except_table")) {
        complain(symbol, LinkerMessage.DISCARDED_SYMBOL, place(section, index), symbol);
      }
      return false;
    }
    if (recipe.quantity().isThreadLocal() != symbol.isThreadLocal()
        && recipe.quantity() != Quantity.SIZE) {
      complain(
          symbol,
          LinkerMessage.THREAD_LOCAL_MISMATCH,
          place(section, index),
          symbol,
          symbol.origin());
      return false;
    }
    return true;
  }

  private void note(InputSection section, int index, Recipe recipe, LinkSymbol symbol) {
    switch (recipe.quantity()) {
      case ADDRESS -> noteAddress(section, index, recipe, symbol);
      case CALL -> {
        if (symbol.preemptible) {
          symbol.needsStub = true;
        }
      }
      case SLOT -> symbol.needsSlot = true;
      case THREAD_OFFSET_SLOT -> symbol.needsThreadOffset = true;
      case MODULE_AND_OFFSET_SLOTS -> symbol.needsModuleAndOffset = true;
      case MODULE_SLOTS -> needsModuleSlots = true;
      case DESCRIPTOR_SLOTS -> symbol.needsDescriptor = true;
      case THREAD_OFFSET -> {
        if (options.isShared() || symbol.state == LinkSymbol.State.SHARED) {
          needsPic(section, index, symbol);
        }
      }
      case NOTHING, TABLE, SIZE, MODULE_OFFSET -> {}
    }
  }

  private void noteAddress(InputSection section, int index, Recipe recipe, LinkSymbol symbol) {
    boolean absolute = recipe.origin() == Origin.ZERO;
    boolean moves = absolute && options.isPositionIndependent();
    if (!symbol.preemptible && (!moves || symbol.isAbsolute())) {
      return;
    }
    boolean isWord = absolute && recipe.field() == Field.DATA_64;
    if (isWord && (section.has(SHF_WRITE) || moves)) {
      leaveToLoader(section, index, symbol);
    } else if (moves
        || (options.isShared()
            && (recipe.origin() != Origin.OWN_PAGE || symbol.state != LinkSymbol.State.DEFINED))) {
      needsPic(section, index, symbol);
    } else if (symbol.state == LinkSymbol.State.SHARED && symbol.isFunction()) {
      symbol.needsStub = symbol.addressIsStub = true;
    } else if (symbol.state == LinkSymbol.State.SHARED) {
      symbol.needsCopy = true;
      if (options.has(Switch.NO_COPY_RELOCATIONS)) {
        needsPic(section, index, symbol);
      }
    }
  }

  private void leaveToLoader(InputSection section, int index, LinkSymbol symbol) {
    if (!section.has(SHF_WRITE)) {
      if (options.has(Switch.FORBID_TEXT_RELOCATIONS)) {
        needsPic(section, index, symbol);
      } else if (!writesToCode && !options.has(Switch.ALLOW_TEXT_RELOCATIONS)) {
        complain(symbol, LinkerMessage.TEXT_RELOCATIONS, place(section, index), symbol);
      }
      writesToCode = true;
    }
    Architecture.DynamicTypes types = cpu.facts().dynamic();
    if (symbol.preemptible) {
      symbol.needsDynamicEntry = true;
    }
    relocations.add(
        new DynamicRelocation(
            section,
            section.relocationOffset(index),
            symbol.preemptible ? types.absolute() : types.relative(),
            symbol.preemptible ? DynamicRelocation.Form.NAMED : DynamicRelocation.Form.ADDRESS,
            symbol,
            section.relocationAddend(index)));
  }

  private void needsPic(InputSection section, int index, LinkSymbol symbol) {
    String product =
        options.isShared()
            ? "a shared object"
            : options.isPositionIndependent() ? "a PIE" : "this executable";
    complain(
        symbol,
        LinkerMessage.RELOCATION_NEEDS_PIC,
        place(section, index),
        typeName(section, index),
        symbol,
        product,
        product.equals("a PIE") && !symbol.preemptible ? "-fPIE" : "-fPIC");
  }

  private void complain(LinkSymbol symbol, LinkerMessage message, Object... arguments) {
    complaints.merge(
        symbol,
        new Complaint(message, arguments),
        (first, later) -> first.message.severity() == Severity.WARNING ? later : first);
  }

  private static String place(InputSection section, int index) {
    return section.describe(section.relocationOffset(index));
  }

  private static String typeName(InputSection section, int index) {
    return ElfRelocations.name(section.relocationType(index));
  }
}
