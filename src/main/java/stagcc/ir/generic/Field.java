package stagcc.ir.generic;

import org.jspecify.annotations.Nullable;

/**
 * A member of a record.
 *
 * @param name null for an anonymous record and for an unnamed bit-field
 * @param offset in bytes; for a bit-field, of the byte that holds its lowest bit
 * @param bit where a bit-field starts in that byte, from 0 to 7
 * @param width of a bit-field, or {@link #WHOLE}
 * @param alignment what the layout gave it; less than its type's when it is packed
 */
public record Field(
    @Nullable String name,
    Type type,
    long offset,
    int bit,
    int width,
    int alignment,
    int location) {
  public static final int WHOLE = -1;

  public boolean isBitField() {
    return width != WHOLE;
  }
}
