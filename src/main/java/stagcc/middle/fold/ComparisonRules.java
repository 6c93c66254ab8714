package stagcc.middle.fold;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Arc;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.KnownBits;
import stagcc.middle.analysis.Relation;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/**
 * Simplifies the comparison in a {@code COMPARE}, a {@code SELECT} or a {@code BRANCH}, in place.
 */
final class ComparisonRules extends Rules {
  private static final float LIKELY = 0.95f;

  ComparisonRules(Context context, int[] uses) {
    super(context, uses);
  }

  @Override
  public @Nullable Value apply(Instruction at) {
    Value x = at.operand(0);
    Value y = at.operand(1);
    Constant known = ConstantFolder.compare(at.condition(), x, y);
    if (known != null) {
      return at.opcode() == Opcode.BRANCH
          ? null
          : at.opcode() == Opcode.COMPARE ? known : at.operand(known.is(1) ? 2 : 3);
    }
    if (x instanceof Constant) {
      return y instanceof Constant ? null : set(at, Relation.of(at).swapped());
    }
    if (at.opcode() == Opcode.COMPARE
        && at.condition() == Condition.NE
        && y.is(0)
        && x.mode() == Mode.I64
        && isByConstant(x, Opcode.AND)
        && constant(x) == 1) {
      return builder.emit(Opcode.TRUNCATE, Mode.I32, x);
    }
    Relation simpler =
        !x.mode().isInteger()
            ? floats(at.condition(), x, y)
            : y instanceof Constant c ? withConstant(at, x, c) : withValues(at.condition(), x, y);
    return simpler == null ? null : set(at, simpler);
  }

  private static Instruction set(Instruction at, Relation relation) {
    at.setCondition(relation.condition());
    at.setOperand(0, relation.left());
    at.setOperand(1, relation.right());
    return at;
  }

  private static Relation always(boolean holds) {
    return new Relation(Condition.NE, Constant.truth(holds), Constant.FALSE);
  }

  private static Relation with(Condition condition, Value x, long c) {
    return new Relation(condition, x, Constant.of(x.mode(), c));
  }

  private static @Nullable Relation floats(Condition condition, Value x, Value y) {
    if (y instanceof Constant constant
        && y.mode().size() <= Double.BYTES
        && Double.isNaN(constant.real())) {
      return always(condition.holdsForFloats(0, Double.NaN));
    }
    if (is(x, Opcode.ABS)
        && y instanceof Constant zero
        && zero.isZero()
        && (condition == Condition.LT || condition == Condition.UNGE)) {
      return always(condition == Condition.UNGE);
    }
    if (x.mode() != Mode.F64 || !FloatRules.isWidenedSingle(x)) {
      return null;
    }
    Value narrow = FloatRules.asSingle(y);
    return narrow == null ? null : new Relation(condition, left(x), narrow);
  }

  private @Nullable Relation withValues(Condition condition, Value x, Value y) {
    if (isWidened(x, Opcode.SIGN_EXTEND) && isWidened(y, Opcode.SIGN_EXTEND)) {
      return new Relation(condition, left(x), left(y));
    }
    if (isWidened(x, Opcode.ZERO_EXTEND) && isWidened(y, Opcode.ZERO_EXTEND)) {
      return new Relation(condition.unsigned(), left(x), left(y));
    }
    Value baseX = isByConstant(x, Opcode.ADD) ? left(x) : x;
    Value baseY = isByConstant(y, Opcode.ADD) ? left(y) : y;
    boolean ordered =
        (baseX == x || neverOverflows(x))
            && (baseY == y || neverOverflows(y))
            && !condition.isUnsigned();
    long addedX = baseX == x ? 0 : constant(x);
    long addedY = baseY == y ? 0 : constant(y);
    if (baseX == baseY
        && (condition.isEquality() || ordered || isWithinObject(baseX, addedX, addedY))) {
      return always(condition.signed().holds(addedX, addedY));
    }
    if (condition.isEquality() && is(x, Opcode.ADD) && isUsedOnce(x)) {
      Value rest = partner(x, Opcode.ADD, y);
      if (rest != null) {
        return with(condition, rest, 0);
      }
    }
    return condition.isEquality()
            && isInside(baseX, addedX)
            && isInside(baseY, addedY)
            && (baseX instanceof Slot) != (baseY instanceof Slot)
        ? always(condition == Condition.NE)
        : null;
  }

