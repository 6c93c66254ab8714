package stagcc.linker.macho;

import static stagcc.object.macho.MachO.SECTION_TYPE;
import static stagcc.object.macho.MachO.S_ATTR_PURE_INSTRUCTIONS;
import static stagcc.object.macho.MachO.S_ATTR_SOME_INSTRUCTIONS;
import static stagcc.object.macho.MachO.S_THREAD_LOCAL_REGULAR;
import static stagcc.object.macho.MachO.S_THREAD_LOCAL_ZEROFILL;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import stagcc.object.ByteWriter;

/**
 * A block that is kept or dropped whole: what lies between two symbols, one literal, or something
 * that the linker makes.
 */
final class Atom {
  /** The output section that an atom belongs in. */
  record Home(String segment, String section, int flags) {
    static Home text(String section, int flags) {
      return new Home("__TEXT", section, flags);
    }

    int type() {
      return flags & SECTION_TYPE;
    }

    boolean isCode() {
      return (flags & (S_ATTR_PURE_INSTRUCTIONS | S_ATTR_SOME_INSTRUCTIONS)) != 0;
    }

    boolean isThreadData() {
      return type() == S_THREAD_LOCAL_REGULAR || type() == S_THREAD_LOCAL_ZEROFILL;
    }
  }

  /** The file that it came from; empty for the linker's own. */
  final String file;

  final Home home;
  final long alignment;

  /**
   * The remainder by the alignment that its address must have: that of its offset in its section.
   */
  long phase;

  /** Its address in the object. */
  final long origin;

  long size;

  /** The content is {@code size} bytes from {@code start}, unless {@code maker} gives it. */
  byte[] bytes = {};

  int start;
  @Nullable Supplier<ByteWriter> maker;

  final List<Reference> references = new ArrayList<>(0);
  final List<Unwinding.Entry> unwinding = new ArrayList<>(0);

  /** The symbol at its start, for messages. */
  String name = "";

  /** Whether equal atoms may share one copy, and the copy that stands for this one. */
  boolean literal;

  @Nullable Atom twin;

  boolean root;
  boolean live;
  long address;

  /** The number of its output section, from 1. */
  int section;

  Atom(String file, Home home, long alignment, long origin, long size) {
    this.file = file;
    this.home = home;
    this.alignment = alignment;
    this.origin = origin;
    this.size = size;
  }

  /** One of the linker's own, whose content is made once addresses are known. */
  static Atom made(Home home, long alignment, long size, Supplier<ByteWriter> maker) {
    Atom atom = new Atom("", home, alignment, 0, size);
    atom.maker = maker;
    atom.live = true;
    return atom;
  }

  /** The atom that has this one's place in the output. */
  Atom placed() {
    return twin != null ? twin : this;
  }

  @Override
  public String toString() {
    return file + ": in '" + (name.isEmpty() ? home.section : name) + "'";
  }
}
