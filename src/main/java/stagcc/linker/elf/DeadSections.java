package stagcc.linker.elf;

import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_GNU_RETAIN;
import static stagcc.object.elf.Elf.SHT_FINI_ARRAY;
import static stagcc.object.elf.Elf.SHT_INIT_ARRAY;
import static stagcc.object.elf.Elf.SHT_NOTE;
import static stagcc.object.elf.Elf.SHT_PREINIT_ARRAY;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.linker.common.LinkContext;
import stagcc.linker.elf.input.ElfOptions.Switch;

/**
 * {@code --gc-sections}: drops the sections that nothing reaches from the entry point or the
 * exports.
 */
final class DeadSections {
  private final Deque<InputSection> work = new ArrayDeque<>();

  /** The sections whose names {@code __start_} symbols may use. */
  private final Map<String, List<InputSection>> named = new HashMap<>();

  private DeadSections() {}

  static void sweep(Link link) {
    DeadSections marker = new DeadSections();
    List<InputSection> candidates = new ArrayList<>();
    for (ObjectFile file : link.objects()) {
      candidates.addAll(file.liveSections());
    }
    // Debug information and unwind tables stay, but keep nothing alive.
    candidates.removeIf(
        section ->
            section.reached = !section.has(SHF_ALLOC) || section.name.equals(UnwindTables.NAME));
    for (InputSection section : candidates) {
      if (isRoot(section)) {
        marker.reach(section);
      } else if (!section.name.startsWith(".")) {
        marker.named.computeIfAbsent(section.name, _ -> new ArrayList<>()).add(section);
      }
    }
    for (LinkSymbol symbol : link.symbols().all()) {
      if (symbol.exported) {
        marker.reach(symbol);
      }
    }
    link.rootNames().forEach(name -> marker.reach(link.symbols().find(name)));
    marker.follow(link.context());
    for (InputSection section : candidates) {
      section.live = section.reached;
      if (!section.live && section.size > 0 && link.options().has(Switch.PRINT_GC_SECTIONS)) {
        link.context()
            .invocation()
            .err()
            .println(
                "removing unused section '"
                    + section.name
                    + "' in file '"
                    + section.object().name
                    + "'");
      }
    }
  }

  private static boolean isRoot(InputSection section) {
    return switch (section.type) {
      case SHT_NOTE, SHT_INIT_ARRAY, SHT_FINI_ARRAY, SHT_PREINIT_ARRAY -> true;
      default ->
          section.has(SHF_GNU_RETAIN)
              || section.name.equals(".init")
              || section.name.equals(".fini")
              || Sections.outputName(section).endsWith("_array");
    };
  }

  private void follow(LinkContext context) {
    while (!work.isEmpty()) {
      InputSection section = work.pop();
      section.companions.forEach(this::reach);
      if (section.relocationCount > 0) {
        context.inspect(
            section.object().name,
            () -> {
              for (int i = 0; i < section.relocationCount; i++) {
                reach(section.relocationSymbol(i));
              }
            });
      }
    }
  }

  private void reach(@Nullable LinkSymbol symbol) {
    if (symbol == null || symbol.section == null) {
      return;
    }
    reach(symbol.section);
    List<InputSection> bounded =
        symbol.file == null ? named.remove(LinkerSymbols.boundedSection(symbol.name)) : null;
    if (bounded != null) {
      bounded.forEach(this::reach);
    }
  }

  private void reach(InputSection section) {
    if (!section.reached && section.live) {
      section.reached = true;
      work.push(section);
    }
  }
}