  private static boolean isWithinObject(Value base, long first, long second) {
    return Math.min(first, second) >= 0 && Math.max(first, second) <= size(base);
  }

  private static boolean isInside(Value base, long offset) {
    return offset >= 0 && offset < size(base);
  }

  private static long size(Value base) {
    return base instanceof Slot slot
        ? slot.size()
        : base instanceof Symbol symbol ? symbol.size() : -1;
  }

  private @Nullable Relation withConstant(Instruction at, Value x, Constant bound) {
    Condition condition = at.condition();
    Arc allowed = Arc.of(condition, bound);
    if (allowed == null) {
      return always(condition.holds(0, bound.value()));
    }
    if (!condition.isEquality() && allowed.span() == 0) {
      return with(Condition.EQ, x, allowed.first());
    }
    if (!condition.isEquality() && allowed.complement().span() == 0) {
      return with(Condition.NE, x, allowed.complement().first());
    }
    if (!(x instanceof Instruction inner)) {
      return bound.is(0) && condition.isEquality() && isNeverNull(x)
          ? always(condition == Condition.NE)
          : null;
    }
    if (is(x, Opcode.COMPARE)) {
      boolean ifTrue = condition.holds(1, bound.value());
      return ifTrue == condition.holds(0, bound.value())
          ? always(ifTrue)
          : ifTrue ? Relation.of(inner) : Relation.of(inner).negated();
    }
    if (is(x, Opcode.EXPECT)) {
      if (at.opcode() == Opcode.BRANCH && right(x) instanceof Constant likely) {
        at.setProbability(condition.holds(likely.value(), bound.value()) ? LIKELY : 1 - LIKELY);
      }
      return at.opcode() == Opcode.BRANCH ? new Relation(condition, left(x), bound) : null;
    }
    Relation result = byBits(condition, x, bound, allowed);
    result = result != null ? result : Orderings.of(Relation.of(at));
    return result != null ? result : throughOperation(condition, inner, bound);
  }

  private boolean isNeverNull(Value address) {
    return address instanceof Slot
        || (address instanceof Symbol symbol
            && symbol.linkage() != Symbol.Linkage.WEAK
            && symbol.aliased() == null
            && (symbol.isDefined() || context.settings().has(Flag.DELETE_NULL_POINTER_CHECKS)));
  }

  private static @Nullable Relation byBits(
      Condition condition, Value x, Constant bound, Arc allowed) {
    long possible = KnownBits.possible(x);
    if (condition.isEquality() && (bound.unsigned() & ~possible) != 0) {
      return always(condition == Condition.NE);
    }
    if (condition.isEquality() && bound.unsigned() == possible && Long.bitCount(possible) == 1) {
      return with(condition.negated(x.mode()), x, 0);
    }
    boolean signed =
        is(x, Opcode.SIGN_EXTEND)
            || (is(x, Opcode.LOAD) && ((Instruction) x).has(Instruction.SIGNED));
    if (!signed && possible == KnownBits.all(x.mode())) {
      return null;
    }
    int bits = ((Instruction) x).width().bits();
    Arc values =
        signed
            ? new Arc(x.mode(), -1L << (bits - 1), Constant.mask(bits))
            : new Arc(x.mode(), 0, possible);
    return allowed.contains(values)
        ? always(true)
        : allowed.complement().contains(values) ? always(false) : null;
  }

