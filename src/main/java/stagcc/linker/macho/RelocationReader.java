package stagcc.linker.macho;

import static stagcc.object.macho.MachO.ARM64_RELOC_ADDEND;
import static stagcc.object.macho.MachO.ARM64_RELOC_BRANCH26;
import static stagcc.object.macho.MachO.ARM64_RELOC_GOT_LOAD_PAGE21;
import static stagcc.object.macho.MachO.ARM64_RELOC_GOT_LOAD_PAGEOFF12;
import static stagcc.object.macho.MachO.ARM64_RELOC_PAGE21;
import static stagcc.object.macho.MachO.ARM64_RELOC_PAGEOFF12;
import static stagcc.object.macho.MachO.ARM64_RELOC_POINTER_TO_GOT;
import static stagcc.object.macho.MachO.ARM64_RELOC_SUBTRACTOR;
import static stagcc.object.macho.MachO.ARM64_RELOC_TLVP_LOAD_PAGE21;
import static stagcc.object.macho.MachO.ARM64_RELOC_TLVP_LOAD_PAGEOFF12;
import static stagcc.object.macho.MachO.CPU_TYPE_X86_64;
import static stagcc.object.macho.MachO.RELOC_UNSIGNED;
import static stagcc.object.macho.MachO.X86_64_RELOC_BRANCH;
import static stagcc.object.macho.MachO.X86_64_RELOC_GOT;
import static stagcc.object.macho.MachO.X86_64_RELOC_GOT_LOAD;
import static stagcc.object.macho.MachO.X86_64_RELOC_SIGNED;
import static stagcc.object.macho.MachO.X86_64_RELOC_SIGNED_1;
import static stagcc.object.macho.MachO.X86_64_RELOC_SIGNED_2;
import static stagcc.object.macho.MachO.X86_64_RELOC_SIGNED_4;
import static stagcc.object.macho.MachO.X86_64_RELOC_SUBTRACTOR;
import static stagcc.object.macho.MachO.X86_64_RELOC_TLV;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import stagcc.object.DamagedFileException;
import stagcc.object.Field;
import stagcc.object.LittleEndian;
import stagcc.object.macho.MachO;
import stagcc.object.macho.MachOFile;

/**
 * Turns a section's relocations into references, whose offsets count from the start of the section.
 */
final class RelocationReader {
  private static final int LOAD_STORE_MASK = 0x3b000000;
  private static final int LOAD_STORE = 0x39000000;
  private static final int QUADWORD_ACCESS = 0x04800000;
  private static final int SIZE_POSITION = 30;
  private static final int QUADWORD_SCALE = 4;
  private static final int LENGTH_32 = 2;
  private static final int LENGTH_64 = 3;

  private final AtomizedObject object;
  private final byte[] bytes;
  private final boolean x86;

  RelocationReader(AtomizedObject object) {
    this.object = object;
    bytes = object.file.bytes();
    x86 = object.file.cpuType() == CPU_TYPE_X86_64;
  }

  List<Reference> read(MachOFile.SectionEntry section) {
    List<MachOFile.Relocation> relocations = object.file.relocations(section);
    DamagedFileException.require(
        relocations.isEmpty() || !MachO.isZeroFill(section.flags()),
        "a section without content has relocations");
    List<Reference> references = new ArrayList<>(relocations.size());
    for (int i = 0; i < relocations.size(); i++) {
      MachOFile.Relocation first = relocations.get(i);
      if (isSubtractor(first)) {
        references.add(difference(section, first, relocations.get(++i)));
      } else if (first.type() == RELOC_UNSIGNED) {
        references.add(pointer(section, first));
      } else if (x86) {
        references.add(x86Instruction(section, first));
      } else if (first.type() == ARM64_RELOC_ADDEND) {
        references.add(armInstruction(section, relocations.get(++i), first.addend()));
      } else {
        references.add(armInstruction(section, first, 0));
      }
    }
    return references;
  }

  boolean isSubtractor(MachOFile.Relocation relocation) {
    return relocation.type() == (x86 ? X86_64_RELOC_SUBTRACTOR : ARM64_RELOC_SUBTRACTOR);
  }

  /** What the field holds in the object. */
  private long stored(MachOFile.SectionEntry section, MachOFile.Relocation relocation) {
    DamagedFileException.require(
        relocation.length() >= LENGTH_32, "a relocation is narrower than 32 bits");
    int at =
        section.offset()
            + (int)
                Objects.checkFromIndexSize(
                    relocation.offset(), 1L << relocation.length(), section.size());
    return relocation.length() == LENGTH_64
        ? LittleEndian.i64(bytes, at)
        : LittleEndian.i32(bytes, at);
  }

