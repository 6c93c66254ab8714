package stagcc.ir.gimple;

import stagcc.target.Mode;

/**
 * Where one scalar parameter or result travels.
 *
 * @param mode of the GIMPLE value; I64 for the address that stands for a {@link Kind#STACK_COPY}
 * @param index the register's number among the argument (or result) registers of its kind, or the
 *     offset from the stack pointer at the call
 * @param size bytes on the stack; fewer than the mode's for a packed narrow integer, whose upper
 *     bits the callee finds undefined
 */
public record Place(Kind kind, Mode mode, int index, int size) {
  /** The kinds of places. */
  public enum Kind {
    INTEGER,
    VECTOR,
    /** A result in {@code st(index)}. */
    X87,
    /** AArch64's {@code x8}. */
    RESULT_ADDRESS,
    STACK,
    /** The caller passes an address and the call copies from it; the callee gets the copy's. */
    STACK_COPY,
    /** What a nested function is told of the frame around it, in a register of its own. */
    STATIC_CHAIN
  }

  public static Place integer(Mode mode, int index) {
    return new Place(Kind.INTEGER, mode, index, 0);
  }

  public static Place vector(Mode mode, int index) {
    return new Place(Kind.VECTOR, mode, index, 0);
  }

  public static Place x87(int index) {
    return new Place(Kind.X87, Mode.F80, index, 0);
  }

  public static Place resultAddress() {
    return new Place(Kind.RESULT_ADDRESS, Mode.I64, 0, 0);
  }

  public static Place staticChain() {
    return new Place(Kind.STATIC_CHAIN, Mode.I64, 0, 0);
  }

  public static Place stack(Mode mode, int offset, int size) {
    return new Place(Kind.STACK, mode, offset, size);
  }

  public static Place stackCopy(int offset, int size) {
    return new Place(Kind.STACK_COPY, Mode.I64, offset, size);
  }

  public boolean isOnStack() {
    return kind == Kind.STACK || kind == Kind.STACK_COPY;
  }
}
