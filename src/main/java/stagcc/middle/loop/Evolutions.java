package stagcc.middle.loop;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Loop;
import stagcc.target.Mode;

/**
 * Scalar evolution: finds the values that change by the same amount in each iteration of a simple
 * loop. An I32 is followed through an extension only where it is known not to wrap.
 */
public final class Evolutions {
  private static final int DEPTH = 10;

  private final Context context;
  private final Loop loop;
  private final @Nullable CountedLoop counted;
  private final Instruction preheaderEnd;
  private final Map<Key, Optional<Evolution>> known = new HashMap<>();

  private record Key(Value value, boolean signed) {}

  public Evolutions(Context context, Loop loop, @Nullable CountedLoop counted) {
    this.context = context;
    this.loop = loop;
    this.counted = counted;
    preheaderEnd = loop.preheader().terminator();
  }

  /** What a phi of the header grows by, if that is a constant and it is added once; otherwise 0. */
  public static long constantStep(Loop loop, Instruction phi) {
    return loop.next(phi) instanceof Instruction next
            && next.opcode() == Opcode.ADD
            && next.operand(0) == phi
            && next.operand(1) instanceof Constant step
            && phi.mode().isInteger()
        ? step.value()
        : 0;
  }

  /** Computes what a counter is after some iterations. */
  static Value advanced(Builder builder, Loop loop, Instruction counter, Value iterations) {
    return builder.binary(
        Opcode.ADD,
        loop.initial(counter),
        builder.binary(
            Opcode.MULTIPLY,
            builder.extend(iterations, counter.mode(), counter.mode(), false),
            constantStep(loop, counter)));
  }

  /** The addresses that a load or a store reaches. */
  public @Nullable Evolution ofAccess(Instruction access) {
    Evolution base = of(access.operand(0), true);
    return base == null ? null : base.shifted(access.immediate());
  }

  /** The evolution of an I64, or of an I32 extended with its sign or without. */
  public @Nullable Evolution of(Value value, boolean signed) {
    return find(value, signed, DEPTH);
  }

  private @Nullable Evolution find(Value value, boolean signed, int depth) {
    if (!(value instanceof Instruction at)) {
      return Evolution.invariant(Linear.of(value, signed));
    }
    Key key = new Key(value, signed);
    Optional<Evolution> result = known.get(key);
    if (result == null) {
      result =
          Optional.ofNullable(
              loop.isInvariant(at)
                  ? invariant(at, signed, depth)
                  : depth == 0 ? null : varying(at, signed, depth - 1));
      known.put(key, result);
    }
    return result.orElse(null);
  }

  /** Outside the loop only constants are taken apart, so that what is computed there is reused. */
  private @Nullable Evolution invariant(Instruction at, boolean signed, int depth) {
    boolean extension =
        (at.opcode() == Opcode.SIGN_EXTEND || at.opcode() == Opcode.ZERO_EXTEND)
            && at.width() == Mode.I32;
    boolean offset =
        at.opcode() == Opcode.ADD && at.operand(1) instanceof Constant && isExact(at, signed);
    return depth > 0 && (extension || offset)
        ? varying(at, signed, depth - 1)
        : Evolution.invariant(Linear.of(at, signed));
  }

  private boolean isExact(Instruction at, boolean signed) {
    return at.mode() == Mode.I64
        || (signed
            ? at.has(Instruction.NO_OVERFLOW)
            : counted != null
                && counted.neverWrapsUnsigned()
                && at == loop.next(counted.counter()));
  }

  private @Nullable Evolution varying(Instruction at, boolean signed, int depth) {
    Opcode opcode = at.opcode();
    if (opcode == Opcode.PHI) {
      return at.block() == loop.header() ? induction(at, signed, depth) : null;
    }
    if (opcode == Opcode.SIGN_EXTEND || opcode == Opcode.ZERO_EXTEND) {
      return at.width() == Mode.I32
          ? find(at.operand(0), opcode == Opcode.SIGN_EXTEND, depth)
          : null;
    }
    if (!opcode.isPure() || !isExact(at, signed) || !at.operand(0).mode().isInteger()) {
      return null;
    }
    Evolution left = find(at.operand(0), signed, depth);
    if (left == null) {
      return null;
    }
    return switch (opcode) {
      case NEGATE -> left.times(-1);
      case SHIFT_LEFT ->
          at.operand(1) instanceof Constant count
              ? left.times(1L << (count.value() & (at.mode().bits() - 1)))
              : null;
      case ADD, SUBTRACT, MULTIPLY -> {
        Evolution right = find(at.operand(1), signed, depth);
        yield right == null
            ? null
            : opcode != Opcode.MULTIPLY
                ? left.plus(right, opcode == Opcode.ADD ? 1 : -1)
                : right.isInvariant()
                    ? product(left, right.start())
                    : left.isInvariant() ? product(right, left.start()) : null;
      }
      default -> null;
    };
  }

  private @Nullable Evolution induction(Instruction phi, boolean signed, int depth) {
    if (!(loop.next(phi) instanceof Instruction next)
        || !isExact(next, signed)
        || (next.opcode() != Opcode.ADD && next.opcode() != Opcode.SUBTRACT)) {
      return null;
    }
    Value added =
        next.operand(0) == phi
            ? next.operand(1)
            : next.operand(1) == phi && next.opcode() == Opcode.ADD ? next.operand(0) : null;
    Evolution step = added != null && loop.isInvariant(added) ? find(added, signed, depth) : null;
    Evolution start = find(loop.initial(phi), signed, depth);
    return step == null || start == null
        ? null
        : new Evolution(start.start(), step.start().times(next.opcode() == Opcode.ADD ? 1 : -1));
  }

  private Evolution product(Evolution value, Linear factor) {
    return new Evolution(product(value.start(), factor), product(value.step(), factor));
  }

  private Linear product(Linear a, Linear b) {
    if (a.isConstant() || b.isConstant()) {
      return a.isConstant() ? b.times(a.constant()) : a.times(b.constant());
    }
    Builder builder = context.before(preheaderEnd);
    return Linear.of(builder.binary(Opcode.MULTIPLY, a.emit(builder), b.emit(builder)), true);
  }
}