  /** One against a section holds the target's address in the object. */
  private Reference pointer(MachOFile.SectionEntry section, MachOFile.Relocation relocation) {
    DamagedFileException.require(relocation.length() == LENGTH_64, "it has a 32-bit pointer");
    long stored = stored(section, relocation);
    MachOSymbol target =
        relocation.external()
            ? object.symbols[relocation.symbol()]
            : object.pointAt(relocation.symbol(), stored);
    return new Reference(
        relocation.offset(),
        Reference.Kind.POINTER,
        Field.DATA_64,
        target,
        relocation.external() ? stored : 0,
        null);
  }

  private Reference difference(
      MachOFile.SectionEntry section, MachOFile.Relocation minus, MachOFile.Relocation plus) {
    DamagedFileException.require(
        minus.external() && plus.type() == RELOC_UNSIGNED, "a subtraction in it is malformed");
    long stored = stored(section, plus);
    MachOSymbol target =
        plus.external() ? object.symbols[plus.symbol()] : object.pointAt(plus.symbol(), stored);
    return new Reference(
        plus.offset(),
        Reference.Kind.DIFFERENCE,
        plus.length() == LENGTH_64 ? Field.DATA_64 : Field.DATA_32,
        target,
        plus.external() ? stored : 0,
        object.symbols[minus.symbol()]);
  }

  private Reference x86Instruction(
      MachOFile.SectionEntry section, MachOFile.Relocation relocation) {
    long stored = stored(section, relocation);
    Reference.Kind kind =
        switch (relocation.type()) {
          case X86_64_RELOC_BRANCH -> Reference.Kind.BRANCH;
          case X86_64_RELOC_GOT -> Reference.Kind.SLOT_DISTANCE;
          case X86_64_RELOC_GOT_LOAD, X86_64_RELOC_TLV -> Reference.Kind.LOAD_DISTANCE;
          case X86_64_RELOC_SIGNED,
              X86_64_RELOC_SIGNED_1,
              X86_64_RELOC_SIGNED_2,
              X86_64_RELOC_SIGNED_4 ->
              Reference.Kind.DISTANCE;
          default ->
              throw new DamagedFileException(
                  "it has a relocation of unknown type " + relocation.type());
        };
    if (relocation.external()) {
      return new Reference(
          relocation.offset(),
          kind,
          Field.SIGNED_32,
          object.symbols[relocation.symbol()],
          stored - Integer.BYTES,
          null);
    }
    int bias =
        Integer.BYTES
            + (relocation.type() >= X86_64_RELOC_SIGNED_1
                ? 1 << relocation.type() - X86_64_RELOC_SIGNED_1
                : 0);
    return new Reference(
        relocation.offset(),
        kind,
        Field.SIGNED_32,
        object.pointAt(
            relocation.symbol(), section.address() + relocation.offset() + bias + stored),
        -bias,
        null);
  }

  private Reference armInstruction(
      MachOFile.SectionEntry section, MachOFile.Relocation relocation, long addend) {
    DamagedFileException.require(
        relocation.external(), "an instruction's relocation names no symbol");
    int word = (int) stored(section, relocation);
    int offset = relocation.offset();
    MachOSymbol target = object.symbols[relocation.symbol()];
    return switch (relocation.type()) {
      case ARM64_RELOC_BRANCH26 ->
          new Reference(offset, Reference.Kind.BRANCH, Field.BRANCH_26, target, addend, null);
      case ARM64_RELOC_PAGE21 ->
          new Reference(offset, Reference.Kind.PAGE, Field.ADRP, target, addend, null);
      case ARM64_RELOC_PAGEOFF12 -> {
        int scale =
            (word & LOAD_STORE_MASK) != LOAD_STORE
                ? 0
                : (word & QUADWORD_ACCESS) == QUADWORD_ACCESS
                    ? QUADWORD_SCALE
                    : word >>> SIZE_POSITION;
        yield new Reference(
            offset, Reference.Kind.PAGE_OFFSET, Field.low12(scale), target, addend, null);
      }
      case ARM64_RELOC_GOT_LOAD_PAGE21, ARM64_RELOC_TLVP_LOAD_PAGE21 ->
          new Reference(offset, Reference.Kind.LOAD_PAGE, Field.ADRP, target, 0, null);
      case ARM64_RELOC_GOT_LOAD_PAGEOFF12, ARM64_RELOC_TLVP_LOAD_PAGEOFF12 ->
          new Reference(
              offset, Reference.Kind.LOAD_PAGE_OFFSET, Field.LOW_12_BY_8, target, 0, null);
      case ARM64_RELOC_POINTER_TO_GOT -> {
        DamagedFileException.require(relocation.relative(), "it has an absolute pointer to a slot");
        yield new Reference(offset, Reference.Kind.SLOT_DISTANCE, Field.SIGNED_32, target, 0, null);
      }
      default ->
          throw new DamagedFileException(
              "it has a relocation of unknown type " + relocation.type());
    };
  }
}
