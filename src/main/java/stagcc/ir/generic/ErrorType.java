package stagcc.ir.generic;

/** The type of whatever was reported as wrong. It never leaves the front end. */
public final class ErrorType extends Type {
  ErrorType() {}

  @Override
  public long size() {
    return 1;
  }

  @Override
  public int alignment() {
    return 1;
  }
}
