package stagcc.linker.elf;

import org.jspecify.annotations.Nullable;

/** A word of the output that the loader must fill, at an offset in an input section. */
record DynamicRelocation(
    InputSection section,
    long offset,
    int type,
    Form form,
    @Nullable LinkSymbol symbol,
    long addend) {
  /** How the symbol enters the relocation. */
  enum Form {
    /** The loader looks it up. */
    NAMED,
    /** Its address, as the program sees it, is in the addend. */
    ADDRESS,
    /** Its own address, that of an indirect function's resolver, is in the addend. */
    RESOLVER,
    /** Its offset in this module's thread-local block is in the addend. */
    MODULE_OFFSET
  }
}
