package stagcc.ir.generic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The initial value of an automatic object: stores, to be made in order.
 *
 * @param clearFirst whether the elements leave bytes out, which must be zero
 */
public record Initializer(List<Element> elements, boolean clearFirst) {
  /**
   * One store of {@code value.type()}, which may be a whole record or array, and is then a copy.
   *
   * @param offset in bytes from the start of the object; a bit-field's own offset is included
   * @param bitField gives the bit and the width, if the store is to a bit-field
   */
  public record Element(long offset, @Nullable Field bitField, Expr value) {}

  /** Gives the whole object this value. */
  public static Initializer of(Expr value) {
    return new Initializer(List.of(new Element(0, null, value)), false);
  }
}
