package stagcc.settings;

/** How far outside its own linked image a symbol can be seen. The order is ELF's. */
public enum Visibility {
  DEFAULT,
  INTERNAL,
  HIDDEN,
  PROTECTED
}
