package stagcc.ir.generic;

/**
 * An operation that no other node can express. Below, T is an integer type of 4 or 8 bytes, U is an
 * unsigned integer type of 1, 2, 4 or 8 bytes, F is any floating type but {@code _Float16}, and an
 * order is a constant from 0 (relaxed) to 5 (sequentially consistent).
 */
public enum Builtin {
  /** (address of a va_list) to void. */
  VA_START,
  /** (address of a va_list) to the next argument, of the call's type. */
  VA_ARG,
  /** (): as the last argument of a call, all the variadic arguments of the inlined function. */
  VA_ARG_PACK,
  /** () to int: how many those are. */
  VA_ARG_PACK_LENGTH,

  /**
   * (unsigned long size, constant alignment in bytes) to a pointer, valid until the function
   * returns.
   */
  ALLOCA,
  /** (constant level) to a pointer. */
  FRAME_ADDRESS,
  /** (constant level) to a pointer. */
  RETURN_ADDRESS,

  /** (long value, constant likely value) to the first. */
  EXPECT,
  /** () to void. */
  UNREACHABLE,
  /** () to void. */
  TRAP,
  /** (pointer, constant 1 for a write, constant locality from 0 to 3) to void. */
  PREFETCH,

  /** (scalar with no side effects) to int: 1 if it is a constant after inlining, else 0. */
  CONSTANT_P,
  /**
   * (pointer with no side effects, constant kind from 0 to 3) to unsigned long: the bytes from
   * there to the object's end if they are known after inlining; else -1 for kinds 0 and 1, and 0
   * for 2 and 3.
   */
  OBJECT_SIZE,

  /** (T) to int; unspecified for zero. */
  COUNT_LEADING_ZEROS,
  /** (T) to int; unspecified for zero. */
  COUNT_TRAILING_ZEROS,
  /** (T) to int. */
  POPULATION_COUNT,
  /** (T) to T. */
  BYTE_SWAP,
  /** (T, T) to int: whether the exact sum is outside T. */
  ADD_OVERFLOWS,
  /** (T, T) to int: whether the exact difference is outside T. */
  SUBTRACT_OVERFLOWS,
  /** (T, T) to int: whether the exact product is outside T. */
  MULTIPLY_OVERFLOWS,

  /** (F) to F. */
  ABSOLUTE,
  /** (F magnitude, F sign) to F. */
  COPY_SIGN,
  /** (F) to int, 0 or 1. */
  SIGN_BIT,

  /**
   * (vector, vector of the same type, a constant for each lane of the result) to those lanes of the
   * two.
   */
  SHUFFLE,

  /** (pointer, order) to U. */
  ATOMIC_LOAD,
  /** (pointer, U, order) to void. */
  ATOMIC_STORE,
  /** (pointer, U, order) to the old U. */
  ATOMIC_EXCHANGE,
  /** (pointer, expected U, desired U, order) to the old U. It never fails spuriously. */
  ATOMIC_COMPARE_EXCHANGE,
  /** (pointer, U, order) to the old U. Other operations are loops around a compare-and-exchange. */
  ATOMIC_FETCH_ADD,
  /** (order) to void. */
  ATOMIC_THREAD_FENCE,
  /** () to void: a barrier for the compiler alone. */
  ATOMIC_SIGNAL_FENCE;

  /** Whether it does more than compute a value from its operands. */
  public boolean hasSideEffects() {
    return this != EXPECT && (compareTo(CONSTANT_P) < 0 || compareTo(SHUFFLE) > 0);
  }
}
