package stagcc.linker.macho;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import stagcc.linker.common.ArmCode;
import stagcc.linker.common.Islands;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;
import stagcc.object.ByteWriter;
import stagcc.object.Field;
import stagcc.object.LittleEndian;
import stagcc.object.macho.MachO;
import stagcc.target.Target;

/**
 * Copies atoms to the output and fills in their references. Any thread may use it, once its thunks
 * are in place.
 */
final class AtomWriter {
  private static final int X86_LEA = 0x8d;
  private static final int ARM_ADD_IMMEDIATE = 0x91000000;
  private static final int ARM_REGISTER_FIELDS = 0x3ff;

  private record Destination(MachOSymbol symbol, long addend) {}

  private final LinkContext context;
  private final Segments layout;
  private final Slots slots;
  private final Islands<Destination> islands = new Islands<>();
  private final Map<Atom, Islands.Island<Destination>> islandAtoms = new IdentityHashMap<>();
  private long threadData;

  AtomWriter(LinkContext context, Segments layout, Slots slots) {
    this.context = context;
    this.layout = layout;
    this.slots = slots;
  }

  /** Lays the output out, with the thunks that its branches need. */
  void layOut(long headerSize) {
    layout.assign(headerSize);
    if (context.target().cpu() == Target.Cpu.AARCH64
        && Islands.areNeeded(layout.segments.getFirst().size)) {
      layout.sections.stream()
          .filter(section -> section.home.isCode() && section.home != Slots.STUBS)
          .forEach(this::addIslands);
      for (boolean grew = !islandAtoms.isEmpty(); grew; ) {
        islandAtoms.forEach((atom, island) -> atom.size = island.size());
        layout.assign(headerSize);
        grew =
            layout.sections.stream()
                    .flatMap(section -> section.atoms.stream())
                    .filter(this::requestThunks)
                    .count()
                > 0;
      }
    }
    threadData = layout.threadDataAddress();
  }

  void write(Atom atom, byte[] image) {
    if (MachO.isZeroFill(atom.home.flags()) || atom.size == 0) {
      return;
    }
    int start = layout.fileOffset(atom.address);
    if (atom.maker != null) {
      ByteWriter content = atom.maker.get();
      System.arraycopy(content.array(), 0, image, start, content.size());
    } else {
      System.arraycopy(atom.bytes, atom.start, image, start, (int) atom.size);
    }
    for (Reference reference : atom.references) {
      apply(atom, reference, image, start + reference.offset());
    }
  }

  private void apply(Atom atom, Reference reference, byte[] image, int at) {
    MachOSymbol symbol = reference.target();
    long place = atom.address + reference.offset();
    Field field = reference.field();
    long target =
        reference.addend()
            + switch (reference.kind()) {
              case BRANCH -> slots.callTarget(symbol);
              case SLOT_DISTANCE -> slots.slotAddress(symbol);
              case LOAD_DISTANCE, LOAD_PAGE, LOAD_PAGE_OFFSET ->
                  Slots.loadsFromSlot(atom, reference)
                      ? slots.slotAddress(symbol)
                      : symbol.address();
              default -> symbol.address();
            };
    if (reference.kind() == Reference.Kind.LOAD_DISTANCE && !Slots.loadsFromSlot(atom, reference)) {
      image[at - 2] = (byte) X86_LEA;
    } else if (reference.kind() == Reference.Kind.LOAD_PAGE_OFFSET
        && !Slots.loadsFromSlot(atom, reference)) {
      LittleEndian.put32(
          image, at, ARM_ADD_IMMEDIATE | LittleEndian.i32(image, at) & ARM_REGISTER_FIELDS);
      field = Field.LOW_12;
    }
    long value =
        switch (reference.kind()) {
          case POINTER, PAGE_OFFSET, LOAD_PAGE_OFFSET -> target;
          case DIFFERENCE -> target - requireNonNull(reference.minus()).address();
          case DISTANCE, BRANCH, SLOT_DISTANCE, LOAD_DISTANCE -> target - place;
          case PAGE, LOAD_PAGE -> Field.pageDistance(target, place);
          case IMAGE_OFFSET -> target - layout.base;
          case THREAD_OFFSET -> target - threadData;
        };
    if (field == Field.BRANCH_26 && !field.fits(value)) {
      value = islands.find(place, new Destination(symbol, reference.addend())).orElse(value);
    }
    if (!field.fits(value)) {
      context.report(
          LinkerMessage.RELOCATION_OUT_OF_RANGE,
          atom,
          reference.kind(),
          symbol,
          "defined in " + symbol.file,
          value);
    }
    field.patch(image, at, value);
  }

  private void addIslands(Segments.OutputSection section) {
    List<Atom> atoms = List.copyOf(section.atoms);
    section.atoms.clear();
    long run = Islands.SPACING;
    for (Atom atom : atoms) {
      if (run + atom.size >= Islands.SPACING) {
        addIsland(section);
        run = 0;
      }
      section.atoms.add(atom);
      run += atom.size;
    }
    addIsland(section);
  }

  private void addIsland(Segments.OutputSection section) {
    Atom atom = new Atom("", section.home, ArmCode.INSTRUCTION, 0, 0);
    Islands.Island<Destination> island = islands.add(() -> atom.address);
    atom.maker =
        () ->
            island.write(destination -> slots.callTarget(destination.symbol) + destination.addend);
    islandAtoms.put(atom, island);
    section.atoms.add(atom);
  }

  private boolean requestThunks(Atom atom) {
    boolean grew = false;
    for (Reference reference : atom.references) {
      long place = atom.address + reference.offset();
      if (reference.field() == Field.BRANCH_26
          && !Field.BRANCH_26.fits(
              slots.callTarget(reference.target()) + reference.addend() - place)) {
        grew |= islands.request(place, new Destination(reference.target(), reference.addend()));
      }
    }
    return grew;
  }
}
