package stagcc.linker.elf;

import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHT_NOBITS;

import java.util.Objects;
import java.util.OptionalLong;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.elf.Recipe.Origin;
import stagcc.linker.elf.Recipe.Quantity;
import stagcc.object.ByteWriter;
import stagcc.object.Field;
import stagcc.object.elf.ElfRelocations;

/** Copies an input section to the output and fills in its references. Any thread may use it. */
final class Relocator {
  private final Link link;
  private final Architecture cpu;
  private final Indirections indirections;
  private final Thunks thunks;
  private final Relaxation relaxation;
  private final byte[] image;

  Relocator(Link link, Architecture cpu, Indirections indirections, Thunks thunks, byte[] image) {
    this.link = link;
    this.cpu = cpu;
    this.indirections = indirections;
    this.thunks = thunks;
    this.image = image;
    relaxation = new Relaxation(cpu, link.options());
  }

  void write(InputSection section) {
    if (section.type == SHT_NOBITS) {
      return;
    }
    if (section.maker != null) {
      ByteWriter content = section.maker.get();
      System.arraycopy(content.array(), 0, image, section.fileOffset(), content.size());
      return;
    }
    System.arraycopy(section.bytes, section.start, image, section.fileOffset(), (int) section.size);
    if (section.relocationCount > 0) {
      link.context()
          .inspect(
              section.object().name,
              () -> {
                if (section.has(SHF_ALLOC)) {
                  relocateLoaded(section);
                } else {
                  relocateUnloaded(section);
                }
              });
    }
  }

  private void relocateLoaded(InputSection section) {
    int start = section.fileOffset();
    for (int i = 0; i < section.relocationCount; i++) {
      int type = section.relocationType(i);
      Recipe recipe = requireNonNull(cpu.recipe(type));
      LinkSymbol symbol = section.relocationSymbol(i);
      if (symbol.section != null && !symbol.section.live) {
        continue;
      }
      long offset = section.relocationOffset(i);
      long place = section.address + offset;
      int at = start + (int) offset;
      long addend = section.relocationAddend(i);
      Relaxation.Outcome outcome = relaxation.of(section, i, recipe, symbol);
      if (outcome == Relaxation.Outcome.UNCHANGED) {
        store(section, i, recipe.field(), at, value(recipe, symbol, addend, place));
        continue;
      }
      Architecture.Site site = new Architecture.Site(section, i, image, at, place);
      if (outcome == Relaxation.Outcome.WITHOUT_SLOT) {
        cpu.skipSlot(site);
        store(section, i, recipe.field(), at, indirections.address(symbol, 0) + addend - place);
      } else if (outcome == Relaxation.Outcome.LOCAL_EXEC) {
        // Offsets from the module's base are now from the thread pointer, so that base is the
        // thread pointer.
        cpu.toLocalExec(
            site, symbol.name.equals("_TLS_MODULE_BASE_") ? 0 : indirections.threadOffset(symbol));
      } else {
        cpu.toInitialExec(site, indirections.slotAddress(symbol.threadOffsetSlot));
      }
      i += cpu.relaxingDropsNext(type) ? 1 : 0;
    }
  }

  private long value(Recipe recipe, LinkSymbol symbol, long addend, long place) {
    if (recipe.quantity() == Quantity.CALL
        && symbol.isUndefined()
        && symbol.stub == LinkSymbol.NONE
        && recipe.origin() == Origin.PLACE) {
      return cpu.absentCallDistance();
    }
    long quantity =
        switch (recipe.quantity()) {
          case NOTHING -> 0;
          case ADDRESS -> indirections.address(symbol, addend);
          case CALL -> indirections.callTarget(symbol, addend);
          case SLOT -> indirections.slotAddress(symbol.slot) + addend;
          case TABLE -> indirections.tableAddress() + addend;
          case SIZE -> symbol.size + addend;
          case THREAD_OFFSET -> indirections.threadOffset(symbol) + addend;
          case MODULE_OFFSET ->
              (link.options().isShared()
                      ? indirections.moduleOffset(symbol)
                      : indirections.threadOffset(symbol))
                  + addend;
          case THREAD_OFFSET_SLOT -> indirections.slotAddress(symbol.threadOffsetSlot) + addend;
          case MODULE_AND_OFFSET_SLOTS -> indirections.slotAddress(symbol.moduleSlot) + addend;
          case MODULE_SLOTS -> indirections.moduleSlotAddress() + addend;
          case DESCRIPTOR_SLOTS -> indirections.slotAddress(symbol.descriptorSlot) + addend;
        };
    return switch (recipe.origin()) {
      case ZERO, OWN_PAGE -> quantity;
      case PLACE -> quantity - place;
      case PAGE -> Field.pageDistance(quantity, place);
      case TABLE -> quantity - indirections.tableAddress();
      case TABLE_PAGE -> quantity - (indirections.tableAddress() & -Field.PAGE);
    };
  }

  /** Debug information: it has no stubs or slots, and may describe code that was dropped. */
  private void relocateUnloaded(InputSection section) {
    int start = section.fileOffset();
    // In the lists of DWARF 4, two zeros would mark the end.
    long tombstone =
        section.name.equals(".debug_ranges") || section.name.equals(".debug_loc") ? 1 : 0;
    for (int i = 0; i < section.relocationCount; i++) {
      Recipe recipe = cpu.recipe(section.relocationType(i));
      LinkSymbol symbol = section.relocationSymbol(i);
      long offset = section.relocationOffset(i);
      if (recipe == null) {
        throw link.context()
            .stop(
                LinkerMessage.UNKNOWN_RELOCATION,
                section.describe(offset),
                ElfRelocations.name(section.relocationType(i)),
                symbol);
      }
      Objects.checkFromIndexSize(offset, recipe.field().size(), section.size);
      long addend = section.relocationAddend(i);
      long value;
      if (symbol.section != null && !symbol.section.live) {
        value = tombstone;
      } else if (recipe.quantity() == Quantity.MODULE_OFFSET) {
        value = indirections.moduleOffset(symbol) + addend;
      } else if (recipe.origin() == Origin.ZERO && recipe.quantity() == Quantity.ADDRESS) {
        value = symbol.address(addend);
      } else {
        value = value(recipe, symbol, addend, section.address + offset);
      }
      store(section, i, recipe.field(), start + (int) offset, value);
    }
  }

  private void store(InputSection section, int index, Field field, int at, long value) {
    field.patch(image, at, field.fits(value) ? value : reach(section, index, field, value));
  }

  /**
   * The distance to a thunk, for a branch that is out of range. For anything else that is an error.
   */
  private long reach(InputSection section, int index, Field field, long value) {
    LinkSymbol symbol = section.relocationSymbol(index);
    long offset = section.relocationOffset(index);
    OptionalLong thunk =
        field == Field.BRANCH_26
            ? thunks.find(section.address + offset, symbol, section.relocationAddend(index))
            : OptionalLong.empty();
    if (thunk.isEmpty()) {
      link.context()
          .report(
              LinkerMessage.RELOCATION_OUT_OF_RANGE,
              section.describe(offset),
              ElfRelocations.name(section.relocationType(index)),
              symbol,
              symbol.origin(),
              value);
    }
    return thunk.orElse(0);
  }
}
