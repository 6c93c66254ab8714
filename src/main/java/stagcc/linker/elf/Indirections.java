package stagcc.linker.elf;

import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_EXECINSTR;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.SHT_DYNAMIC;
import static stagcc.object.elf.Elf.SHT_NOBITS;
import static stagcc.object.elf.Elf.SHT_PROGBITS;
import static stagcc.object.elf.Elf.STB_LOCAL;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.elf.input.SharedLibrary;
import stagcc.object.ByteWriter;

/**
 * What stands between code and the symbols that it cannot reach directly: the global offset table,
 * the stubs of the procedure linkage table, and copies of libraries' variables.
 */
final class Indirections {
  /** The loader keeps the first slots of {@code .got.plt} for itself. */
  private static final int RESERVED_STUB_SLOTS = 3;

  private static final long EXECUTABLE_MODULE = 1;

  private final Link link;
  private final Architecture cpu;
  private final Architecture.DynamicTypes types;
  private final InputSection table = writable(".got", SHT_PROGBITS);
  private final InputSection stubSlots = writable(".got.plt", SHT_PROGBITS);
  private final InputSection stubs =
      InputSection.synthetic(".plt", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, 16, 16);
  private final List<InputSection> copies = new ArrayList<>();

  /** What each slot of the table holds in the file. */
  private final List<LongSupplier> slots = new ArrayList<>();

  private final List<LinkSymbol> stubbed = new ArrayList<>();
  private final List<DynamicRelocation> relocations;
  private final List<DynamicRelocation> stubRelocations = new ArrayList<>();
  private int moduleSlot;
  private boolean usesStaticThreadStorage;
  private long threadStart;
  private long threadPointer;
  private long dynamicAddress;

  Indirections(Link link, Architecture cpu, RelocationScanner.Findings findings) {
    this.link = link;
    this.cpu = cpu;
    types = cpu.facts().dynamic();
    relocations = findings.relocations();
    slots.add(() -> dynamicAddress);
    for (LinkSymbol symbol : List.copyOf(link.symbols().all())) {
      if (symbol.needsCopy && symbol.state == LinkSymbol.State.SHARED) {
        copy(symbol);
      }
    }
    for (ObjectFile file : link.objects()) {
      for (LinkSymbol symbol : file.symbols) {
        if (symbol.binding == STB_LOCAL) {
          allocate(symbol);
        }
      }
    }
    link.symbols().all().forEach(this::allocate);
    if (findings.needsModuleSlots()) {
      moduleSlot = addSlot(types.module(), DynamicRelocation.Form.MODULE_OFFSET, null);
      slots.add(() -> 0);
    }
    numberStubs();
  }

  List<InputSection> sections() {
    List<InputSection> sections = new ArrayList<>(copies);
    sections.add(table.madeBy((long) slots.size() * Long.BYTES, this::writeTable));
    if (!stubbed.isEmpty()) {
      sections.add(stubSlots.madeBy(stubSlotOffset(stubbed.size()), this::writeStubSlots));
      sections.add(stubs.madeBy(stubOffset(stubbed.size()), this::writeStubs));
    }
    return sections;
  }

  List<DynamicRelocation> relocations() {
    return relocations;
  }

  List<DynamicRelocation> stubRelocations() {
    return stubRelocations;
  }

  /**
   * Whether a shared library assumes that its thread-locals are there from the start of the
   * program.
   */
  boolean usesStaticThreadStorage() {
    return usesStaticThreadStorage;
  }

  /** Takes note of the addresses that slots depend on. */
  void adopt(Layout layout) {
    threadStart = layout.threadLocal().address();
    threadPointer = cpu.threadPointer(layout.threadLocal());
    layout
        .sections()
        .forEach(
            section ->
                dynamicAddress = section.type == SHT_DYNAMIC ? section.address : dynamicAddress);
  }

  long tableAddress() {
    return table.address;
  }

  long stubSlotsAddress() {
    return stubSlots.address;
  }

  InputSection stubs() {
    return stubs;
  }

  long slotAddress(int slot) {
    return table.address + (long) slot * Long.BYTES;
  }

  long moduleSlotAddress() {
    return slotAddress(moduleSlot);
  }

  /** The address that the program sees. */
  long address(LinkSymbol symbol, long addend) {
    return symbol.addressIsStub ? callTarget(symbol, addend) : symbol.address(addend);
  }

  long callTarget(LinkSymbol symbol, long addend) {
    return symbol.stub == LinkSymbol.NONE
        ? symbol.address(addend)
        : stubs.address + stubOffset(symbol.stub) + addend;
  }

  long moduleOffset(LinkSymbol symbol) {
    return symbol.isDefined() ? symbol.address(0) - threadStart : 0;
  }

  long threadOffset(LinkSymbol symbol) {
    return symbol.isDefined() ? symbol.address(0) - threadPointer : 0;
  }

  private static InputSection writable(String name, int type) {
    return InputSection.synthetic(name, type, SHF_ALLOC | SHF_WRITE, Long.BYTES, 0);
  }

  private long stubOffset(int number) {
    return cpu.facts().stubHeaderSize() + (long) number * cpu.facts().stubSize();
  }

  private static long stubSlotOffset(int number) {
    return (long) (RESERVED_STUB_SLOTS + number) * Long.BYTES;
  }

