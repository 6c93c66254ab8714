package stagcc.linker.macho;

import static java.util.Objects.requireNonNull;
import static stagcc.object.Dwarf.DW_EH_PE_OMIT;
import static stagcc.object.Dwarf.DW_EH_PE_PCREL;
import static stagcc.object.macho.MachO.RELOC_UNSIGNED;
import static stagcc.object.macho.MachO.S_ATTR_LIVE_SUPPORT;
import static stagcc.object.macho.MachO.S_ATTR_NO_TOC;
import static stagcc.object.macho.MachO.S_ATTR_STRIP_STATIC_SYMS;
import static stagcc.object.macho.MachO.S_COALESCED;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.object.ByteReader;
import stagcc.object.DamagedFileException;
import stagcc.object.Dwarf;
import stagcc.object.Field;
import stagcc.object.LittleEndian;
import stagcc.object.macho.MachO;
import stagcc.object.macho.MachOFile;

/**
 * Reads an object's compact and DWARF unwind information, and attaches it to the atoms of its
 * functions.
 */
final class Unwinding {
  static final Atom.Home FRAMES =
      Atom.Home.text(
          "__eh_frame",
          S_COALESCED | S_ATTR_NO_TOC | S_ATTR_STRIP_STATIC_SYMS | S_ATTR_LIVE_SUPPORT);

  private static final int MODE_MASK = 0x0f000000;

  /** The fields of a compact entry, after the function's address. */
  private static final int ENCODING = 12;

  private static final int PERSONALITY = 16;
  private static final int HANDLERS = 24;
  private static final int COMPACT_ENTRY_SIZE = 32;

  /**
   * How to unwind the function at an offset of an atom.
   *
   * @param frame its entry in {@code __eh_frame}, if the encoding says to look there
   */
  record Entry(
      long offset,
      int encoding,
      @Nullable MachOSymbol personality,
      @Nullable MachOSymbol handlers,
      @Nullable Atom frame) {}

  private record Common(Atom atom, int addressEncoding, int handlerEncoding) {}

  private final AtomizedObject object;
  private final byte[] bytes;
  private final int dwarfMode;
  private final Map<Integer, Common> commons = new HashMap<>();

  /** In {@code __eh_frame}: the relocations at each offset, and the atoms made of it. */
  private final Map<Integer, List<MachOFile.Relocation>> relocations = new HashMap<>();

  private final List<Atom> frames = new ArrayList<>();

  private Unwinding(AtomizedObject object) {
    this.object = object;
    bytes = object.file.bytes();
    dwarfMode = MachO.dwarfUnwindMode(object.file.cpuType());
  }

  /** Returns the atoms of {@code __eh_frame}, which live only if a function needs them. */
  static List<Atom> read(AtomizedObject object) {
    Unwinding reader = new Unwinding(object);
    object.find("__compact_unwind").ifPresent(reader::readCompact);
    object.find("__eh_frame").ifPresent(reader::readFrames);
    return reader.frames;
  }

  private void readCompact(MachOFile.SectionEntry section) {
    Map<Integer, MachOSymbol> fields = new HashMap<>();
    for (Reference reference : new RelocationReader(object).read(section)) {
      MachOSymbol target = reference.target();
      fields.put(
          reference.offset(),
          reference.addend() == 0 || target.atom == null
              ? target
              : MachOSymbol.at(target.atom, target.offset + reference.addend()));
    }
    for (int at = 0; at + COMPACT_ENTRY_SIZE <= section.size(); at += COMPACT_ENTRY_SIZE) {
      MachOSymbol function = fields.get(at);
      int encoding = LittleEndian.i32(bytes, section.offset() + at + ENCODING);
      if (function != null
          && function.atom != null
          && function.atom.file.equals(object.name)
          && (encoding & MODE_MASK) != dwarfMode) {
        function.atom.unwinding.add(
            new Entry(
                function.offset,
                encoding,
                fields.get(at + PERSONALITY),
                fields.get(at + HANDLERS),
                null));
      }
    }
  }

