package stagcc.ir.asm;

/** What an address goes by: a name that the linker may see, or a label that it never does. */
public sealed interface Symbol permits Symbol.Named, Label {
  /**
   * A name.
   *
   * @param verbatim whether it is spelled in the object exactly so, without Mach-O's underscore
   */
  record Named(String name, boolean verbatim) implements Symbol {}

  /** The symbol of a C name. */
  static Symbol of(String name) {
    return new Named(name, false);
  }

  /** The symbol of an {@code asm("name")} label. */
  static Symbol verbatim(String name) {
    return new Named(name, true);
  }

  default Expression.Reference reference() {
    return reference(0, Modifier.NONE);
  }

  default Expression.Reference reference(long addend, Modifier modifier) {
    return new Expression.Reference(this, addend, modifier);
  }
}
