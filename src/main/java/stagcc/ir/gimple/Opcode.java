package stagcc.ir.gimple;

/**
 * What a {@link Value} is. Each comment lists the operands, then the meaning.
 *
 * <p>Unless it says otherwise, an operation's operands have the mode of its result, and it works
 * lane by lane on vectors. {@code F128} values are only moved. Opcodes marked <i>middle only</i>
 * never reach the back end, and neither does a vector operation that {@link Capabilities} denies.
 */
public enum Opcode {
  /** A {@link Constant}. */
  CONSTANT(Kind.OPERAND, 0),
  /** The address of a {@link Symbol}. */
  SYMBOL(Kind.OPERAND, 0),
  /** The address of a {@link Slot}. */
  SLOT(Kind.OPERAND, 0),
  /** The address of a {@link Label}. */
  LABEL(Kind.OPERAND, 0),

  /** Parameter {@code immediate} of the signature. These lead the entry block; unused ones go. */
  PARAMETER(Kind.PINNED, 0),
  /** One operand for each predecessor, in their order. These lead their block. */
  PHI(Kind.PINNED, -1),
  /**
   * (call or asm): its result number {@code immediate}. These follow it directly; unused ones go.
   * Those of an {@link #ASM_GOTO} lead its successors.
   */
  RESULT(Kind.PINNED, 1),

  // Integers and floats. Integers wrap, unless flagged NO_OVERFLOW.
  ADD(Kind.COMMUTATIVE, 2),
  SUBTRACT(Kind.PURE, 2),
  MULTIPLY(Kind.COMMUTATIVE, 2),
  /** Signed or floating division. An integer division by zero, or one that overflows, may trap. */
  DIVIDE(Kind.PURE, 2),
  NEGATE(Kind.PURE, 1),
  /** Signed absolute value, which wraps; or {@code fabs}. */
  ABS(Kind.PURE, 1),
  /** (a, b): {@code a < b ? a : b}, signed or floating; exactly that for NaNs and zeros. */
  MIN(Kind.PURE, 2),
  /** (a, b): {@code a > b ? a : b}, signed or floating; exactly that for NaNs and zeros. */
  MAX(Kind.PURE, 2),

  // Integers.
  DIVIDE_UNSIGNED(Kind.PURE, 2),
  REMAINDER(Kind.PURE, 2),
  REMAINDER_UNSIGNED(Kind.PURE, 2),
  MIN_UNSIGNED(Kind.COMMUTATIVE, 2),
  MAX_UNSIGNED(Kind.COMMUTATIVE, 2),
  /** The upper half of the signed double-width product. */
  MULTIPLY_HIGH(Kind.COMMUTATIVE, 2),
  MULTIPLY_HIGH_UNSIGNED(Kind.COMMUTATIVE, 2),
  /** (a, b) of one scalar mode: an I32, 1 if their signed product does not fit it. */
  MULTIPLY_OVERFLOWS(Kind.COMMUTATIVE, 2),
  MULTIPLY_OVERFLOWS_UNSIGNED(Kind.COMMUTATIVE, 2),
  AND(Kind.COMMUTATIVE, 2),
  OR(Kind.COMMUTATIVE, 2),
  XOR(Kind.COMMUTATIVE, 2),
  NOT(Kind.PURE, 1),
  /**
   * (value, I32 count). A scalar's count is taken modulo its width. A vector's is less than its
   * lanes' width; it may also be a vector of the value's mode (middle only).
   */
  SHIFT_LEFT(Kind.PURE, 2),
  /** Arithmetic; operands as for {@link #SHIFT_LEFT}. */
  SHIFT_RIGHT(Kind.PURE, 2),
  SHIFT_RIGHT_UNSIGNED(Kind.PURE, 2),
  /** (scalar, I32 count modulo the width). */
  ROTATE_LEFT(Kind.PURE, 2),
  ROTATE_RIGHT(Kind.PURE, 2),
  /** Of a scalar; any value for zero. */
  LEADING_ZEROS(Kind.PURE, 1),
  /** Of a scalar; any value for zero. */
  TRAILING_ZEROS(Kind.PURE, 1),
  POPULATION_COUNT(Kind.PURE, 1),
  BYTE_SWAP(Kind.PURE, 1),

  // Floats.
  /** The bare instruction, which never sets {@code errno}. */
  SQRT(Kind.PURE, 1),
  /** (magnitude, sign). */
  COPY_SIGN(Kind.PURE, 2),

