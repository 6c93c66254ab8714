package stagcc.ir.generic;

import stagcc.target.FloatFormat;

/**
 * A real floating type. {@code _Float16} is only stored, passed and converted, never computed in.
 */
public final class FloatType extends Type {
  private final String name;
  private final FloatFormat format;
  private final int rank;

  FloatType(String name, FloatFormat format, int rank) {
    this.name = name;
    this.format = format;
    this.rank = rank;
  }

  public String name() {
    return name;
  }

  public FloatFormat format() {
    return format;
  }

  /** Orders types of the same format: the usual conversions choose the greater. */
  public int rank() {
    return rank;
  }

  @Override
  public long size() {
    return format.size();
  }

  @Override
  public int alignment() {
    return format.size();
  }
}
