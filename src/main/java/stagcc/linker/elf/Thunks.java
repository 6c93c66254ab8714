package stagcc.linker.elf;

import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_EXECINSTR;
import static stagcc.object.elf.Elf.SHT_PROGBITS;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_CALL26;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import stagcc.linker.common.ArmCode;
import stagcc.linker.common.Islands;
import stagcc.object.Field;

/** Puts {@link Islands} into code that is too large for its branches. */
final class Thunks {
  private record Destination(LinkSymbol symbol, long addend) {}

  private final Architecture cpu;
  private final Indirections indirections;
  private final Islands<Destination> islands = new Islands<>();
  private final Map<InputSection, Islands.Island<Destination>> sections = new IdentityHashMap<>();

  Thunks(Architecture cpu, Indirections indirections) {
    this.cpu = cpu;
    this.indirections = indirections;
  }

  /** Adds the thunks that a layout needs, and lays it out again. */
  void insert(Layout layout) {
    List<OutputSection> code = layout.code();
    if (code.isEmpty()
        || cpu.recipe(R_AARCH64_CALL26) == null
        || !Islands.areNeeded(code.getLast().end() - code.getFirst().address)) {
      return;
    }
    code.forEach(this::addIslands);
    for (boolean grew = true; grew; ) {
      sections.forEach((section, island) -> section.size = island.size());
      layout.assign();
      grew = false;
      for (OutputSection output : code) {
        for (InputSection section : output.members) {
          grew |= requestAll(section);
        }
      }
    }
  }

  OptionalLong find(long place, LinkSymbol symbol, long addend) {
    return islands.find(place, new Destination(symbol, addend));
  }

  /**
   * The pieces of {@code .init} and {@code .fini} run into one another, so nothing may come between
   * them.
   */
  private void addIslands(OutputSection output) {
    List<InputSection> members = List.copyOf(output.members);
    output.members.clear();
    long run =
        output.name.equals(".init") || output.name.equals(".fini") || output.name.equals(".plt")
            ? Long.MIN_VALUE
            : Islands.SPACING;
    for (InputSection member : members) {
      if (run + member.size >= Islands.SPACING) {
        addIsland(output);
        run = 0;
      }
      output.add(member);
      run += member.size;
    }
    addIsland(output);
  }

  private void addIsland(OutputSection output) {
    InputSection section =
        InputSection.synthetic(
            "thunks", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, ArmCode.INSTRUCTION, 0);
    Islands.Island<Destination> island = islands.add(() -> section.address);
    sections.put(section, island);
    output.add(
        section.madeBy(
            0,
            () ->
                island.write(
                    destination ->
                        indirections.callTarget(destination.symbol, destination.addend))));
  }

  private boolean requestAll(InputSection section) {
    boolean grew = false;
    for (int i = 0; i < section.relocationCount; i++) {
      if (requireNonNull(cpu.recipe(section.relocationType(i))).field() != Field.BRANCH_26) {
        continue;
      }
      Destination destination =
          new Destination(section.relocationSymbol(i), section.relocationAddend(i));
      long place = section.address + section.relocationOffset(i);
      if (!Field.BRANCH_26.fits(
          indirections.callTarget(destination.symbol, destination.addend) - place)) {
        grew |= islands.request(place, destination);
      }
    }
    return grew;
  }
}
