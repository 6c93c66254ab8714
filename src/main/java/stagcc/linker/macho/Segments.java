package stagcc.linker.macho;

import static stagcc.object.macho.MachO.MAX_SECT;
import static stagcc.object.macho.MachO.VM_PROT_EXECUTE;
import static stagcc.object.macho.MachO.VM_PROT_READ;
import static stagcc.object.macho.MachO.VM_PROT_WRITE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import stagcc.linker.common.LinkerMessage;
import stagcc.object.Field;
import stagcc.object.LittleEndian;
import stagcc.object.macho.MachO;
import stagcc.target.Target;

/**
 * Sorts atoms into sections and segments, and gives them addresses. Segments follow one another in
 * memory and in the file.
 */
final class Segments {
  private static final long PAGE_ZERO_SIZE = 1L << 32;
  private static final int ARM_PAGE = 1 << 14;
  private static final List<String> SEGMENT_ORDER = List.of("__TEXT", "__DATA_CONST", "__DATA");
  private static final List<String> SECTION_ORDER =
      List.of(
          "__text",
          "__stubs",
          "code",
          "__init_offsets",
          "__got",
          "others",
          "__unwind_info",
          "__eh_frame",
          "thread data",
          "thread zeros",
          "zeros");

  /** A section of the output. */
  static final class OutputSection {
    final List<Atom> atoms = new ArrayList<>();
    Atom.Home home;
    long alignment = 1;
    long address;
    long size;

    OutputSection(Atom.Home home) {
      this.home = home;
    }

    boolean isZeroFill() {
      return MachO.isZeroFill(home.flags());
    }
  }

  /** A segment of the output. */
  static final class OutputSegment {
    final String name;
    final List<OutputSection> sections = new ArrayList<>();
    long address;
    long size;
    long offset;
    long fileSize;

    OutputSegment(String name) {
      this.name = name;
    }

    int protection() {
      return VM_PROT_READ
          | (name.equals("__TEXT") || sections.stream().allMatch(section -> section.home.isCode())
              ? VM_PROT_EXECUTE
              : VM_PROT_WRITE);
    }
  }

  final long base;
  final int pageSize;
  final List<OutputSegment> segments = new ArrayList<>();
  final List<OutputSection> sections;

  Segments(List<Atom> atoms, MachOLink link) {
    base = link.isExecutable() ? PAGE_ZERO_SIZE : 0;
    pageSize = link.cpu() == Target.Cpu.AARCH64 ? ARM_PAGE : Field.PAGE;
    Map<String, OutputSection> byName = new LinkedHashMap<>();
    long threadAlignment = 1;
    for (Atom atom : atoms) {
      OutputSection section =
          byName.computeIfAbsent(
              atom.home.segment() + "," + atom.home.section(), _ -> new OutputSection(atom.home));
      section.atoms.add(atom);
      section.home = section.isZeroFill() ? atom.home : section.home;
      section.alignment = Math.max(section.alignment, atom.alignment);
      threadAlignment = Math.max(threadAlignment, atom.home.isThreadData() ? atom.alignment : 1);
    }
    sections = new ArrayList<>(byName.values());
    sections.sort(
        Comparator.<OutputSection>comparingInt(section -> segmentRank(section.home.segment()))
            .thenComparing(section -> section.home.segment())
            .thenComparingInt(Segments::rank));
    if (sections.size() > MAX_SECT) {
      throw link.context().stop(LinkerMessage.OUTPUT_TOO_LARGE, sections.size() + " sections");
    }
    segments.add(new OutputSegment("__TEXT"));
    for (OutputSection section : sections) {
      if (!section.home.segment().equals(segments.getLast().name)) {
        segments.add(new OutputSegment(section.home.segment()));
      }
      segments.getLast().sections.add(section);
      section.alignment = section.home.isThreadData() ? threadAlignment : section.alignment;
    }
  }

  /** Places everything after a header of this size. */
  void assign(long headerSize) {
    long address = base;
    long offset = 0;
    int number = 0;
    for (OutputSegment segment : segments) {
      segment.address = address;
      segment.offset = offset;
      address += segment == segments.getFirst() ? headerSize : 0;
      long fileEnd = address;
      for (OutputSection section : segment.sections) {
        address = place(section, address, ++number);
        fileEnd = section.isZeroFill() && segment != segments.getFirst() ? fileEnd : address;
      }
      segment.size = LittleEndian.alignUp(Math.max(1, address - segment.address), pageSize);
      segment.fileSize = LittleEndian.alignUp(fileEnd - segment.address, pageSize);
      address = segment.address + segment.size;
      offset += segment.fileSize;
    }
  }

  long endAddress() {
    return segments.getLast().address + segments.getLast().size;
  }

  long endOffset() {
    return segments.getLast().offset + segments.getLast().fileSize;
  }

  /** The index of the segment that holds an address. */
  int segmentAt(long address) {
    int index = segments.size() - 1;
    while (index > 0 && segments.get(index).address > address) {
      index--;
    }
    return index;
  }

  int fileOffset(long address) {
    OutputSegment segment = segments.get(segmentAt(address));
    return (int) (segment.offset + address - segment.address);
  }

  /** Where the initial image of the thread-locals starts. */
  long threadDataAddress() {
    return sections.stream()
        .filter(section -> section.home.isThreadData())
        .mapToLong(section -> section.address)
        .findFirst()
        .orElse(0);
  }

  private static long place(OutputSection section, long from, int number) {
    section.address = LittleEndian.alignUp(from, section.alignment);
    long next = section.address;
    for (Atom atom : section.atoms) {
      atom.address = next + (atom.phase - next & atom.alignment - 1);
      atom.section = number;
      next = atom.address + atom.size;
    }
    section.size = next - section.address;
    return next;
  }

  private static int segmentRank(String name) {
    return SEGMENT_ORDER.contains(name) ? SEGMENT_ORDER.indexOf(name) : SEGMENT_ORDER.size();
  }

  private static int rank(OutputSection section) {
    Atom.Home home = section.home;
    String kind =
        section.isZeroFill()
            ? home.isThreadData() ? "thread zeros" : "zeros"
            : home.isThreadData()
                ? "thread data"
                : SECTION_ORDER.contains(home.section())
                    ? home.section()
                    : home.isCode() ? "code" : "others";
    return SECTION_ORDER.indexOf(kind);
  }
}