  /**
   * Moves a library's variable into the program, under all its names, so that both use the one
   * copy.
   */
  private void copy(LinkSymbol symbol) {
    SharedFile file = requireNonNull(symbol.library);
    SharedLibrary.Export export = requireNonNull(symbol.export);
    if (symbol.size < 0 || symbol.size > Integer.MAX_VALUE) {
      throw link.context()
          .stop(LinkerMessage.DAMAGED_INPUT, file.name, "'" + symbol + "' has an impossible size");
    }
    InputSection room =
        export.readOnly() ? writable(".data.rel.ro", SHT_PROGBITS) : writable(".bss", SHT_NOBITS);
    room.alignment = export.alignment();
    copies.add(room.madeBy(symbol.size, ByteWriter::new));
    relocations.add(
        new DynamicRelocation(room, 0, types.copy(), DynamicRelocation.Form.NAMED, symbol, 0));
    moveInto(room, symbol, file, export);
    for (String name : file.library.aliases(export)) {
      LinkSymbol alias = link.symbols().intern(name);
      if (alias.isUndefined()
          || (alias.state == LinkSymbol.State.SHARED && alias.library == file)) {
        moveInto(room, alias, file, requireNonNull(file.library.find(name)));
      }
    }
  }

  private static void moveInto(
      InputSection room, LinkSymbol symbol, SharedFile file, SharedLibrary.Export export) {
    symbol.define(room, 0);
    symbol.library = file;
    symbol.export = export;
    symbol.type = export.symbol().type();
    symbol.size = export.symbol().size();
    symbol.binding = export.symbol().binding();
    symbol.exported = true;
    symbol.preemptible = false;
  }

  private void allocate(LinkSymbol symbol) {
    boolean loaded = symbol.preemptible || link.options().isShared();
    DynamicRelocation.Form threadForm =
        symbol.preemptible ? DynamicRelocation.Form.NAMED : DynamicRelocation.Form.MODULE_OFFSET;
    if (symbol.needsStub) {
      stubbed.add(symbol);
    }
    if (symbol.needsSlot) {
      if (symbol.preemptible) {
        symbol.slot = addSlot(types.slot(), DynamicRelocation.Form.NAMED, symbol);
      } else if (link.options().isPositionIndependent() && !symbol.isAbsolute()) {
        symbol.slot = addSlot(types.relative(), DynamicRelocation.Form.ADDRESS, symbol);
      } else {
        symbol.slot = addConstant(() -> address(symbol, 0));
      }
    }
    if (symbol.needsThreadOffset) {
      usesStaticThreadStorage = link.options().isShared();
      symbol.threadOffsetSlot =
          loaded
              ? addSlot(types.threadOffset(), threadForm, symbol)
              : addConstant(() -> threadOffset(symbol));
    }
    if (symbol.needsModuleAndOffset) {
      symbol.moduleSlot =
          loaded
              ? addSlot(types.module(), threadForm, symbol.preemptible ? symbol : null)
              : addConstant(() -> EXECUTABLE_MODULE);
      if (symbol.preemptible) {
        addSlot(types.moduleOffset(), threadForm, symbol);
      } else {
        addConstant(() -> moduleOffset(symbol));
      }
    }
    if (symbol.needsDescriptor) {
      symbol.descriptorSlot = addSlot(types.descriptor(), threadForm, symbol);
      slots.add(() -> 0);
    }
  }

  private int addConstant(LongSupplier value) {
    slots.add(value);
    return slots.size() - 1;
  }

  private int addSlot(int type, DynamicRelocation.Form form, @Nullable LinkSymbol symbol) {
    relocations.add(
        new DynamicRelocation(table, (long) slots.size() * Long.BYTES, type, form, symbol, 0));
    if (symbol != null && form == DynamicRelocation.Form.NAMED) {
      symbol.needsDynamicEntry = true;
    }
    return addConstant(
        () -> symbol != null && form == DynamicRelocation.Form.ADDRESS ? address(symbol, 0) : 0);
  }

  /** Resolvers come last, since they may call through the other stubs. */
  private void numberStubs() {
    stubbed.sort(Comparator.comparing(LinkSymbol::isOwnIndirectFunction));
    for (LinkSymbol symbol : stubbed) {
      boolean indirect = symbol.isOwnIndirectFunction();
      symbol.stub = stubRelocations.size();
      symbol.needsDynamicEntry |= !indirect;
      stubRelocations.add(
          new DynamicRelocation(
              stubSlots,
              stubSlotOffset(symbol.stub),
              indirect ? types.indirect() : types.jumpSlot(),
              indirect ? DynamicRelocation.Form.RESOLVER : DynamicRelocation.Form.NAMED,
              symbol,
              0));
    }
  }

  private ByteWriter writeTable() {
    ByteWriter out = new ByteWriter();
    slots.forEach(slot -> out.u64(slot.getAsLong()));
    return out;
  }

  private ByteWriter writeStubSlots() {
    ByteWriter out = new ByteWriter().u64(dynamicAddress).u64(0).u64(0);
    stubbed.forEach(symbol -> out.u64(cpu.unboundTarget(callTarget(symbol, 0), stubs.address)));
    return out;
  }

  private ByteWriter writeStubs() {
    ByteWriter out = new ByteWriter();
    cpu.writeStubHeader(out, stubs.address, stubSlots.address);
    stubbed.forEach(
        symbol ->
            cpu.writeStub(
                out,
                callTarget(symbol, 0),
                stubSlots.address + stubSlotOffset(symbol.stub),
                symbol.stub,
                stubs.address));
    return out;
  }
}
