package stagcc.linker.macho;

import static stagcc.object.macho.MachO.MH_SUBSECTIONS_VIA_SYMBOLS;
import static stagcc.object.macho.MachO.N_ABS;
import static stagcc.object.macho.MachO.N_ALT_ENTRY;
import static stagcc.object.macho.MachO.N_NO_DEAD_STRIP;
import static stagcc.object.macho.MachO.N_PEXT;
import static stagcc.object.macho.MachO.N_TYPE;
import static stagcc.object.macho.MachO.N_WEAK_DEF;
import static stagcc.object.macho.MachO.N_WEAK_REF;
import static stagcc.object.macho.MachO.REFERENCED_DYNAMICALLY;
import static stagcc.object.macho.MachO.S_ATTR_DEBUG;
import static stagcc.object.macho.MachO.S_ATTR_NO_DEAD_STRIP;
import static stagcc.object.macho.MachO.S_ATTR_PURE_INSTRUCTIONS;
import static stagcc.object.macho.MachO.S_ATTR_SOME_INSTRUCTIONS;
import static stagcc.object.macho.MachO.S_COALESCED;
import static stagcc.object.macho.MachO.S_CSTRING_LITERALS;
import static stagcc.object.macho.MachO.S_INIT_FUNC_OFFSETS;
import static stagcc.object.macho.MachO.S_INTERPOSING;
import static stagcc.object.macho.MachO.S_MOD_INIT_FUNC_POINTERS;
import static stagcc.object.macho.MachO.S_MOD_TERM_FUNC_POINTERS;
import static stagcc.object.macho.MachO.S_NON_LAZY_SYMBOL_POINTERS;
import static stagcc.object.macho.MachO.S_REGULAR;
import static stagcc.object.macho.MachO.S_SYMBOL_STUBS;
import static stagcc.object.macho.MachO.S_THREAD_LOCAL_VARIABLES;
import static stagcc.object.macho.MachO.S_ZEROFILL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import stagcc.object.DamagedFileException;
import stagcc.object.Field;
import stagcc.object.macho.MachO;
import stagcc.object.macho.MachOFile;

/**
 * Cuts an object into atoms, and gives each its references. Its methods throw {@link
 * DamagedFileException}.
 */
final class AtomizedObject {
  private static final int COMMON_ALIGNMENT_SHIFT = 8;
  private static final int COMMON_ALIGNMENT_MASK = 0xf;
  private static final int NATURAL_ALIGNMENT = 16;
  private static final long LARGEST_COMMON = 1L << 40;
  private static final Set<String> CONSTANT_DATA =
      Set.of("__const", "__mod_term_func", "__cfstring", "__interpose");

  final String name;
  final MachOFile file;

  /**
   * By their indices in the file. The resolver replaces each global by the one that the link
   * shares.
   */
  final MachOSymbol[] symbols;

  /** The atoms of each section, in order; none for a section that is not placed. */
  private final List<List<Atom>> sections = new ArrayList<>();

  private final List<Atom> atoms = new ArrayList<>();

  AtomizedObject(String name, MachOFile file) {
    this.name = name;
    this.file = file;
    symbols = new MachOSymbol[file.symbols().size()];
    for (int i = 0; i < file.sections().size(); i++) {
      sections.add(cut(file.sections().get(i), i + 1));
    }
    sections.forEach(atoms::addAll);
    Arrays.setAll(symbols, i -> symbol(file.symbols().get(i)));
  }

  List<Atom> atoms() {
    return atoms;
  }

  /** The content of a section, or null. */
  byte @Nullable [] section(String sectionName) {
    return find(sectionName)
        .map(
            section ->
                Arrays.copyOfRange(
                    file.bytes(), section.offset(), section.offset() + (int) section.size()))
        .orElse(null);
  }

  Optional<MachOFile.SectionEntry> find(String sectionName) {
    return file.sections().stream()
        .filter(section -> section.name().equals(sectionName) && !MachO.isZeroFill(section.flags()))
        .findFirst();
  }

