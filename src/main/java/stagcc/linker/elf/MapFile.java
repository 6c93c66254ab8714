package stagcc.linker.elf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * The report of {@code -Map}: why each archive member came in, and where each section and global
 * went.
 */
final class MapFile {
  private MapFile() {}

  static String describe(Link link, Layout layout) {
    StringBuilder out =
        new StringBuilder("Archive member included to satisfy reference by file (symbol)\n\n");
    for (ObjectFile file : link.objects()) {
      if (!file.archive.isEmpty()) {
        out.append(file.name).append("\n    ").append(file.reason).append('\n');
      }
    }
    out.append("\nShared libraries\n\n");
    link.libraries()
        .forEach(
            library -> out.append(library.name).append(" as ").append(library.soname).append('\n'));
    Map<InputSection, List<LinkSymbol>> defined = new IdentityHashMap<>();
    for (LinkSymbol symbol : link.symbols().all()) {
      if (symbol.section != null) {
        defined.computeIfAbsent(symbol.section, _ -> new ArrayList<>()).add(symbol);
      }
    }
    out.append(
        "\nMemory map\n\n%16s %10s %6s  %s\n"
            .formatted("Address", "Size", "Align", "Section, input or symbol"));
    for (OutputSection output : layout.sections()) {
      out.append(
          "\n%016x %10x %6d  %s\n"
              .formatted(output.address, output.size, output.alignment, output.name));
      for (InputSection input : output.members) {
        out.append(
            "%016x %10x %6d    %s:(%s)\n"
                .formatted(
                    input.address,
                    input.size,
                    input.alignment,
                    input.file == null ? "<linker>" : input.file.name,
                    input.name));
        defined.getOrDefault(input, List.of()).stream()
            .sorted(Comparator.comparingLong(symbol -> symbol.value))
            .forEach(
                symbol ->
                    out.append(
                        "%016x %10x %6s      %s\n"
                            .formatted(symbol.address(0), symbol.size, "", symbol.name)));
      }
    }
    return out.toString();
  }
}
