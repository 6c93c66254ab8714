package stagcc.linker.elf;

import static stagcc.object.elf.Elf.FILE_HEADER_SIZE;
import static stagcc.object.elf.Elf.PF_R;
import static stagcc.object.elf.Elf.PF_W;
import static stagcc.object.elf.Elf.PF_X;
import static stagcc.object.elf.Elf.PROGRAM_HEADER_SIZE;
import static stagcc.object.elf.Elf.PT_DYNAMIC;
import static stagcc.object.elf.Elf.PT_GNU_EH_FRAME;
import static stagcc.object.elf.Elf.PT_GNU_RELRO;
import static stagcc.object.elf.Elf.PT_GNU_STACK;
import static stagcc.object.elf.Elf.PT_INTERP;
import static stagcc.object.elf.Elf.PT_LOAD;
import static stagcc.object.elf.Elf.PT_NOTE;
import static stagcc.object.elf.Elf.PT_PHDR;
import static stagcc.object.elf.Elf.PT_TLS;
import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_EXECINSTR;
import static stagcc.object.elf.Elf.SHF_TLS;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.SHT_DYNAMIC;
import static stagcc.object.elf.Elf.SHT_NOBITS;
import static stagcc.object.elf.Elf.SHT_NOTE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.object.ByteWriter;
import stagcc.object.Field;
import stagcc.object.LittleEndian;

/**
 * Gives the output sections their addresses and file offsets, and describes them in program
 * headers. Each segment starts on a new page of memory, but follows the last without padding in the
 * file.
 */
final class Layout {
  private static final long FIXED_BASE = 0x400000;
  private static final int STACK_ALIGNMENT = 16;

  /** A program header. */
  record Segment(
      int type,
      int permissions,
      long offset,
      long address,
      long fileSize,
      long size,
      long alignment) {
    void write(ByteWriter out) {
      out.u32(type)
          .u32(permissions)
          .u64(offset)
          .u64(address)
          .u64(address)
          .u64(fileSize)
          .u64(size)
          .u64(alignment);
    }
  }

  private final List<OutputSection> sections;
  private final ElfOptions options;
  private final long pageSize;
  private final long base;
  private final boolean executableStack;

  /** The sections of each loaded segment. The first also holds the file's headers. */
  private final List<List<OutputSection>> loads = new ArrayList<>();

  private List<Segment> segments = List.of();
  private Segment threadLocal = new Segment(PT_TLS, PF_R, 0, 0, 0, 0, 1);
  private long fileSize;

  Layout(
      List<OutputSection> sections,
      ElfOptions options,
      long usualPageSize,
      boolean executableStack) {
    this.sections = sections;
    this.options = options;
    this.executableStack = executableStack;
    pageSize = options.pageSize != 0 ? options.pageSize : usualPageSize;
    base =
        LittleEndian.alignUp(
            options.baseAddress >= 0
                ? options.baseAddress
                : options.isPositionIndependent() ? 0 : FIXED_BASE,
            pageSize);
    loads.add(new ArrayList<>());
    long threadAlignment = 1;
    for (OutputSection section : sections) {
      threadAlignment = Math.max(threadAlignment, section.has(SHF_TLS) ? section.alignment : 1);
      if (section.has(SHF_ALLOC)) {
        if (startsSegment(section)) {
          loads.add(new ArrayList<>());
        }
        loads.getLast().add(section);
      }
    }
    List<OutputSection> threadSections =
        select(section -> section.has(SHF_TLS) && section.has(SHF_ALLOC));
    if (!threadSections.isEmpty()) {
      threadSections.getFirst().alignment = threadAlignment;
    }
    segments = describe();
  }

  List<OutputSection> sections() {
    return sections;
  }

  /** The sections of instructions. */
  List<OutputSection> code() {
    return select(section -> section.has(SHF_EXECINSTR) && section.has(SHF_ALLOC));
  }

  List<Segment> segments() {
    return segments;
  }

  /** The initial image of the thread-local variables; empty if there are none. */
  Segment threadLocal() {
    return threadLocal;
  }

  /** The address of the file's header. */
  long base() {
    return base;
  }

  /** The bytes up to the end of the last section. */
  long fileSize() {
    return fileSize;
  }

  /** Places everything, by the sizes that the input sections have now. */
  void assign() {
    long offset = headerSize();
    long address = base + offset;
    for (List<OutputSection> load : loads) {
      if (load != loads.getFirst()) {
        boolean apart =
            options.has(Switch.SEPARATE_CODE)
                && (permissions(load) & PF_X
                        | permissions(loads.get(loads.indexOf(load) - 1)) & PF_X)
                    != 0;
        long alignment = alignment(load);
        offset = LittleEndian.alignUp(offset, apart ? alignment : load.getFirst().alignment);
        address = LittleEndian.alignUp(address, alignment) + offset % alignment;
      }
      long bias = address - offset;
      for (OutputSection section : load) {
        section.place(LittleEndian.alignUp(address, section.alignment));
        section.offset = section.address - bias;
        address = takesMemory(section) ? section.end() : address;
        offset = section.type == SHT_NOBITS ? offset : section.offset + section.size;
      }
    }
    for (OutputSection section : select(section -> !section.has(SHF_ALLOC))) {
      section.place(0);
      section.offset = LittleEndian.alignUp(offset, Math.min(section.alignment, Field.PAGE));
      offset = section.offset + section.size;
    }
    fileSize = offset;
    segments = describe();
  }