  /** Reads the relocations, once the globals are those of the link. */
  void readReferences() {
    RelocationReader reader = new RelocationReader(this);
    for (int i = 0; i < sections.size(); i++) {
      List<Atom> members = sections.get(i);
      if (members.isEmpty()) {
        continue;
      }
      MachOFile.SectionEntry section = file.sections().get(i);
      for (Reference reference : reader.read(section)) {
        Atom atom = containing(members, section.address() + reference.offset());
        int offset = (int) (section.address() + reference.offset() - atom.origin);
        Objects.checkFromIndexSize(offset, reference.field().size(), atom.size);
        atom.references.add(specialize(section, atom, offset, reference));
        atom.literal = false;
      }
    }
    for (Atom atom : atoms) {
      if (atom.home.type() == S_INIT_FUNC_OFFSETS) {
        atom.size = Math.min(atom.size, Integer.BYTES);
      }
    }
  }

  /** The point at an address of the object, in a section with this number. */
  MachOSymbol pointAt(int section, long address) {
    Atom atom = containing(sections.get(section - 1), address);
    return MachOSymbol.at(atom, address - atom.origin);
  }

  /** The point at an address of the object, in whichever section holds it. */
  MachOSymbol pointAt(long address) {
    for (int i = 0; i < sections.size(); i++) {
      MachOFile.SectionEntry section = file.sections().get(i);
      if (address >= section.address() && address < section.address() + section.size()) {
        return pointAt(i + 1, address);
      }
    }
    throw new DamagedFileException("its unwind information names an address outside its sections");
  }

  private static Reference specialize(
      MachOFile.SectionEntry section, Atom atom, int offset, Reference reference) {
    Reference.Kind kind = reference.kind();
    Atom target = reference.target().atom;
    if (kind == Reference.Kind.POINTER && atom.home.type() == S_INIT_FUNC_OFFSETS) {
      return new Reference(
          offset,
          Reference.Kind.IMAGE_OFFSET,
          Field.UNSIGNED_32,
          reference.target(),
          reference.addend(),
          null);
    }
    boolean threadOffset =
        kind == Reference.Kind.POINTER
            && section.type() == S_THREAD_LOCAL_VARIABLES
            && target != null
            && target.home.isThreadData();
    return new Reference(
        offset,
        threadOffset ? Reference.Kind.THREAD_OFFSET : kind,
        reference.field(),
        reference.target(),
        reference.addend(),
        reference.minus());
  }

