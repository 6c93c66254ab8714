package stagcc.linker.elf;

import static stagcc.object.elf.Elf.SHF_TLS;
import static stagcc.object.elf.Elf.STB_GLOBAL;
import static stagcc.object.elf.Elf.STT_FUNC;
import static stagcc.object.elf.Elf.STT_GNU_IFUNC;
import static stagcc.object.elf.Elf.STT_NOTYPE;
import static stagcc.object.elf.Elf.STT_SECTION;
import static stagcc.object.elf.Elf.STT_TLS;
import static stagcc.object.elf.Elf.STV_DEFAULT;
import static stagcc.object.elf.Elf.VER_NDX_GLOBAL;

import org.jspecify.annotations.Nullable;
import stagcc.linker.elf.input.SharedLibrary;

/** A symbol in one link: a local of one object, or the global that all files mean by a name. */
final class LinkSymbol {
  /** What stands behind a symbol. */
  enum State {
    UNDEFINED,
    SHARED,
    COMMON,
    DEFINED
  }

  static final int NONE = -1;

  /** The key in the table, which ends in {@code @VERSION} for a version that is not the default. */
  final String name;

  State state = State.UNDEFINED;

  /** The object that defines it, or else the first that uses it. */
  @Nullable ObjectFile file;

  /** Null for an absolute symbol. */
  @Nullable InputSection section;

  /** The offset in the section; for a common symbol, its alignment. */
  long value;

  long size;
  int type = STT_NOTYPE;
  int binding = STB_GLOBAL;
  int visibility = STV_DEFAULT;

  /**
   * The shared library that defines it; it stays set when the variable is copied into the program.
   */
  @Nullable SharedFile library;

  SharedLibrary.@Nullable Export export;

  /** The version that its own name gave it. */
  String version = "";

  int versionIndex = VER_NDX_GLOBAL;

  boolean usedByObject;
  boolean usedStrongly;
  boolean usedByLibrary;
  boolean wantedByLibrary;

  /** Whether the output defines it for other images. */
  boolean exported;

  /** Whether only the loader can tell what it refers to. */
  boolean preemptible;

  // What relocations need. Threads only ever set these, so they may race.
  boolean needsSlot;
  boolean needsStub;
  boolean needsThreadOffset;
  boolean needsModuleAndOffset;
  boolean needsDescriptor;
  boolean needsCopy;
  boolean needsDynamicEntry;

  /** Whether its stub stands for it wherever its address is taken. */
  boolean addressIsStub;

  int slot = NONE;
  int threadOffsetSlot = NONE;
  int moduleSlot = NONE;
  int descriptorSlot = NONE;
  int stub = NONE;

  /** The index in {@code .dynsym}; for {@code -r}, in the object's table. */
  int number;

  LinkSymbol(String name) {
    this.name = name;
  }

  boolean isDefined() {
    return state == State.DEFINED;
  }

  boolean isUndefined() {
    return state == State.UNDEFINED;
  }

  /** Whether its value is the same wherever the image is loaded. */
  boolean isAbsolute() {
    return section == null && !addressIsStub && state != State.SHARED;
  }

  boolean isFunction() {
    return type == STT_FUNC || type == STT_GNU_IFUNC;
  }

  /** Whether the loader must call it to learn its address, and no other image can replace it. */
  boolean isOwnIndirectFunction() {
    return type == STT_GNU_IFUNC && isDefined() && !preemptible;
  }

  boolean isThreadLocal() {
    return type == STT_TLS || (type == STT_SECTION && section != null && section.has(SHF_TLS));
  }

  /** Its own address plus an addend, whatever stub it may have. */
  long address(long addend) {
    if (section == null) {
      return (isDefined() ? value : 0) + addend;
    }
    return type == STT_SECTION
        ? section.addressOf(value + addend)
        : section.addressOf(value) + addend;
  }

  /** The name without a version. */
  String plainName() {
    return name.indexOf('@') < 0 ? name : name.substring(0, name.indexOf('@'));
  }

  void define(@Nullable InputSection where, long offset) {
    state = State.DEFINED;
    section = where;
    value = offset;
  }

  /** Where it comes from, for messages. */
  String origin() {
    if (library != null) {
      return "defined in " + library.name;
    }
    return isUndefined()
        ? "undefined"
        : file == null ? "defined by the linker" : "defined in " + file.name;
  }

  @Override
  public String toString() {
    return name.isEmpty() && section != null ? section.name : name;
  }
}
