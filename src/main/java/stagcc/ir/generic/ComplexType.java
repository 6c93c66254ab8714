package stagcc.ir.generic;

/** A real part followed by an imaginary part, both floating or both integers. */
public final class ComplexType extends Type {
  private final Type part;

  ComplexType(Type part) {
    this.part = part;
  }

  public Type part() {
    return part;
  }

  @Override
  public long size() {
    return 2 * part.size();
  }

  @Override
  public int alignment() {
    return part.alignment();
  }
}