  private @Nullable Relation throughOperation(Condition condition, Instruction x, Constant bound) {
    long c = bound.value();
    Mode mode = x.mode();
    boolean equality = condition.isEquality();
    boolean signedOrder = !condition.isUnsigned() && neverOverflows(x);
    if (isWidened(x, Opcode.SIGN_EXTEND)) {
      return c == (int) c ? with(condition, left(x), c) : null;
    }
    if (isWidened(x, Opcode.ZERO_EXTEND)) {
      return c >>> Integer.SIZE == 0 ? with(condition.unsigned(), left(x), c) : null;
    }
    if (!isUsedOnce(x)) {
      return null;
    }
    return switch (x.opcode()) {
      case ADD ->
          right(x) instanceof Constant k
                  && (equality
                      || (signedOrder
                          && k.value() != smallest(mode)
                          && sumFits(mode, c, -k.value())))
              ? with(condition, left(x), c - k.value())
              : null;
      case SUBTRACT ->
          c == 0 && (equality || signedOrder) ? new Relation(condition, left(x), right(x)) : null;
      case XOR ->
          !equality
              ? null
              : right(x) instanceof Constant k
                  ? with(condition, left(x), c ^ k.value())
                  : c == 0 ? new Relation(condition, left(x), right(x)) : null;
      case NEGATE -> equality ? with(condition, left(x), -c) : null;
      case NOT -> with(condition.swapped(), left(x), ~c);
      case REMAINDER, REMAINDER_UNSIGNED -> equality && c == 0 ? divides(condition, x) : null;
      case AND -> equality && c == 0 ? maskTest(condition, x) : null;
      case SHIFT_RIGHT_UNSIGNED ->
          equality && c == 0 && right(x).is(mode.bits() - 1)
              ? with(condition == Condition.EQ ? Condition.GE : Condition.LT, left(x), 0)
              : null;
      case SELECT ->
          x.operand(2) instanceof Constant a && x.operand(3) instanceof Constant b
              ? chosen(x, condition.holds(a.value(), c), condition.holds(b.value(), c))
              : null;
      case CALL ->
          equality && c == 0 && x.builtinName().equals("memcmp") ? sameBytes(condition, x) : null;
      default -> null;
    };
  }

  /**
   * Multiplying by the inverse of an odd divisor maps its multiples, and only them, onto the
   * smallest numbers (Warren, <i>Hacker's Delight</i>, 10-17). A rotation also tests the factors of
   * two.
   */
  private @Nullable Relation divides(Condition condition, Instruction remainder) {
    if (!(right(remainder) instanceof Constant constant) || constant.value() <= 0) {
      return null;
    }
    long divisor = constant.value();
    if (Long.bitCount(divisor) == 1) {
      return with(condition, make(Opcode.AND, left(remainder), divisor - 1), 0);
    }
    int twos = Long.numberOfTrailingZeros(divisor);
    long odd = divisor >>> twos;
    long inverse =
        BigInteger.valueOf(odd).modInverse(BigInteger.ONE.shiftLeft(Long.SIZE)).longValue();
    long all = KnownBits.all(remainder.mode());
    boolean signed = is(remainder, Opcode.REMAINDER);
    long bias = signed ? ((all >>> 1) / odd) & (-1L << twos) : 0;
    Value mapped =
        make(
            Opcode.ROTATE_RIGHT,
            builder.offset(make(Opcode.MULTIPLY, left(remainder), inverse), bias),
            twos);
    return with(
        condition == Condition.EQ ? Condition.LEU : Condition.GTU,
        mapped,
        signed ? (2 * bias) >>> twos : Long.divideUnsigned(all, divisor));
  }

  private static Relation chosen(Instruction select, boolean ifTrue, boolean ifFalse) {
    return ifTrue == ifFalse
        ? always(ifTrue)
        : ifTrue ? Relation.of(select) : Relation.of(select).negated();
  }

  private @Nullable Relation maskTest(Condition condition, Instruction masked) {
    if (!(right(masked) instanceof Constant mask)) {
      return null;
    }
    Value source = left(masked);
    if (mask.value() == smallest(masked.mode())) {
      return with(condition == Condition.EQ ? Condition.GE : Condition.LT, source, 0);
    }
    if (isByConstant(source, Opcode.SHIFT_RIGHT_UNSIGNED)
        && isUsedOnce(source)
        && constant(source) < Integer.SIZE
        && mask.unsigned() >>> (Integer.SIZE - 1 - constant(source)) == 0) {
      return with(condition, make(Opcode.AND, left(source), mask.value() << constant(source)), 0);
    }
    return null;
  }

  /** A {@code memcmp} of a few bytes for equality is a comparison of two integers. */
  private @Nullable Relation sameBytes(Condition condition, Instruction call) {
    if (!call.takes(Mode.I64, Mode.I64, Mode.I64)
        || !(call.operand(3) instanceof Constant size)
        || Long.bitCount(size.value()) != 1
        || size.unsigned() > Long.BYTES
        || size.value() < 0) {
      return null;
    }
    Mode width = Mode.integer((int) size.value());
    builder.before(call);
    return new Relation(
        condition,
        builder.load(width, call.operand(1), 0),
        builder.load(width, call.operand(2), 0));
  }
}
