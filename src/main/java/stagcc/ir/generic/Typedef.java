package stagcc.ir.generic;

/** A name for a type. */
public final class Typedef extends Declaration {
  private final Variant type;

  public Typedef(String name, Type meaning, int location) {
    super(name, location);
    type = Variant.naming(meaning, this);
  }

  /** The variant that carries this name; its base is what the name means. */
  @Override
  public Variant type() {
    return type;
  }
}
