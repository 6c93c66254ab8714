package stagcc.linker.macho;

import static stagcc.object.macho.MachO.S_THREAD_LOCAL_VARIABLES;

import org.jspecify.annotations.Nullable;

/** A symbol in one link: a global, a local of one object, or a nameless point in an atom. */
final class MachOSymbol {
  static final int NONE = -1;

  final String name;

  /** Where it is defined. Without an atom, {@code offset} is the value of an absolute symbol. */
  @Nullable Atom atom;

  long offset;
  boolean defined;
  boolean global;
  boolean hidden;
  boolean weak;

  /** Whether it is a tentative definition, which any other beats. */
  boolean common;

  /** The file that defines it, or else the first that uses it. */
  String file = "";

  boolean usedStrongly;

  /** For an import: its library, or null if dyld must search for it. */
  @Nullable LinkedLibrary library;

  boolean imported;
  boolean exported;
  int slot = NONE;
  int stub = NONE;

  /** Its index in the output's symbol table. */
  int number;

  MachOSymbol(String name) {
    this.name = name;
  }

  static MachOSymbol at(Atom atom, long offset) {
    return new MachOSymbol("").define(atom, offset);
  }

  MachOSymbol define(@Nullable Atom where, long value) {
    atom = where;
    offset = value;
    defined = true;
    return this;
  }

  /**
   * Whether dyld picks the definition: for an import, or for an exported weak one, which another
   * image may also have.
   */
  boolean isBoundByLoader() {
    return imported || (exported && weak && !isThreadLocal());
  }

  boolean isThreadLocal() {
    return atom != null && atom.home.type() == S_THREAD_LOCAL_VARIABLES;
  }

  long address() {
    return (atom == null ? 0 : atom.placed().address) + offset;
  }

  @Override
  public String toString() {
    return name.isEmpty() && atom != null ? atom.home.section() : name;
  }
}
