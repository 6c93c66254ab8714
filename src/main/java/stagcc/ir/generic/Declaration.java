package stagcc.ir.generic;

/** Something that has a name. Declarations are compared by identity. */
public abstract sealed class Declaration permits Symbol, Typedef, Enumerator {
  private final String name;
  private int location;
  private int number;

  Declaration(String name, int location) {
    this.name = name;
    this.location = location;
  }

  /** The name in the source; empty if there is none. */
  public final String name() {
    return name;
  }

  /** Of the definition, or else of the first declaration. */
  public final int location() {
    return location;
  }

  public final void setLocation(int location) {
    this.location = location;
  }

  /** A dense number from 1, by which a front end finds its own records; 0 if it has given none. */
  public final int number() {
    return number;
  }

  public final void setNumber(int number) {
    this.number = number;
  }

  public abstract Type type();

  @Override
  public final String toString() {
    return name;
  }
}
