package stagcc.ir.generic;

import java.math.BigInteger;

/** A named integer constant. */
public final class Enumerator extends Declaration implements Expr.Origin {
  private final BigInteger value;
  private final EnumType owner;
  private Type type;

  public Enumerator(String name, Type type, BigInteger value, EnumType owner, int location) {
    super(name, location);
    this.type = type;
    this.value = value;
    this.owner = owner;
  }

  public BigInteger value() {
    return value;
  }

  public EnumType owner() {
    return owner;
  }

  @Override
  public Type type() {
    return type;
  }

  public void setType(Type type) {
    this.type = type;
  }
}
