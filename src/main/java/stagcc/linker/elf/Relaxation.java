package stagcc.linker.elf;

import static stagcc.object.elf.Elf.SHF_X86_64_LARGE;

import stagcc.linker.elf.Recipe.Quantity;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;

/**
 * Decides how an access gets simpler than its compiler could know. Scanning and relocating both
 * ask, and so agree.
 */
final class Relaxation {
  /** What becomes of an access. */
  enum Outcome {
    UNCHANGED,
    WITHOUT_SLOT,
    LOCAL_EXEC,
    INITIAL_EXEC
  }

  private final Architecture cpu;
  private final boolean executable;
  private final boolean skipsSlots;

  Relaxation(Architecture cpu, ElfOptions options) {
    this.cpu = cpu;
    executable = !options.isShared();
    skipsSlots = !options.has(Switch.NO_RELAX);
  }

  Outcome of(InputSection section, int index, Recipe recipe, LinkSymbol symbol) {
    return switch (recipe.quantity()) {
      case SLOT ->
          skipsSlots
                  && !symbol.preemptible
                  && symbol.section != null
                  && !symbol.section.has(SHF_X86_64_LARGE)
                  && cpu.canSkipSlot(section, index)
              ? Outcome.WITHOUT_SLOT
              : Outcome.UNCHANGED;
      case THREAD_OFFSET_SLOT ->
          executable && !symbol.preemptible && cpu.canRelaxThreadAccess(section, index)
              ? Outcome.LOCAL_EXEC
              : Outcome.UNCHANGED;
      case MODULE_AND_OFFSET_SLOTS, MODULE_SLOTS, DESCRIPTOR_SLOTS -> {
        if (!executable || !cpu.canRelaxThreadAccess(section, index)) {
          yield Outcome.UNCHANGED;
        }
        yield symbol.preemptible && recipe.quantity() != Quantity.MODULE_SLOTS
            ? Outcome.INITIAL_EXEC
            : Outcome.LOCAL_EXEC;
      }
      default -> Outcome.UNCHANGED;
    };
  }
}
