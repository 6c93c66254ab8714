package stagcc.ir.rtl;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Condition;
import stagcc.target.Mode;

/**
 * The operator of an expression, with GCC's name where GCC has one. An operation works lane by lane
 * on vectors, and a shift's count is taken modulo the width.
 */
public enum Code {
  REG(Kind.LEAF, 0),
  CONST_INT(Kind.LEAF, 0),
  /** A floating-point or vector constant. */
  CONST_BITS(Kind.LEAF, 0),
  SYMBOL_REF(Kind.LEAF, 0),
  FRAME_SLOT(Kind.LEAF, 0),
  ADDRESS(Kind.LEAF, 0),
  MATCH_OPERAND(Kind.LEAF, 0),
  /** In a form's body, the operator that each instruction chooses: see {@link Insn#operator}. */
  MATCH_OPERATOR(Kind.PURE, 2),

  MEM(Kind.PURE, 1),
  /** Any bits at all. */
  UNDEFINED(Kind.PURE, 0),
  /** (symbol): its address, from the global offset table. */
  GOT(Kind.PURE, 1),

  PLUS(Kind.COMMUTATIVE, 2),
  MINUS(Kind.PURE, 2),
  MULT(Kind.COMMUTATIVE, 2),
  DIV(Kind.PURE, 2),
  UDIV(Kind.PURE, 2),
  MOD(Kind.PURE, 2),
  UMOD(Kind.PURE, 2),
  NEG(Kind.PURE, 1),
  ABS(Kind.PURE, 1),
  SQRT(Kind.PURE, 1),
  COPYSIGN(Kind.PURE, 2),
  /** (a, b): {@code a < b ? a : b}, exactly so for NaNs and zeros. */
  SMIN(Kind.PURE, 2),
  SMAX(Kind.PURE, 2),
  UMIN(Kind.COMMUTATIVE, 2),
  UMAX(Kind.COMMUTATIVE, 2),
  SMUL_HIGHPART(Kind.COMMUTATIVE, 2),
  UMUL_HIGHPART(Kind.COMMUTATIVE, 2),
  SMUL_OVERFLOWS(Kind.COMMUTATIVE, 2),
  UMUL_OVERFLOWS(Kind.COMMUTATIVE, 2),
  AND(Kind.COMMUTATIVE, 2),
  IOR(Kind.COMMUTATIVE, 2),
  XOR(Kind.COMMUTATIVE, 2),
  NOT(Kind.PURE, 1),
  ASHIFT(Kind.PURE, 2),
  ASHIFTRT(Kind.PURE, 2),
  LSHIFTRT(Kind.PURE, 2),
  ROTATE(Kind.PURE, 2),
  ROTATERT(Kind.PURE, 2),
  CLZ(Kind.PURE, 1),
  CTZ(Kind.PURE, 1),
  POPCOUNT(Kind.PURE, 1),
  BSWAP(Kind.PURE, 1),

  EQ(Kind.COMPARISON, 2),
  NE(Kind.COMPARISON, 2),
  LT(Kind.COMPARISON, 2),
  LE(Kind.COMPARISON, 2),
  GT(Kind.COMPARISON, 2),
  GE(Kind.COMPARISON, 2),
  LTU(Kind.COMPARISON, 2),
  LEU(Kind.COMPARISON, 2),
  GTU(Kind.COMPARISON, 2),
  GEU(Kind.COMPARISON, 2),
  UNLT(Kind.COMPARISON, 2),
  UNLE(Kind.COMPARISON, 2),
  UNGT(Kind.COMPARISON, 2),
  UNGE(Kind.COMPARISON, 2),
  UNEQ(Kind.COMPARISON, 2),
  LTGT(Kind.COMPARISON, 2),
  ORDERED(Kind.COMPARISON, 2),
  UNORDERED(Kind.COMPARISON, 2),
  IF_THEN_ELSE(Kind.PURE, 3),

  SIGN_EXTEND(Kind.PURE, 1),
  ZERO_EXTEND(Kind.PURE, 1),
  /** To I8 or I16. The low half of an I64 is the same register, named in I32. */
  TRUNCATE(Kind.PURE, 1),
  FLOAT(Kind.PURE, 1),
  FIX(Kind.PURE, 1),
  FLOAT_CONVERT(Kind.PURE, 1),
  /** Between an integer and a float of one size. */
  BIT_CAST(Kind.PURE, 1),