  /**
   * (a, b) of one mode, under {@code condition}: an I32, 0 or 1. Of vectors: the integer vector
   * with lanes of the same size, each 0 or -1.
   */
  COMPARE(Kind.PURE, 2),
  /** (a, b, x, y): {@code a condition b ? x : y}, where a and b are scalars of one mode. */
  SELECT(Kind.PURE, 4),

  // Conversions, to the instruction's mode.
  /** (I32): its low {@code width} (I8, I16 or I32) extended to I32 or I64. */
  SIGN_EXTEND(Kind.PURE, 1),
  ZERO_EXTEND(Kind.PURE, 1),
  /** (I64): its low half. */
  TRUNCATE(Kind.PURE, 1),
  /** (signed I32 or I64) to a float, or V4I32 to V4F32. Unsigned I32 goes through I64. */
  INTEGER_TO_FLOAT(Kind.PURE, 1),
  /** (float) to signed I32 or I64, or V4F32 to V4I32; towards zero, any value if out of range. */
  FLOAT_TO_INTEGER(Kind.PURE, 1),
  /** Between F32, F64 and F80. */
  FLOAT_CONVERT(Kind.PURE, 1),
  /** The same bits in another mode of that size: I32 and F32, I64 and F64, vectors and F128. */
  BIT_CAST(Kind.PURE, 1),

  // Vectors. A lane narrower than I32 travels as an I32.
  /** (scalar): in every lane. */
  SPLAT(Kind.PURE, 1),
  /** (vector): lane {@code immediate}, zero-extended. */
  EXTRACT(Kind.PURE, 1),
  /** (vector, scalar): the vector with lane {@code immediate} replaced. */
  INSERT(Kind.PURE, 2),
  /** (a, b): lane i is lane {@code lanes[i]} of a followed by b. */
  SHUFFLE(Kind.PURE, 2),
  /**
   * (vector): its low half in lanes twice as wide; sign-extended if flagged SIGNED. Also V4F32 or
   * signed V4I32 to V2F64.
   */
  WIDEN_LOW(Kind.PURE, 1),
  WIDEN_HIGH(Kind.PURE, 1),
  /** (a, b): the lanes of a, then b, truncated to half their width. Also V2F64 to V4F32. */
  NARROW(Kind.PURE, 2),

  // Memory. An access is at its address plus {@code immediate}, and may be unaligned.
  /** (address): reads {@code width}; a narrower integer is zero-extended unless flagged SIGNED. */
  LOAD(Kind.READ, 1),
  /** (address, value): writes the value's low {@code width}. */
  STORE(Kind.EFFECT, 2),
  /** (to, from, I64 size): the two are the same or do not overlap. Middle only. */
  MEMORY_COPY(Kind.EFFECT, 3),
  /** (to, I32 byte, I64 size). Middle only. */
  MEMORY_SET(Kind.EFFECT, 3),
  /** (address): {@code immediate} is the locality, 0 to 3; flagged FOR_WRITING or not. */
  PREFETCH(Kind.EFFECT, 1),
  /**
   * (thread-local symbol): its address in this thread. No other instruction names such a symbol.
   */
  THREAD_ADDRESS(Kind.PURE, 1),

  // The frame.
  /** (I64 size): the address of new stack space, aligned to {@code immediate}. */
  ALLOCA(Kind.EFFECT, 1),
  /** The stack pointer. */
  STACK_SAVE(Kind.EFFECT, 0),
  /** (what {@link #STACK_SAVE} gave): frees the space allocated since. */
  STACK_RESTORE(Kind.EFFECT, 1),
  /**
   * This function's frame pointer; the caller's is stored there, and the return address after it.
   */
  FRAME_ADDRESS(Kind.PINNED, 0),
  RETURN_ADDRESS(Kind.PINNED, 0),
  /**
   * The start of the area where the prologue saves the argument registers: 8 bytes for every
   * integer one (6 on x86-64, 8 on AArch64), then 16 for every vector one (8).
   */
  REGISTER_SAVE_AREA(Kind.PINNED, 0),
  /** The address of stack offset 0 of this function's {@link Signature}. */
  INCOMING_ARGUMENTS(Kind.PINNED, 0),