  private long headerSize() {
    return FILE_HEADER_SIZE + (long) segments.size() * PROGRAM_HEADER_SIZE;
  }

  /** The zeros of the thread-local image exist only in each thread's copy. */
  private static boolean takesMemory(OutputSection section) {
    return section.type != SHT_NOBITS || !section.has(SHF_TLS);
  }

  private boolean startsSegment(OutputSection section) {
    List<OutputSection> load = loads.getLast();
    if (load.isEmpty()) {
      return Sections.region(section, options) != Sections.Region.READ_ONLY
          || section.alignment > pageSize;
    }
    OutputSection last = load.getLast();
    return Sections.region(section, options) != Sections.region(last, options)
        || permissions(List.of(section)) != permissions(load)
        || (last.type == SHT_NOBITS && takesMemory(last) && section.type != SHT_NOBITS)
        || (load == loads.getFirst() && section.alignment > pageSize);
  }

  private static int permissions(List<OutputSection> load) {
    return load.isEmpty()
        ? PF_R
        : PF_R
            | (load.getFirst().has(SHF_WRITE | SHF_TLS) ? PF_W : 0)
            | (load.getFirst().has(SHF_EXECINSTR) ? PF_X : 0);
  }

  private long alignment(List<OutputSection> load) {
    long alignment = pageSize;
    for (OutputSection section : load) {
      alignment = Math.max(alignment, section.alignment);
    }
    return alignment;
  }

  private List<OutputSection> select(Predicate<OutputSection> wanted) {
    List<OutputSection> selected = new ArrayList<>(sections);
    selected.removeIf(wanted.negate());
    return selected;
  }

  private List<Segment> describe() {
    List<Segment> all = new ArrayList<>();
    long headers = headerSize();
    all.add(
        new Segment(
            PT_PHDR,
            PF_R,
            FILE_HEADER_SIZE,
            base + FILE_HEADER_SIZE,
            headers - FILE_HEADER_SIZE,
            headers - FILE_HEADER_SIZE,
            Long.BYTES));
    cover(all, PT_INTERP, section -> section.name.equals(".interp"));
    long firstEnd = loads.getFirst().isEmpty() ? base + headers : loads.getFirst().getLast().end();
    Segment first = loads.getFirst().isEmpty() ? null : span(PT_LOAD, loads.getFirst(), pageSize);
    all.add(
        new Segment(
            PT_LOAD,
            PF_R,
            0,
            base,
            first == null ? headers : first.offset + first.fileSize,
            firstEnd - base,
            pageSize));
    for (List<OutputSection> load : loads.subList(1, loads.size())) {
      all.add(span(PT_LOAD, load, alignment(load)));
    }
    cover(all, PT_DYNAMIC, section -> section.type == SHT_DYNAMIC);
    for (OutputSection note : select(section -> section.type == SHT_NOTE)) {
      cover(all, PT_NOTE, section -> section == note);
    }
    cover(all, PT_TLS, section -> section.has(SHF_TLS));
    threadLocal = all.getLast().type == PT_TLS ? all.getLast() : threadLocal;
    cover(all, PT_GNU_EH_FRAME, section -> section.name.equals(".eh_frame_hdr"));
    all.add(
        new Segment(
            PT_GNU_STACK,
            PF_R | PF_W | (executableStack ? PF_X : 0),
            0,
            0,
            0,
            options.stackSize,
            STACK_ALIGNMENT));
    cover(
        all,
        PT_GNU_RELRO,
        section -> Sections.region(section, options) == Sections.Region.RELOCATED_READ_ONLY);
    return all;
  }

  private void cover(List<Segment> all, int type, Predicate<OutputSection> wanted) {
    List<OutputSection> covered = select(wanted.and(section -> section.has(SHF_ALLOC)));
    if (!covered.isEmpty()) {
      all.add(span(type, covered, type == PT_GNU_RELRO ? 1 : covered.getFirst().alignment));
    }
  }

  private Segment span(int type, List<OutputSection> covered, long alignment) {
    OutputSection first = covered.getFirst();
    long fileEnd = first.address;
    long end = first.address;
    for (OutputSection section : covered) {
      fileEnd = section.type == SHT_NOBITS ? fileEnd : section.end();
      end = type == PT_TLS || takesMemory(section) ? section.end() : end;
    }
    if (type != PT_TLS
        && type != PT_DYNAMIC
        && Sections.region(first, options) == Sections.Region.RELOCATED_READ_ONLY) {
      end = LittleEndian.alignUp(end, pageSize); // The loader protects whole pages only.
    }
    int permissions = type == PT_LOAD || type == PT_DYNAMIC ? permissions(covered) : PF_R;
    return new Segment(
        type,
        permissions,
        first.offset,
        first.address,
        fileEnd - first.address,
        end - first.address,
        alignment);
  }
}