  private static Atom containing(List<Atom> members, long address) {
    int low = 0;
    int high = members.size() - 1;
    while (low < high) {
      int middle = low + high + 1 >>> 1;
      if (members.get(middle).origin <= address) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return members.get(low);
  }

  private List<Atom> cut(MachOFile.SectionEntry section, int number) {
    List<Atom> members = new ArrayList<>();
    if ((section.flags() & S_ATTR_DEBUG) != 0
        || section.name().equals("__eh_frame")
        || Set.of("__LD", "__LLVM", "__DWARF").contains(section.segment())) {
      return members;
    }
    DamagedFileException.require(
        !section.segment().equals("__LINKEDIT") && !section.segment().equals("__PAGEZERO"),
        "a section is in a segment that the linker makes");
    Atom.Home home = home(section);
    long[] starts = starts(section, number);
    for (int i = 0; i < starts.length; i++) {
      long end = i + 1 < starts.length ? starts[i + 1] : section.size();
      long alignment =
          home.type() == S_INIT_FUNC_OFFSETS
              ? Integer.BYTES
              : Math.max(
                  1L << section.alignment(),
                  home.type() == S_THREAD_LOCAL_VARIABLES ? Long.BYTES : 1);

      Atom atom = new Atom(name, home, alignment, section.address() + starts[i], end - starts[i]);
      atom.phase = starts[i] & alignment - 1;
      atom.bytes = file.bytes();
      atom.start = section.offset() + (int) starts[i];
      atom.literal = MachO.isLiteral(section.flags());
      atom.root =
          (section.flags() & S_ATTR_NO_DEAD_STRIP) != 0
              || section.type() == S_MOD_INIT_FUNC_POINTERS
              || section.type() == S_MOD_TERM_FUNC_POINTERS
              || section.type() == S_INTERPOSING;
      members.add(atom);
    }
    return members;
  }

  private long[] starts(MachOFile.SectionEntry section, int number) {
    LongStream.Builder starts = LongStream.builder().add(0);
    int stride =
        section.type() == S_MOD_INIT_FUNC_POINTERS
            ? Long.BYTES
            : MachO.literalSize(section.flags());
    if (stride > 0) {
      for (long at = stride; at < section.size(); at += stride) {
        starts.add(at);
      }
    } else if (section.type() == S_CSTRING_LITERALS) {
      for (int at = 1; at < section.size(); at++) {
        if (file.bytes()[section.offset() + at - 1] == 0) {
          starts.add(at);
        }
      }
    } else if ((file.flags() & MH_SUBSECTIONS_VIA_SYMBOLS) != 0) {
      for (MachOFile.Entry symbol : file.symbols()) {
        long offset = symbol.value() - section.address();
        if (symbol.isInSection()
            && symbol.section() == number
            && (symbol.description() & N_ALT_ENTRY) == 0
            && !symbol.name().startsWith("L")
            && offset > 0
            && offset < section.size()) {
          starts.add(offset);
        }
      }
    }
    return starts.build().sorted().distinct().toArray();
  }

  private static Atom.Home home(MachOFile.SectionEntry section) {
    if (section.type() == S_MOD_INIT_FUNC_POINTERS) {
      return Atom.Home.text("__init_offsets", S_INIT_FUNC_OFFSETS);
    }
    if (MachO.literalSize(section.flags()) > 0) {
      return Atom.Home.text("__const", S_REGULAR);
    }
    boolean constant = section.segment().equals("__DATA") && CONSTANT_DATA.contains(section.name());
    int type =
        section.type() == S_COALESCED
                || section.type() == S_NON_LAZY_SYMBOL_POINTERS
                || section.type() == S_SYMBOL_STUBS
            ? S_REGULAR
            : section.type();
    return new Atom.Home(
        constant ? "__DATA_CONST" : section.segment(),
        section.name(),
        type | section.flags() & (S_ATTR_PURE_INSTRUCTIONS | S_ATTR_SOME_INSTRUCTIONS));
  }

  private MachOSymbol symbol(MachOFile.Entry entry) {
    MachOSymbol symbol = new MachOSymbol(entry.name());
    symbol.file = name;
    symbol.global = entry.isExternal();
    symbol.hidden = (entry.type() & N_PEXT) != 0;
    symbol.usedStrongly = entry.isUndefined() && (entry.description() & N_WEAK_REF) == 0;
    if (entry.isCommon()) {
      int exponent = entry.description() >> COMMON_ALIGNMENT_SHIFT & COMMON_ALIGNMENT_MASK;
      long size = Objects.checkIndex(entry.value(), LARGEST_COMMON);
      atoms.add(
          new Atom(
              name,
              new Atom.Home("__DATA", "__common", S_ZEROFILL),
              exponent != 0
                  ? 1L << exponent
                  : Math.min(NATURAL_ALIGNMENT, Long.highestOneBit(size)),
              0,
              size));
      symbol.define(atoms.getLast(), 0).common = true;
    } else if (entry.isInSection() && !sections.get(entry.section() - 1).isEmpty()) {
      Atom atom = containing(sections.get(entry.section() - 1), entry.value());
      symbol.define(atom, entry.value() - atom.origin).weak =
          (entry.description() & N_WEAK_DEF) != 0;
      atom.root |= (entry.description() & (N_NO_DEAD_STRIP | REFERENCED_DYNAMICALLY)) != 0;
      atom.name =
          symbol.offset == 0 && (atom.name.isEmpty() || atom.name.startsWith("l"))
              ? symbol.name
              : atom.name;
    } else if (!entry.isDebugging() && (entry.type() & N_TYPE) == N_ABS) {
      symbol.define(null, entry.value());
    }
    return symbol;
  }
}
