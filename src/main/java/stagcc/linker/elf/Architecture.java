package stagcc.linker.elf;

import org.jspecify.annotations.Nullable;
import stagcc.object.ByteWriter;
import stagcc.target.Target;

/** What the ELF linker needs to know of a CPU. */
interface Architecture {
  /** The CPU's numbers for the relocations that the loader applies. */
  record DynamicTypes(
      int absolute,
      int relative,
      int slot,
      int jumpSlot,
      int copy,
      int indirect,
      int module,
      int moduleOffset,
      int threadOffset,
      int descriptor) {}

  /** Facts of the CPU's ABI. */
  record Facts(
      String interpreter, int pageSize, int stubHeaderSize, int stubSize, DynamicTypes dynamic) {}

  /**
   * A relocation in the output, for rewriting the code around it.
   *
   * @param at the offset of its place in {@code image}
   */
  record Site(InputSection section, int index, byte[] image, int at, long address) {
    int type() {
      return section.relocationType(index);
    }
  }

  static Architecture of(Target.Cpu cpu) {
    return switch (cpu) {
      case X86_64 -> X86Architecture.INSTANCE;
      case AARCH64 -> ArmArchitecture.INSTANCE;
    };
  }

  Facts facts();

  /** Null for a type that we do not know. */
  @Nullable Recipe recipe(int type);

  /** The address that the thread pointer has, relative to an executable's thread-local image. */
  long threadPointer(Layout.Segment image);

  /** Appends the code that calls the loader's lazy binder. */
  void writeStubHeader(ByteWriter out, long address, long slots);

  /** Appends a stub that jumps through a slot. */
  void writeStub(ByteWriter out, long address, long slot, int number, long header);

  /** Where a stub's slot points until its symbol is bound. */
  long unboundTarget(long stub, long header);

  /** Whether a load from the global offset table can become code that needs no slot. */
  boolean canSkipSlot(InputSection section, int index);

  /** Rewrites such a load, whose field will then hold the distance to the symbol itself. */
  void skipSlot(Site site);

  /** Whether the thread-local access of this relocation can be made cheaper in an executable. */
  boolean canRelaxThreadAccess(InputSection section, int index);

  /** Whether relaxing it removes the call that the next relocation belongs to. */
  boolean relaxingDropsNext(int type);

  /** Rewrites a thread-local access to use an offset known now. */
  void toLocalExec(Site site, long threadOffset);

  /** Rewrites a thread-local access to load its offset from a slot. */
  void toInitialExec(Site site, long slot);

  /** The distance to store in a call of an undefined weak symbol, which is never taken. */
  long absentCallDistance();
}
