package stagcc.linker.macho;

import static stagcc.object.macho.MachO.S_ATTR_PURE_INSTRUCTIONS;
import static stagcc.object.macho.MachO.S_ATTR_SOME_INSTRUCTIONS;
import static stagcc.object.macho.MachO.S_NON_LAZY_SYMBOL_POINTERS;
import static stagcc.object.macho.MachO.S_SYMBOL_STUBS;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import stagcc.linker.common.ArmCode;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;
import stagcc.object.ByteWriter;
import stagcc.object.Field;
import stagcc.object.LittleEndian;
import stagcc.target.Target;

/** The global offset table, and the stubs that jump through it. dyld binds every slot at launch. */
final class Slots {
  static final Atom.Home TABLE = new Atom.Home("__DATA_CONST", "__got", S_NON_LAZY_SYMBOL_POINTERS);
  static final Atom.Home STUBS =
      Atom.Home.text(
          "__stubs", S_SYMBOL_STUBS | S_ATTR_PURE_INSTRUCTIONS | S_ATTR_SOME_INSTRUCTIONS);

  private static final int X86_JUMP_THROUGH_RIP = 0x25ff;
  private static final int X86_STUB_SIZE = 6;
  private static final int X86_MOV_LOAD = 0x8b;

  private final boolean x86;
  private final List<MachOSymbol> slotted = new ArrayList<>();
  private final List<MachOSymbol> stubbed = new ArrayList<>();
  private final Atom table = Atom.made(TABLE, Long.BYTES, 0, ByteWriter::new);
  private final Atom stubs = Atom.made(STUBS, ArmCode.INSTRUCTION, 0, this::writeStubs);

  /** Finds what the live atoms need, and reports the references that cannot work. */
  Slots(List<Atom> live, MachOLink link) {
    x86 = link.cpu() == Target.Cpu.X86_64;
    for (Atom atom : live) {
      for (Reference reference : atom.references) {
        note(atom, reference, link.context());
      }
    }
  }

  /** Whether a load goes through a slot, rather than becoming a computation of the address. */
  static boolean loadsFromSlot(Atom atom, Reference reference) {
    MachOSymbol target = reference.target();
    return target.isBoundByLoader()
        || target.atom == null
        || (reference.kind() == Reference.Kind.LOAD_DISTANCE
            && (reference.offset() < 2
                || LittleEndian.u8(atom.bytes, atom.start + reference.offset() - 2)
                    != X86_MOV_LOAD));
  }

  void needSlot(MachOSymbol symbol) {
    if (symbol.slot == MachOSymbol.NONE) {
      symbol.slot = slotted.size();
      slotted.add(symbol);
      table.references.add(
          new Reference((int) table.size, Reference.Kind.POINTER, Field.DATA_64, symbol, 0, null));
      table.size += Long.BYTES;
    }
  }

  List<Atom> atoms() {
    return Stream.of(stubs, table).filter(atom -> atom.size > 0).toList();
  }

  int stubSize() {
    return x86 ? X86_STUB_SIZE : ArmCode.THUNK_SIZE;
  }

  int stubCount() {
    return stubbed.size();
  }

  /** The symbols of the indirect table: those of the stubs, then those of the slots. */
  List<MachOSymbol> indirectSymbols() {
    return Stream.concat(stubbed.stream(), slotted.stream()).toList();
  }

  long slotAddress(MachOSymbol symbol) {
    return table.address + (long) symbol.slot * Long.BYTES;
  }

  long callTarget(MachOSymbol symbol) {
    return symbol.stub == MachOSymbol.NONE
        ? symbol.address()
        : stubs.address + (long) symbol.stub * stubSize();
  }

  private void note(Atom atom, Reference reference, LinkContext context) {
    MachOSymbol target = reference.target();
    switch (reference.kind()) {
      case BRANCH -> {
        if (target.isBoundByLoader() && target.stub == MachOSymbol.NONE) {
          needSlot(target);
          target.stub = stubbed.size();
          stubbed.add(target);
          stubs.size += stubSize();
        }
      }
      case SLOT_DISTANCE, LOAD_DISTANCE, LOAD_PAGE, LOAD_PAGE_OFFSET -> {
        if (reference.kind() == Reference.Kind.SLOT_DISTANCE || loadsFromSlot(atom, reference)) {
          needSlot(target);
        }
      }
      case POINTER -> {
        if (atom.home.segment().equals("__TEXT") && (target.imported || target.atom != null)) {
          context.report(LinkerMessage.POINTER_IN_CODE, atom, target);
        }
      }
      default -> {
        if (target.imported) {
          context.report(LinkerMessage.DIRECT_REFERENCE_TO_IMPORT, atom, target);
        }
      }
    }
  }

  private ByteWriter writeStubs() {
    ByteWriter out = new ByteWriter();
    for (MachOSymbol symbol : stubbed) {
      long slot = slotAddress(symbol);
      long place = callTarget(symbol);
      if (x86) {
        out.u16(X86_JUMP_THROUGH_RIP).u32(slot - place - X86_STUB_SIZE);
      } else {
        out.u32(Field.ADRP.insert(ArmCode.ADRP_X16, Field.pageDistance(slot, place)))
            .u32(Field.LOW_12_BY_8.insert(ArmCode.LDR_X16_X16, slot))
            .u32(ArmCode.BR_X16);
      }
    }
    return out;
  }
}
