package stagcc.ir.generic;

/** The type with no values. */
public final class VoidType extends Type {
  VoidType() {}

  @Override
  public long size() {
    return 0;
  }

  @Override
  public int alignment() {
    return 1;
  }

  @Override
  public boolean isComplete() {
    return false;
  }
}