  private void readFrames(MachOFile.SectionEntry section) {
    object
        .file
        .relocations(section)
        .forEach(
            relocation ->
                relocations
                    .computeIfAbsent(relocation.offset(), _ -> new ArrayList<>())
                    .add(relocation));
    for (int at = 0; at + Integer.BYTES <= section.size(); ) {
      ByteReader in = new ByteReader(bytes, section.offset() + at);
      int size =
          Integer.BYTES
              + (int) Objects.checkIndex(in.i32(), section.size() - at - Integer.BYTES + 1);
      if (size > Integer.BYTES) {
        Atom atom = new Atom(object.name, FRAMES, 1, at, size);
        atom.bytes = bytes;
        atom.start = section.offset() + at;
        frames.add(atom);
        int pointer = in.i32();
        if (pointer == 0) {
          commons.put(at, readCommon(atom, in));
        } else {
          readFunction(section, atom, commons.get(at + Integer.BYTES - pointer), in);
        }
        DamagedFileException.require(
            in.position() <= atom.start + size, "its __eh_frame is malformed");
      }
      at += size;
    }
  }

  private Common readCommon(Atom atom, ByteReader in) {
    in.skip(1); // the version
    String augmentation = in.string();
    in.uleb128(); // the alignment of code
    in.uleb128(); // the alignment of data
    in.uleb128(); // the register of the return address
    int addressEncoding = DW_EH_PE_PCREL;
    int handlerEncoding = DW_EH_PE_OMIT;
    for (int i = 0; i < augmentation.length(); i++) {
      switch (augmentation.charAt(i)) {
        case 'z' -> in.uleb128();
        case 'R' -> addressEncoding = in.u8();
        case 'L' -> handlerEncoding = in.u8();
        case 'P' -> {
          int size = Dwarf.pointerSize(in.u8());
          int offset = in.position() - atom.start;
          MachOSymbol routine =
              object
                  .symbols[
                  relocations.getOrDefault((int) atom.origin + offset, List.of()).get(0).symbol()];
          atom.references.add(
              new Reference(
                  offset, Reference.Kind.SLOT_DISTANCE, Field.SIGNED_32, routine, 0, null));
          in.skip(Math.max(size, Integer.BYTES));
        }
        default -> {}
      }
    }
    return new Common(atom, addressEncoding, handlerEncoding);
  }

  private void readFunction(
      MachOFile.SectionEntry section, Atom atom, @Nullable Common common, ByteReader in) {
    if (common == null) {
      throw new DamagedFileException("its __eh_frame is malformed");
    }
    atom.references.add(
        new Reference(
            Integer.BYTES,
            Reference.Kind.DIFFERENCE,
            Field.DATA_32,
            MachOSymbol.at(atom, Integer.BYTES),
            0,
            MachOSymbol.at(common.atom, 0)));
    MachOSymbol function = readPointer(section, atom, common.addressEncoding, in);
    in.skip(Dwarf.pointerSize(common.addressEncoding));
    MachOSymbol handlers =
        common.handlerEncoding != DW_EH_PE_OMIT && in.uleb128() > 0
            ? readPointer(section, atom, common.handlerEncoding, in)
            : null;
    if (function != null
        && requireNonNull(function.atom).unwinding.stream()
            .noneMatch(entry -> entry.offset == function.offset)) {
      MachOSymbol personality =
          common.atom.references.isEmpty() ? null : common.atom.references.getFirst().target();
      requireNonNull(function.atom)
          .unwinding
          .add(new Entry(function.offset, dwarfMode, personality, handlers, atom));
    }
  }

  /** A distance from its own field. The assembler either worked it out, or left a subtraction. */
  private @Nullable MachOSymbol readPointer(
      MachOFile.SectionEntry section, Atom atom, int encoding, ByteReader in) {
    int offset = in.position() - atom.start;
    boolean wide = Dwarf.pointerSize(encoding) == Long.BYTES;
    long distance = wide ? in.i64() : in.i32();
    List<MachOFile.Relocation> pair =
        relocations.getOrDefault((int) atom.origin + offset, List.of());
    for (MachOFile.Relocation relocation : pair) {
      long address =
          relocation.external() ? object.file.symbols().get(relocation.symbol()).value() : 0;
      distance += relocation.type() == RELOC_UNSIGNED ? address : -address;
    }
    if (distance == 0) {
      return null;
    }
    MachOSymbol target = object.pointAt(section.address() + atom.origin + offset + distance);
    atom.references.add(
        new Reference(
            offset,
            Reference.Kind.DISTANCE,
            wide ? Field.DATA_64 : Field.SIGNED_32,
            target,
            0,
            null));
    return target;
  }
}