  VEC_DUPLICATE(Kind.PURE, 1),
  /** (vector, lane). */
  VEC_EXTRACT(Kind.PURE, 2),
  /** (vector, scalar, lane). */
  VEC_INSERT(Kind.PURE, 3),
  /** (vector, selector), with the selector as the CPU encodes it. */
  VEC_SELECT(Kind.PURE, 2),
  /** (a, b, selector), with the selector as the CPU encodes it. */
  VEC_SHUFFLE(Kind.PURE, 3),
  VEC_INTERLEAVE_LO(Kind.PURE, 2),
  VEC_INTERLEAVE_HI(Kind.PURE, 2),
  VEC_EVEN(Kind.PURE, 2),
  VEC_ODD(Kind.PURE, 2),
  VEC_UNPACKS_LO(Kind.PURE, 1),
  VEC_UNPACKS_HI(Kind.PURE, 1),
  VEC_UNPACKU_LO(Kind.PURE, 1),
  VEC_UNPACKU_HI(Kind.PURE, 1),
  VEC_PACK_TRUNC(Kind.PURE, 2),
  /** (a, b): their signed lanes, saturated to half the width. */
  VEC_PACK_SSAT(Kind.PURE, 2),
  VEC_PACK_USAT(Kind.PURE, 2),
  /** (a, b): the double-width products of their even lanes, unsigned. */
  VEC_WIDEN_UMULT_EVEN(Kind.COMMUTATIVE, 2),

  /** (symbol): a thread-local object's address, by each model. */
  TLS_LOCAL_EXEC(Kind.PURE, 1),
  TLS_INITIAL_EXEC(Kind.PURE, 1),
  TLS_DYNAMIC(Kind.EFFECT, 1),
  /** The stack protector's canary, where the system keeps it with the thread. */
  STACK_GUARD(Kind.EFFECT, 0),
  /** (new stack pointer): touches each page on the way to it. */
  PROBE_STACK(Kind.EFFECT, 1),
  X87_PUSH(Kind.EFFECT, 1),
  X87_POP(Kind.EFFECT, 0),
  /** (address, locality, whether for writing). */
  PREFETCH(Kind.EFFECT, 3),

  // Atomics take an address in a register, and give the old value.
  LOAD_ACQUIRE(Kind.EFFECT, 1),
  STORE_RELEASE(Kind.EFFECT, 2),
  STORE_SEQUENTIAL(Kind.EFFECT, 2),
  ATOMIC_EXCHANGE(Kind.EFFECT, 2),
  ATOMIC_ADD(Kind.EFFECT, 2),
  ATOMIC_AND(Kind.EFFECT, 2),
  ATOMIC_IOR(Kind.EFFECT, 2),
  ATOMIC_XOR(Kind.EFFECT, 2),
  ATOMIC_NAND(Kind.EFFECT, 2),
  ATOMIC_COMPARE_EXCHANGE(Kind.EFFECT, 3),
  /** (the value of {@code __ATOMIC_*}). */
  FENCE(Kind.EFFECT, 1),

  SET(Kind.EFFECT, 2),
  /** Two sets at once, which only a peephole makes. */
  PARALLEL(Kind.EFFECT, 2),
  CALL(Kind.EFFECT, 1),
  ASM(Kind.EFFECT, 0),

  // These end a block, whose successors say where they lead.
  JUMP(Kind.EFFECT, 0),
  /** (comparison): to successor 0 if it holds, else to successor 1. */
  BRANCH(Kind.EFFECT, 1),
  INDIRECT_JUMP(Kind.EFFECT, 1),
  SIBLING_CALL(Kind.EFFECT, 1),
  RETURN(Kind.EFFECT, 0),
  TRAP(Kind.EFFECT, 0),
  UNREACHABLE(Kind.EFFECT, 0);

  private enum Kind {
    LEAF,
    PURE,
    COMMUTATIVE,
    COMPARISON,
    EFFECT
  }

  private static final Code[] CODES = values();
  private static final Condition[] CONDITIONS = Condition.values();

  private final Kind kind;
  private final int arity;

  Code(Kind kind, int arity) {
    this.kind = kind;
    this.arity = arity;
  }

  /** The comparisons here are in the order of GIMPLE's conditions. */
  public static Code of(Condition condition) {
    return CODES[EQ.ordinal() + condition.ordinal()];
  }

  public Condition condition() {
    return CONDITIONS[ordinal() - EQ.ordinal()];
  }

  public int arity() {
    return arity;
  }

  public boolean hasEffect() {
    return kind == Kind.EFFECT;
  }

  public boolean isComparison() {
    return kind == Kind.COMPARISON;
  }

  /** The operator that gives the same result when the operands change places, if there is one. */
  public @Nullable Code swapped(Mode mode) {
    if (this == SMIN || this == SMAX) {
      return mode.lane().isInteger() ? this : null;
    }
    return kind == Kind.COMMUTATIVE ? this : isComparison() ? of(condition().swapped()) : null;
  }

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
