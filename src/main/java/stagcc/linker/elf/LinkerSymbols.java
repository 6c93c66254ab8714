package stagcc.linker.elf;

import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_EXECINSTR;
import static stagcc.object.elf.Elf.SHF_TLS;
import static stagcc.object.elf.Elf.SHT_NOBITS;
import static stagcc.object.elf.Elf.STV_DEFAULT;
import static stagcc.object.elf.Elf.STV_HIDDEN;
import static stagcc.object.elf.Elf.STV_PROTECTED;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.elf.input.ElfOptions;

/** The symbols that the linker defines if something uses them, and those of {@code --defsym}. */
final class LinkerSymbols {
  private static final String START = "__start_";
  private static final String STOP = "__stop_";
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "([A-Za-z_.$][\\w.$]*)?\\s*([-+]?\\s*(?:0[xX]\\p{XDigit}{1,15}|[1-9][0-9]{0,17}|0[0-7]{0,20}))?");

  /**
   * A place in the output: an end of the section with a name, or of the whole image or one of its
   * parts.
   */
  private record Spot(Predicate<OutputSection> among, boolean atEnd, boolean hidden) {
    static Spot of(String section, boolean atEnd, boolean hidden) {
      return new Spot(output -> output.name.equals(section), atEnd, hidden);
    }
  }

  private static final Spot IMAGE_START = new Spot(_ -> false, false, true);

  private final Map<InputSection, Spot> anchors = new IdentityHashMap<>();

  LinkerSymbols(Link link) {
    Set<String> sectionNames = new HashSet<>();
    for (LinkSymbol symbol : link.symbols().all()) {
      Spot spot =
          symbol.isDefined()
                  || !(symbol.usedByObject || (symbol.usedByLibrary && symbol.isUndefined()))
              ? null
              : spot(symbol.name, link.isDynamic());
      String bounded = boundedSection(symbol.name);
      if (spot != null && !bounded.isEmpty() && sectionNames.isEmpty()) {
        link.objects()
            .forEach(
                file -> file.liveSections().forEach(section -> sectionNames.add(section.name)));
      }
      if (spot != null
          && symbol.state != LinkSymbol.State.COMMON
          && (symbol.isUndefined() || symbol.name.startsWith("_"))
          && (bounded.isEmpty() || sectionNames.contains(bounded))) {
        provide(symbol, spot);
      }
    }
    link.options().assignments.forEach((name, value) -> assign(link, name, value));
  }

  /** The section whose start or end a symbol such as {@code __start_name} marks; else empty. */
  static String boundedSection(String symbol) {
    return symbol.startsWith(START)
        ? symbol.substring(START.length())
        : symbol.startsWith(STOP) ? symbol.substring(STOP.length()) : "";
  }

  static boolean isProvided(String name, ElfOptions options) {
    return spot(name, true) != null || options.assignments.containsKey(name);
  }

  /** The symbols on the right of {@code --defsym}. */
  static List<String> assignedFrom(ElfOptions options) {
    List<String> names = new ArrayList<>();
    for (String value : options.assignments.values()) {
      Matcher parts = ASSIGNMENT.matcher(value);
      if (parts.matches() && parts.group(1) != null) {
        names.add(parts.group(1));
      }
    }
    return names;
  }

  /**
   * Gives the symbols their addresses. One whose section is missing goes to the start of the image.
   */
  void place(Layout layout) {
    anchors.forEach(
        (anchor, spot) -> {
          List<OutputSection> matches = new ArrayList<>(layout.sections());
          matches.removeIf(section -> !section.has(SHF_ALLOC) || !spot.among.test(section));
          OutputSection section =
              matches.isEmpty()
                  ? layout.sections().getFirst()
                  : spot.atEnd ? matches.getLast() : matches.getFirst();
          anchor.output = section;
          anchor.address =
              matches.isEmpty() ? layout.base() : spot.atEnd ? section.end() : section.address;
        });
  }

  private static @Nullable Spot spot(String name, boolean dynamic) {
    return switch (name) {
      case "__ehdr_start", "__executable_start", "__dso_handle" -> IMAGE_START;
      case "_GLOBAL_OFFSET_TABLE_" -> Spot.of(".got", false, true);
      case "_DYNAMIC" -> dynamic ? Spot.of(".dynamic", false, true) : null;
      case "__GNU_EH_FRAME_HDR" -> Spot.of(".eh_frame_hdr", false, true);
      case "_TLS_MODULE_BASE_" -> new Spot(section -> section.has(SHF_TLS), false, true);
      case "__preinit_array_start",
          "__init_array_start",
          "__fini_array_start",
          "__preinit_array_end",
          "__init_array_end",
          "__fini_array_end" ->
          Spot.of("." + name.substring(2, name.lastIndexOf('_')), name.endsWith("_end"), true);
      case "__rela_iplt_start", "__rela_iplt_end" ->
          dynamic ? IMAGE_START : Spot.of(".rela.plt", name.endsWith("_end"), true);
      case "etext", "_etext", "__etext" ->
          new Spot(section -> section.has(SHF_EXECINSTR), true, false);
      case "edata", "_edata", "__bss_start", "__bss_start__" ->
          new Spot(section -> section.type != SHT_NOBITS, true, false);
      case "end", "_end", "__end__", "__bss_end__", "_bss_end__" ->
          new Spot(section -> !section.has(SHF_TLS), true, false);
      default ->
          boundedSection(name).isEmpty()
              ? null
              : Spot.of(boundedSection(name), name.startsWith(STOP), false);
    };
  }

  private void provide(LinkSymbol symbol, Spot spot) {
    InputSection anchor = InputSection.synthetic(symbol.name, SHT_NOBITS, SHF_ALLOC, 1, 0);
    anchors.put(anchor, spot);
    symbol.define(anchor, 0);
    symbol.file = null;
    symbol.library = null;
    symbol.size = 0;
    if (symbol.visibility == STV_DEFAULT) {
      symbol.visibility = spot.hidden ? STV_HIDDEN : STV_PROTECTED;
    }
  }

  private static void assign(Link link, String name, String value) {
    Matcher parts = ASSIGNMENT.matcher(value);
    if (value.isEmpty() || !parts.matches()) {
      throw link.context().stop(LinkerMessage.BAD_LINKER_OPTION_VALUE, value, "--defsym");
    }
    long offset = parts.group(2) == null ? 0 : Long.decode(parts.group(2).replaceAll("\\s", ""));
    LinkSymbol symbol = link.symbols().intern(name);
    symbol.usedByObject = true;
    symbol.library = null;
    if (parts.group(1) == null) {
      symbol.define(null, offset);
      return;
    }
    LinkSymbol base = link.symbols().intern(parts.group(1));
    if (!base.isDefined()) {
      throw link.context().stop(LinkerMessage.UNDEFINED_SYMBOL, "--defsym", base.name);
    }
    symbol.define(base.section, base.value + offset);
    symbol.type = base.type;
  }
}
