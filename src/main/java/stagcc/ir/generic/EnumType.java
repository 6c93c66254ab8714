package stagcc.ir.generic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An enumeration, which behaves as its underlying type. */
public final class EnumType extends Type {
  private final @Nullable String tag;
  private final int location;
  private IntegerType underlying;
  private List<Enumerator> enumerators = List.of();
  private boolean complete;

  public EnumType(@Nullable String tag, IntegerType underlying, int location) {
    this.tag = tag;
    this.underlying = underlying;
    this.location = location;
  }

  public void complete(IntegerType underlying, List<Enumerator> enumerators) {
    this.underlying = underlying;
    this.enumerators = enumerators;
    complete = true;
  }

  public @Nullable String tag() {
    return tag;
  }

  public int location() {
    return location;
  }

  public IntegerType underlying() {
    return underlying;
  }

  public List<Enumerator> enumerators() {
    return enumerators;
  }

  @Override
  public long size() {
    return underlying.size();
  }

  @Override
  public int alignment() {
    return underlying.alignment();
  }

  @Override
  public boolean isComplete() {
    return complete;
  }
}
