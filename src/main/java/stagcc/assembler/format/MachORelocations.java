package stagcc.assembler.format;

import static java.util.Objects.requireNonNull;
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
import static stagcc.object.macho.MachO.RELOC_UNSIGNED;
import static stagcc.object.macho.MachO.S_ATTR_DEBUG;
import static stagcc.object.macho.MachO.X86_64_RELOC_BRANCH;
import static stagcc.object.macho.MachO.X86_64_RELOC_GOT;
import static stagcc.object.macho.MachO.X86_64_RELOC_GOT_LOAD;
import static stagcc.object.macho.MachO.X86_64_RELOC_SIGNED;
import static stagcc.object.macho.MachO.X86_64_RELOC_SIGNED_1;
import static stagcc.object.macho.MachO.X86_64_RELOC_SIGNED_2;
import static stagcc.object.macho.MachO.X86_64_RELOC_SIGNED_4;
import static stagcc.object.macho.MachO.X86_64_RELOC_SUBTRACTOR;
import static stagcc.object.macho.MachO.X86_64_RELOC_TLV;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Contents;
import stagcc.assembler.unit.Definition;
import stagcc.assembler.unit.Evaluator;
import stagcc.assembler.unit.Fixup;
import stagcc.assembler.unit.Fixups;
import stagcc.assembler.unit.Place;
import stagcc.assembler.unit.Use;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Symbol;
import stagcc.object.macho.MachO;
import stagcc.target.Target;

/**
 * Turns fixups into Mach-O relocations. A temporary label is reached through the symbol that starts
 * its block, so that the reference follows that block wherever a linker puts it.
 */
final class MachORelocations {
  /**
   * A relocation whose symbol has no number yet. Without a symbol, {@code number} stands in its
   * place.
   */
  record Pending(
      int offset,
      @Nullable Definition symbol,
      int number,
      boolean relative,
      int length,
      int type) {}

  private record Anchored(Definition symbol, long offset) {}

  private static final int WORD = 2;
  private static final int ADDEND_LIMIT = 1 << 23;

  private final Assembly assembly;
  private final ToLongFunction<Contents> addresses;
  private final ToIntFunction<Contents> ordinals;
  private final boolean x86;

  private final Set<Definition> kept = new LinkedHashSet<>();
  private final Deque<Pending> relocations = new ArrayDeque<>();

  MachORelocations(
      Assembly assembly, ToLongFunction<Contents> addresses, ToIntFunction<Contents> ordinals) {
    this.assembly = assembly;
    this.addresses = addresses;
    this.ordinals = ordinals;
    x86 = assembly.target().cpu() == Target.Cpu.X86_64;
  }

  /** The temporary labels that relocations name. */
  Set<Definition> keptLabels() {
    return kept;
  }

  /**
   * A section's relocations, last first as is the custom, though the first of a pair stays first.
   */
  List<Pending> of(Contents section) {
    relocations.clear();
    new Fixups(assembly).resolve(section, this::relocate);
    return List.copyOf(relocations);
  }

  private void relocate(Fixup fixup, Evaluator.Value value) {
    Definition plus = value.plus();
    Definition minus = value.minus();
    Contents section = fixup.place().section();
    boolean datum = fixup.use() == Use.DATA_32 || fixup.use() == Use.DATA_64;
    if (plus == null || (minus != null && (!datum || minus.place == null))) {
      throw AssemblerMessage.NOT_RELOCATABLE.reject();
    }
    boolean known = plus.place != null && value.modifier() == Modifier.NONE;
    if (datum && value.modifier() == Modifier.GOT) {
      slotDistance(fixup, plus, minus, value.constant());
    } else if (minus != null
        && known
        && x86
        && section.header().name().equals("__TEXT,__eh_frame")) {
      Fixups.patch(
          fixup,
          address(plus)
              - address(minus)
              + value.constant()); // Linkers parse these tables themselves.
    } else if (datum && minus == null && known && (section.header().type() & S_ATTR_DEBUG) != 0) {
      Fixups.patch(fixup, address(plus) + value.constant());
      relocations.push(
          new Pending(
              offset(fixup),
              null,
              ordinals.applyAsInt(requireNonNull(plus.place).section()),
              false,
              length(fixup),
              RELOC_UNSIGNED));
    } else if (datum) {
      datum(fixup, value, anchor(plus));
    } else {
      boolean viaSlot =
          value.modifier() != Modifier.NONE
              && value.modifier() != Modifier.PAGE
              && value.modifier() != Modifier.PAGE_OFFSET
              && value.modifier() != Modifier.PLT;
      Anchored target = viaSlot ? keep(plus) : anchor(plus);
      if (x86) {
        x86Instruction(fixup, value.modifier(), target.symbol, target.offset + value.constant());
      } else {
        armInstruction(fixup, value.modifier(), target.symbol, target.offset + value.constant());
      }
    }
  }

  private void datum(Fixup fixup, Evaluator.Value value, Anchored target) {
    Definition minus = value.minus();
    if (value.modifier() != Modifier.NONE || (minus == null && fixup.use() != Use.DATA_64)) {
      throw AssemblerMessage.NOT_RELOCATABLE.reject();
    }
    Anchored origin = minus == null ? null : anchor(minus);
    Fixups.patch(fixup, value.constant() + target.offset - (origin == null ? 0 : origin.offset));
    add(fixup, target.symbol, false, RELOC_UNSIGNED);
    if (origin != null) {
      add(fixup, origin.symbol, false, x86 ? X86_64_RELOC_SUBTRACTOR : ARM64_RELOC_SUBTRACTOR);
    }
  }

