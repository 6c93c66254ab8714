package stagcc.linker.elf;

import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_EXECINSTR;
import static stagcc.object.elf.Elf.SHF_TLS;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.SHF_X86_64_LARGE;
import static stagcc.object.elf.Elf.SHT_NOBITS;
import static stagcc.object.elf.Elf.SHT_NOTE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;

/** Sorts input sections into output sections, and those into their order in memory. */
final class Sections {
  private static final List<String> FAMILIES =
      List.of(
          ".text",
          ".rodata",
          ".data.rel.ro",
          ".data",
          ".bss",
          ".tdata",
          ".tbss",
          ".init_array",
          ".fini_array",
          ".preinit_array",
          ".gcc_except_table",
          ".ctors",
          ".dtors",
          ".lrodata",
          ".ldata",
          ".lbss");

  /** The order of the sections that have a fixed place among those with the same permissions. */
  private static final List<String> ORDER =
      List.of(
          ".interp",
          "notes",
          ".hash",
          ".gnu.hash",
          ".dynsym",
          ".dynstr",
          ".gnu.version",
          ".gnu.version_d",
          ".gnu.version_r",
          ".rela.dyn",
          ".rela.plt",
          ".init",
          ".plt",
          ".text",
          ".rodata",
          ".tdata",
          ".tbss",
          ".preinit_array",
          ".init_array",
          ".fini_array",
          ".data.rel.ro",
          ".dynamic",
          ".got",
          ".got.plt",
          ".data",
          "others",
          ".fini",
          ".eh_frame_hdr",
          ".eh_frame",
          ".gcc_except_table",
          ".bss",
          "other zeros",
          ".symtab",
          ".strtab",
          ".shstrtab");

  private static final Set<String> READ_ONLY_AFTER_RELOCATION =
      Set.of(".preinit_array", ".init_array", ".fini_array", ".data.rel.ro", ".dynamic", ".got");
  private static final int DEFAULT_PRIORITY = 65536;

  /** The kinds of memory, in order. */
  enum Region {
    READ_ONLY,
    CODE,
    RELOCATED_READ_ONLY,
    WRITABLE,
    LARGE,
    UNLOADED
  }

  private Sections() {}

  static String outputName(InputSection section) {
    String name = section.name;
    for (String family : FAMILIES) {
      if (name.startsWith(family)
          && (name.length() == family.length() || name.charAt(family.length()) == '.')) {
        return family.equals(".ctors")
            ? ".init_array"
            : family.equals(".dtors") ? ".fini_array" : family;
      }
    }
    return name;
  }

  static Region region(OutputSection section, ElfOptions options) {
    if (!section.has(SHF_ALLOC)) {
      return Region.UNLOADED;
    }
    if (section.has(SHF_X86_64_LARGE)) {
      return Region.LARGE;
    }
    if (section.has(SHF_EXECINSTR)) {
      return Region.CODE;
    }
    if (!section.has(SHF_WRITE | SHF_TLS)) {
      return Region.READ_ONLY;
    }
    boolean frozen =
        section.has(SHF_TLS)
            || READ_ONLY_AFTER_RELOCATION.contains(section.name)
            || (options.bindsNow() && section.name.equals(".got.plt"));
    return frozen && !options.has(Switch.NO_RELRO) ? Region.RELOCATED_READ_ONLY : Region.WRITABLE;
  }

  /** The output sections, numbered and in order. */
  static List<OutputSection> gather(List<InputSection> inputs, ElfOptions options) {
    Map<String, OutputSection> byName = new LinkedHashMap<>();
    for (InputSection input : inputs) {
      String name =
          input.has(SHF_TLS) ? input.type == SHT_NOBITS ? ".tbss" : ".tdata" : outputName(input);
      OutputSection output = byName.get(name);
      if (output == null) {
        output = new OutputSection(name, input);
        byName.put(name, output);
      }
      output.add(input);
    }
    List<OutputSection> sections = new ArrayList<>(byName.values());
    for (OutputSection section : sections) {
      section.index = region(section, options).ordinal() * ORDER.size() + rank(section);
      if (section.name.equals(".init_array") || section.name.equals(".fini_array")) {
        section.members.sort(Comparator.comparingInt(Sections::priority));
      }
    }
    sections.sort(Comparator.comparingInt(section -> section.index));
    for (int i = 0; i < sections.size(); i++) {
      sections.get(i).index = i + 1;
    }
    return sections;
  }

  private static int rank(OutputSection section) {
    int rank = ORDER.indexOf(section.name);
    return rank >= 0
        ? rank
        : ORDER.indexOf(
            section.type == SHT_NOTE
                ? "notes"
                : section.type == SHT_NOBITS ? "other zeros" : "others");
  }

  /** The number after the name. The older {@code .ctors} counts the other way. */
  private static int priority(InputSection section) {
    String suffix = section.name.substring(section.name.lastIndexOf('.') + 1);
    if (suffix.isEmpty() || !Character.isDigit(suffix.charAt(0)) || !suffix.matches("[0-9]{1,5}")) {
      return DEFAULT_PRIORITY;
    }
    return section.name.contains("_array")
        ? Integer.parseInt(suffix)
        : DEFAULT_PRIORITY - 1 - Integer.parseInt(suffix);
  }
}
