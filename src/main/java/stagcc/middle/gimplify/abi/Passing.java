package stagcc.middle.gimplify.abi;

import java.util.List;
import stagcc.ir.gimple.Place;

/** How one argument or result travels. */
public record Passing(Kind kind, List<Piece> pieces) {
  static final Passing NOTHING = new Passing(Kind.PIECES, List.of());

  /** What the pieces hold. */
  public enum Kind {
    /** The value itself. */
    PIECES,
    /** The address of the value, which the call copies to the stack. */
    STACK_COPY,
    /** The address of a copy that the callee may change; for a result, where it is to go. */
    REFERENCE
  }

  /** The {@code size} bytes at {@code offset} in the value, in the low bytes of a place. */
  public record Piece(int offset, int size, Place place) {}

  static Passing of(Kind kind, int size, Place place) {
    return new Passing(kind, List.of(new Piece(0, size, place)));
  }

  static Passing stackCopy(int offset, long size) {
    return of(Kind.STACK_COPY, Long.BYTES, Place.stackCopy(offset, Math.toIntExact(size)));
  }
}