  /**
   * The distance to a symbol's slot, as unwind tables have it. x86-64 counts from the end of the
   * field.
   */
  private void slotDistance(
      Fixup fixup, Definition symbol, @Nullable Definition minus, long constant) {
    long fromField =
        minus == null
            ? constant - Integer.BYTES
            : constant + fixup.place().address() - minus.address();
    if (fixup.use() != Use.DATA_32 || (!x86 && (minus == null || fromField != 0))) {
      throw AssemblerMessage.NOT_RELOCATABLE.reject();
    }
    Fixups.patch(fixup, x86 ? fromField + Integer.BYTES : 0);
    add(fixup, keep(symbol).symbol, true, x86 ? X86_64_RELOC_GOT : ARM64_RELOC_POINTER_TO_GOT);
  }

  private void x86Instruction(Fixup fixup, Modifier modifier, Definition symbol, long addend) {
    if (!fixup.use().isRelative() || fixup.use() == Use.BRANCH_8) {
      throw AssemblerMessage.NOT_RELOCATABLE.reject();
    }
    int trailing = fixup.bias() - Integer.BYTES;
    int type =
        switch (modifier) {
          case NONE, PLT ->
              fixup.use() == Use.BRANCH_32
                  ? X86_64_RELOC_BRANCH
                  : switch (trailing) {
                    case Byte.BYTES -> X86_64_RELOC_SIGNED_1;
                    case Short.BYTES -> X86_64_RELOC_SIGNED_2;
                    case Integer.BYTES -> X86_64_RELOC_SIGNED_4;
                    default -> X86_64_RELOC_SIGNED;
                  };
          case GOT -> fixup.use() == Use.RIP_LOAD ? X86_64_RELOC_GOT_LOAD : X86_64_RELOC_GOT;
          case TLV -> X86_64_RELOC_TLV;
          default -> throw AssemblerMessage.NOT_RELOCATABLE.reject();
        };
    Fixups.patch(fixup, addend - trailing);
    add(fixup, symbol, true, type);
  }

  private void armInstruction(Fixup fixup, Modifier modifier, Definition symbol, long addend) {
    Use use = fixup.use();
    boolean inPage = use.compareTo(Use.ADD_12) >= 0 && use.compareTo(Use.ACCESS_16) <= 0;
    int type =
        switch (modifier) {
          case NONE, PLT -> use == Use.CALL_26 || use == Use.JUMP_26 ? ARM64_RELOC_BRANCH26 : -1;
          case PAGE -> use == Use.ADRP ? ARM64_RELOC_PAGE21 : -1;
          case PAGE_OFFSET -> inPage ? ARM64_RELOC_PAGEOFF12 : -1;
          case GOT_PAGE -> use == Use.ADRP ? ARM64_RELOC_GOT_LOAD_PAGE21 : -1;
          case GOT_PAGE_OFFSET -> use == Use.ACCESS_8 ? ARM64_RELOC_GOT_LOAD_PAGEOFF12 : -1;
          case TLV_PAGE -> use == Use.ADRP ? ARM64_RELOC_TLVP_LOAD_PAGE21 : -1;
          case TLV_PAGE_OFFSET -> use == Use.ACCESS_8 ? ARM64_RELOC_TLVP_LOAD_PAGEOFF12 : -1;
          default -> -1;
        };
    if (type < 0 || (addend != 0 && type > ARM64_RELOC_PAGEOFF12)) {
      throw AssemblerMessage.NOT_RELOCATABLE.reject();
    }
    if (addend < -ADDEND_LIMIT || addend >= ADDEND_LIMIT) {
      throw AssemblerMessage.VALUE_OUT_OF_RANGE.reject(addend);
    }
    add(fixup, symbol, !inPage, type);
    if (addend != 0) {
      relocations.push(
          new Pending(offset(fixup), null, (int) addend, false, WORD, ARM64_RELOC_ADDEND));
    }
  }

  private void add(Fixup fixup, Definition symbol, boolean relative, int type) {
    relocations.push(new Pending(offset(fixup), symbol, 0, relative, length(fixup), type));
  }

  private static int offset(Fixup fixup) {
    return (int) fixup.place().address();
  }

  private static int length(Fixup fixup) {
    return Integer.numberOfTrailingZeros(fixup.use().field().size());
  }

  private long address(Definition symbol) {
    return addresses.applyAsLong(requireNonNull(symbol.place).section()) + symbol.address();
  }

  private Anchored keep(Definition symbol) {
    if (symbol.isTemporary()) {
      kept.add(symbol);
    }
    return new Anchored(symbol, 0);
  }

  /** Literals are split by their content, not at symbols, so each label there stands for itself. */
  private Anchored anchor(Definition symbol) {
    Place place = symbol.place;
    if (!symbol.isTemporary()
        || place == null
        || MachO.isLiteral(place.section().header().type())) {
      return keep(symbol);
    }
    Definition atom = symbol.atom;
    if (atom == null) {
      atom = startBlock(new Place(place.section(), 0, 0));
    } else if (atom.binding == Definition.Binding.WEAK
        && place.section().header().role() != Contents.Role.CODE
        && symbol.address() > atom.address()) {
      atom = startBlock(place); // Data after a weak definition must outlive it.
    }
    return new Anchored(atom, symbol.address() - atom.address());
  }

  /** A symbol that starts a block, and that linkers leave out of their output. */
  private Definition startBlock(Place place) {
    Definition start =
        assembly
            .symbols()
            .get(Symbol.verbatim("ltmp" + place.section().index() + "$" + place.address()));
    start.place = place;
    return start;
  }
}
