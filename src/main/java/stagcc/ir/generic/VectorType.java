package stagcc.ir.generic;

/** A power-of-two number of integer or floating lanes. */
public final class VectorType extends Type {
  private static final int MAXIMUM_ALIGNMENT = 16;

  private final Type lane;
  private final int lanes;

  public VectorType(Type lane, int lanes) {
    this.lane = lane;
    this.lanes = lanes;
  }

  public Type lane() {
    return lane;
  }

  public int lanes() {
    return lanes;
  }

  @Override
  public long size() {
    return lanes * lane.size();
  }

  @Override
  public int alignment() {
    return (int) Math.min(size(), MAXIMUM_ALIGNMENT);
  }
}
