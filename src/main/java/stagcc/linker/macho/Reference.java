package stagcc.linker.macho;

import org.jspecify.annotations.Nullable;
import stagcc.object.Field;

/**
 * A field of an atom that depends on a symbol.
 *
 * @param minus the symbol whose address a {@link Kind#DIFFERENCE} takes away
 */
record Reference(
    int offset,
    Kind kind,
    Field field,
    MachOSymbol target,
    long addend,
    @Nullable MachOSymbol minus) {
  /** What the field holds. The addend of a distance allows for where the program counter stands. */
  enum Kind {
    /** An address, which the loader must adjust or bind. */
    POINTER,
    DIFFERENCE,
    DISTANCE,
    /** The distance to the symbol or to its stub. */
    BRANCH,
    /** The distance to its slot in the global offset table. */
    SLOT_DISTANCE,
    /**
     * A load from its slot, which for a symbol of this image becomes a computation of its address.
     */
    LOAD_DISTANCE,
    LOAD_PAGE,
    LOAD_PAGE_OFFSET,
    PAGE,
    PAGE_OFFSET,
    /** The offset from the image's header. */
    IMAGE_OFFSET,
    /** The offset in the image's thread-local data. */
    THREAD_OFFSET
  }
}