  // Atomics: on aligned integers of {@code width}, with an {@code order} and no offset. Results are
  // zero-extended, and operands may have anything above the width.
  /** (address). */
  ATOMIC_LOAD(Kind.EFFECT, 1),
  /** (address, value). */
  ATOMIC_STORE(Kind.EFFECT, 2),
  /** (address, value): the old value, as for the six that follow. */
  ATOMIC_EXCHANGE(Kind.EFFECT, 2),
  ATOMIC_ADD(Kind.EFFECT, 2),
  ATOMIC_AND(Kind.EFFECT, 2),
  ATOMIC_OR(Kind.EFFECT, 2),
  ATOMIC_XOR(Kind.EFFECT, 2),
  ATOMIC_NAND(Kind.EFFECT, 2),
  /** (address, expected, desired): strong; it stored if the old value is the expected one. */
  ATOMIC_COMPARE_EXCHANGE(Kind.EFFECT, 3),
  /** A fence of an {@code order}; a relaxed one binds only the compiler. */
  FENCE(Kind.EFFECT, 0),

  /**
   * (callee, one argument for each parameter of its {@code signature}). Its value is result 0, and
   * it is VOID if there is none. May be flagged TAIL, NO_RETURN, RETURNS_TWICE, FORWARDS_ARGUMENTS.
   */
  CALL(Kind.EFFECT, -1),
  /** Inline {@code assembly}, which says what the operands are. It is VOID: see {@link #RESULT}. */
  ASM(Kind.EFFECT, -1),

  // Questions that the optimizer answers. Middle only.
  /** (value, likely value): the value. */
  EXPECT(Kind.PURE, 2),
  /** (value): an I32, 1 if the value is known to be constant. */
  CONSTANT_P(Kind.PURE, 1),
  /** (address): {@code __builtin_object_size} of type {@code immediate}. */
  OBJECT_SIZE(Kind.PURE, 1),
  /** An I32: {@code __builtin_va_arg_pack_len}. */
  ARGUMENT_COUNT(Kind.PINNED, 0),

  // Terminators. No block is twice the successor of another.
  JUMP(Kind.TERMINATOR, 0),
  /** (a, b), scalars of one mode: to successor 0 if {@code a condition b}, else to successor 1. */
  BRANCH(Kind.TERMINATOR, 2),
  /** (integer): to the successor that its {@code cases} name, or else to successor 0. */
  SWITCH(Kind.TERMINATOR, 1),
  /**
   * (address of a label). A function has at most one, and its successors are the labelled blocks,
   * which have no other predecessor. The back end may copy it into the blocks that jump to it.
   */
  INDIRECT_JUMP(Kind.TERMINATOR, 1),
  /** As {@link #ASM}. Successor 0 is next, and n + 1 is label n; none has another predecessor. */
  ASM_GOTO(Kind.TERMINATOR, -1),
  /** (one value for each result of the signature). */
  RETURN(Kind.TERMINATOR, -1),
  TRAP(Kind.TERMINATOR, 0),
  UNREACHABLE(Kind.TERMINATOR, 0);

  private enum Kind {
    OPERAND,
    PURE,
    COMMUTATIVE,
    PINNED,
    READ,
    EFFECT,
    TERMINATOR
  }

  private final Kind kind;
  private final int arity;

  Opcode(Kind kind, int arity) {
    this.kind = kind;
    this.arity = arity;
  }

  /** The number of operands, or -1 if it varies. */
  public int arity() {
    return arity;
  }

  /** Whether the result depends on the operands alone. */
  public boolean isPure() {
    return kind == Kind.PURE || kind == Kind.COMMUTATIVE;
  }

  public boolean isCommutative() {
    return kind == Kind.COMMUTATIVE;
  }

  public boolean isTerminator() {
    return kind == Kind.TERMINATOR;
  }

  /** Whether the instruction may matter even if its value is unused. */
  public boolean hasEffect() {
    return kind == Kind.EFFECT || kind == Kind.TERMINATOR;
  }

  public boolean isAtomic() {
    return ordinal() >= ATOMIC_LOAD.ordinal() && ordinal() <= FENCE.ordinal();
  }

  public boolean isShift() {
    return ordinal() >= SHIFT_LEFT.ordinal() && ordinal() <= ROTATE_RIGHT.ordinal();
  }

  public boolean isDivision() {
    return this == DIVIDE
        || this == DIVIDE_UNSIGNED
        || this == REMAINDER
        || this == REMAINDER_UNSIGNED;
  }
}
