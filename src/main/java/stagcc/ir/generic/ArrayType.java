package stagcc.ir.generic;

import org.jspecify.annotations.Nullable;

/** An array. */
public final class ArrayType extends Type {
  /** The length of an array that is incomplete, or whose length is known only at run time. */
  public static final long UNKNOWN = -1;

  /** The temporaries that hold the length and the size in bytes; explicit code assigns them. */
  public record Extent(Variable length, Variable size) {}

  private final Type element;
  private final long length;
  private final @Nullable Extent extent;

  public ArrayType(Type element, long length) {
    this(element, length, null);
  }

  /** An array of variable size; its length is still given if that is a constant. */
  public ArrayType(Type element, long length, @Nullable Extent extent) {
    this.element = element;
    this.length = length;
    this.extent = extent;
  }

  public Type element() {
    return element;
  }

  public long length() {
    return length;
  }

  public @Nullable Extent extent() {
    return extent;
  }

  /** The same array of other elements, which have the same size. */
  public ArrayType withElement(Type other) {
    return new ArrayType(other, length, extent);
  }

  @Override
  public long size() {
    return length == UNKNOWN ? 0 : length * element.size();
  }

  @Override
  public int alignment() {
    return element.alignment();
  }

  @Override
  public boolean isComplete() {
    return length != UNKNOWN || extent != null;
  }
}
