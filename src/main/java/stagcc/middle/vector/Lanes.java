package stagcc.middle.vector;

import static stagcc.ir.gimple.Capabilities.VECTOR_BYTES;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Capabilities;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.KnownBits;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Relation;
import stagcc.middle.fold.ConstantFolder;
import stagcc.middle.loop.Evolutions;
import stagcc.target.Mode;

/**
 * Computes the values of a loop for many iterations at once. A value takes as many vectors, its
 * parts, as the width of its lanes requires.
 *
 * <p>Work is driven by demand: a user asks for a value in lanes of some width, and gets that many
 * of its low bits. An addition passes such a request on, so bytes that C promoted to {@code int}
 * are added as bytes. A comparison or a right shift needs its operands whole, and takes the
 * narrowest lanes that hold them. Branches in the loop become masks, and phis become blends.
 */
final class Lanes {

  private final Loop loop;

  private final Builder builder;
  private final Capabilities capabilities;
  private final Dominators dominators;
  private final int count;

  /** Narrower lanes than the loop's own elements would cost more to make than they save. */
  private final Mode narrowest;

  /** Whether the last lane is the first iteration, as when arrays are walked downwards. */
  private final boolean backwards;

  private final Map<Value, Value[]> spaced = new HashMap<>();
  private final Map<Key, Value[]> known = new HashMap<>();
  private final Map<Instruction, Value> counters = new HashMap<>();
  private @Nullable String obstacle;

  private record Key(Value value, Mode lane) {}

  Lanes(Context context, Dominators dominators, LoopShape shape, int count) {
    backwards = shape.isBackwards();
    loop = shape.loop;
    narrowest = Mode.integer(shape.narrowest);
    this.count = count;
    builder = context.builder();
    capabilities = context.capabilities();
    this.dominators = dominators;
  }

  /** Why some value could not be computed, if one could not. */
  @Nullable String obstacle() {
    return obstacle;
  }

  int parts(Mode lane) {
    return count * lane.size() / VECTOR_BYTES;
  }

  /** Supplies a load or a reduction. */
  void define(Value value, Mode lane, Value[] parts) {
    known.put(new Key(value, lane), parts);
  }

  /** Supplies a load whose elements are the low bytes of wider lanes. */
  void defineSpaced(Instruction load, Value[] parts) {
    spaced.put(load, parts);
  }

  /** Supplies the value of a counter in the first of the iterations. */
  void defineCounter(Instruction phi, Value first) {
    counters.put(phi, first);
  }

  Value[] each(Mode lane, IntFunction<Value> part) {
    Value[] parts = new Value[parts(lane)];
    Arrays.setAll(parts, part);
    return parts;
  }

  Value[] splat(Value scalar, Mode lane) {
    Value vector =
        scalar instanceof Constant constant
            ? Constant.splat(lane.vector(), constant.value())
            : builder.emit(
                Opcode.SPLAT,
                lane.vector(),
                lane.isInteger()
                    ? builder.extend(scalar, lane.promoted(), lane.promoted(), false)
                    : scalar);
    return each(lane, i -> vector);
  }

  /** A float in its own mode, or the low bits of an integer in lanes no wider than it. */
  Value[] of(Value value, Mode lane) {
    Key key = new Key(value, lane);
    Value[] parts = known.get(key);
    if (parts == null) {
      parts = loop.isInvariant(value) ? splat(value, lane) : compute((Instruction) value, lane);
      known.put(key, parts);
    }
    return parts;
  }

  /** A float as it is in one of the iterations. */
  Value element(Value value, int iteration) {
    int lanes = value.mode().vector().lanes();
    int index = backwards ? count - 1 - iteration : iteration;
    return loop.isInvariant(value)
        ? value
        : builder.extract(of(value, value.mode())[index / lanes], index % lanes);
  }

  private Value[] refuse(Instruction at, Mode lane) {
    obstacle = "no vector form of " + at.opcode().name().toLowerCase(Locale.ROOT);
    return each(lane, i -> Constant.undefined(lane.vector()));
  }

  private Value[] compute(Instruction at, Mode lane) {
    return switch (at.opcode()) {
      case LOAD ->
          spaced.containsKey(at)
              ? unspace(at, Objects.requireNonNull(spaced.get(at)), lane)
              : resize(of(at, at.width()), at.width(), lane, at.has(Instruction.SIGNED));
      case PHI -> at.block() == loop.header() ? counter(at, lane) : join(at, lane);
      case TRUNCATE -> of(at.operand(0), lane);
      case SIGN_EXTEND, ZERO_EXTEND ->
          lane.size() <= at.width().size() ? of(at.operand(0), lane) : extend(at, lane);
      case ADD, SUBTRACT, AND, OR, XOR, NOT, NEGATE -> laneWise(at, lane);
      case MULTIPLY -> lane.isInteger() ? product(at, lane) : laneWise(at, lane);
      case SHIFT_LEFT -> shift(at, lane, supported(at.opcode(), lane), at.opcode());
      case SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED ->
          shift(
              at,
              lane,
              supported(at.opcode(), holding(at.operand(0), at.opcode() == Opcode.SHIFT_RIGHT)),
              at.opcode());
      case ROTATE_RIGHT -> rotate(at, lane);
      case MIN, MAX, MIN_UNSIGNED, MAX_UNSIGNED, ABS ->
          lane.isInteger() ? extreme(at, lane) : laneWise(at, lane);
      case DIVIDE, DIVIDE_UNSIGNED, REMAINDER, REMAINDER_UNSIGNED, SQRT, COPY_SIGN ->
          lane.isFloat() ? laneWise(at, lane) : divide(at, lane);
      case COMPARE -> {
        Value[] mask = mask(Relation.of(at), lane);
        yield each(lane, i -> builder.unary(Opcode.NEGATE, mask[i]));
      }
      case SELECT ->
          blend(
              mask(Relation.of(at), integer(lane)),
              of(at.operand(2), lane),
              of(at.operand(3), lane),
              lane);
      case INTEGER_TO_FLOAT, FLOAT_TO_INTEGER, FLOAT_CONVERT, BIT_CAST -> convert(at, lane);
      default -> refuse(at, lane);
    };
  }

  private Value[] unspace(Instruction load, Value[] parts, Mode wanted) {
    Mode wide = parts[0].mode().lane();
    Mode lane = narrowerOf(wide, integer(wanted));
    Value[] low = resize(parts, wide, lane, false);
    int spare = lane.bits() - load.width().bits();
    boolean signed = load.has(Instruction.SIGNED);
    Value[] exact =
        spare <= 0
            ? low
            : each(
                lane,
                i ->
                    signed
                        ? builder.binary(
                            Opcode.SHIFT_RIGHT,
                            builder.binary(Opcode.SHIFT_LEFT, low[i], spare),
                            spare)
                        : builder.binary(Opcode.AND, low[i], Constant.mask(load.width().bits())));
    Value[] result = resize(exact, lane, integer(wanted), signed);
    return each(wanted, i -> builder.bitCast(result[i], wanted.vector()));
  }

  private static Mode integer(Mode lane) {
    return Mode.integer(lane.size());
  }

  private static Mode narrowerOf(Mode a, Mode b) {
    return a.size() < b.size() ? a : b;
  }

  private static Mode widerOf(Mode a, Mode b) {
    return a.size() > b.size() ? a : b;
  }

  private static Mode doubled(Mode lane) {
    return Mode.integer(2 * lane.size());
  }

  /**
   * The narrowest lanes, of which there are enough to fill a vector, that hold an integer whole.
   */
  private Mode holding(Value value, boolean signed) {
    int bits =
        signed
            ? KnownBits.signedWidth(value)
            : Long.SIZE - Long.numberOfLeadingZeros(KnownBits.possible(value));
    Mode lane = narrowerOf(narrowest, value.mode());
    while (lane != value.mode() && (lane.bits() < bits || parts(lane) == 0)) {
      lane = doubled(lane);
    }
    return lane;
  }

  private Mode supported(Opcode opcode, Mode lane) {
    return lane == Mode.I8 && !capabilities.hasVector(opcode, Mode.V16I8) ? Mode.I16 : lane;
  }

  private Value[] resize(Value[] parts, Mode from, Mode to, boolean signed) {
    if (from == to) {
      return parts;
    }
    Mode next = from.size() < to.size() ? doubled(from) : Mode.integer(from.size() / 2);
    return resize(
        next.size() > from.size() ? widen(parts, next, signed) : narrow(parts, next),
        next,
        to,
        signed);
  }

  private Value[] widen(Value[] parts, Mode lane, boolean signed) {
    return each(
        lane,
        i -> {
          Instruction half =
              builder.emit(
                  i % 2 == 0 ? Opcode.WIDEN_LOW : Opcode.WIDEN_HIGH, lane.vector(), parts[i / 2]);
          half.setFlags(signed ? Instruction.SIGNED : 0);
          return half;
        });
  }

  private Value[] narrow(Value[] parts, Mode lane) {
    return each(
        lane, i -> builder.emit(Opcode.NARROW, lane.vector(), parts[2 * i], parts[2 * i + 1]));
  }

  private Value[] extend(Instruction at, Mode lane) {
    Mode source = parts(at.width()) == 0 ? null : at.width();
    return source == null
        ? refuse(at, lane)
        : resize(of(at.operand(0), source), source, lane, at.opcode() == Opcode.SIGN_EXTEND);
  }

  private Value[] laneWise(Instruction at, Mode lane) {
    return apply(at, at.opcode(), lane);
  }

  private Value[] apply(Instruction at, Opcode opcode, Mode lane) {
    if (opcode == Opcode.MULTIPLY && !capabilities.hasVector(opcode, lane.vector())) {
      return refuse(at, lane);
    }
    Value[] left = of(at.operand(0), lane);
    Value[] right = at.operandCount() == 1 ? left : of(at.operand(1), lane);
    return each(
        lane,
        i ->
            at.operandCount() == 1
                ? builder.unary(opcode, left[i])
                : builder.binary(opcode, left[i], right[i]));
  }

  private Value[] inLanes(Instruction at, Mode wanted, Mode lane, boolean signed) {
    return resize(laneWise(at, lane), lane, wanted, signed);
  }

  private Value[] extreme(Instruction at, Mode wanted) {
    Value x = at.operand(0);
    Value y = at.operand(at.operandCount() - 1);
    boolean signed = at.opcode() != Opcode.MIN_UNSIGNED && at.opcode() != Opcode.MAX_UNSIGNED;
    if (at.opcode() != Opcode.ABS
        && signed
        && holding(x, false) == Mode.I8
        && holding(y, false) == Mode.I8) {
      return resize(
          apply(at, at.opcode() == Opcode.MIN ? Opcode.MIN_UNSIGNED : Opcode.MAX_UNSIGNED, Mode.I8),
          Mode.I8,
          wanted,
          false);
    }
    Mode lane = widerOf(holding(x, signed), holding(y, signed));
    return capabilities.hasVector(Opcode.COMPARE, lane.vector())
        ? inLanes(at, wanted, lane, signed && at.opcode() != Opcode.ABS)
        : refuse(at, wanted);
  }

  private Value[] shift(Instruction at, Mode wanted, Mode narrowest, Opcode opcode) {
    Value amount = at.operand(1);
    Mode lane = narrowest;
    while (lane != at.mode()
        && !(amount instanceof Constant constant && constant.unsigned() < lane.bits())) {
      lane = doubled(lane);
    }
    if (!loop.isInvariant(amount) || !capabilities.hasVector(opcode, lane.vector())) {
      return refuse(at, wanted);
    }
    Value masked = builder.binary(Opcode.AND, amount, lane.bits() - 1);
    Value[] source = of(at.operand(0), lane);
    return resize(
        each(lane, i -> builder.binary(opcode, source[i], masked)),
        lane,
        wanted,
        opcode == Opcode.SHIFT_RIGHT);
  }

  private Value[] product(Instruction at, Mode wanted) {
    Mode lane = supported(at.opcode(), narrowerOf(wanted, holding(at, false)));
    if (lane != Mode.I32
        || !capabilities.hasVector(Opcode.MULTIPLY_HIGH, Mode.V8I16)
        || widerOf(holding(at.operand(0), true), holding(at.operand(1), true)).size()
            > Short.BYTES) {
      return inLanes(at, wanted, lane, false);
    }
    // The two halves of a product of shorts cost less than a product of ints.
    Value[] low = laneWise(at, Mode.I16);
    Value[] high = apply(at, Opcode.MULTIPLY_HIGH, Mode.I16);
    return resize(
        each(
            lane,
            i ->
                builder.bitCast(
                    builder.shuffle(
                        low[i / 2],
                        high[i / 2],
                        Capabilities.interleaving(Mode.V8I16.lanes(), i % 2)),
                    lane.vector())),
        lane,
        wanted,
        false);
  }

  private Value[] divide(Instruction at, Mode wanted) {
    if (at.mode() != Mode.I32
        || !(at.operand(1) instanceof Constant divisor)
        || divisor.value() < 2) {
      return refuse(at, wanted);
    }
    Value dividend = at.operand(0);
    boolean signed =
        (at.opcode() == Opcode.DIVIDE || at.opcode() == Opcode.REMAINDER)
            && !KnownBits.isNonNegative(dividend);
    boolean remainder = at.opcode() == Opcode.REMAINDER || at.opcode() == Opcode.REMAINDER_UNSIGNED;
    Mode lane = widerOf(Mode.I16, widerOf(holding(dividend, signed), holding(divisor, signed)));
    int precision =
        Math.clamp(
            Long.SIZE - Long.numberOfLeadingZeros(KnownBits.possible(dividend)), 1, lane.bits());
    Value[] source = of(dividend, lane);
    return resize(
        each(
            lane,
            i -> {
              Value quotient =
                  signed
                      ? Quotients.signed(builder, source[i], divisor.value())
                      : Quotients.unsigned(builder, source[i], divisor.value(), precision);
              return remainder
                  ? builder.binary(
                      Opcode.SUBTRACT,
                      source[i],
                      builder.binary(Opcode.MULTIPLY, quotient, divisor.value()))
                  : quotient;
            }),
        lane,
        wanted,
        signed);
  }

  private Value[] rotate(Instruction at, Mode wanted) {
    Mode lane = at.mode();
    if (!(at.operand(1) instanceof Constant amount)
        || amount.value() <= 0
        || amount.value() >= lane.bits()) {
      return refuse(at, wanted);
    }
    Value[] source = of(at.operand(0), lane);
    return resize(
        each(
            lane,
            i ->
                builder.binary(
                    Opcode.OR,
                    builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, source[i], amount),
                    builder.binary(Opcode.SHIFT_LEFT, source[i], lane.bits() - amount.value()))),
        lane,
        wanted,
        false);
  }

  private Value[] convert(Instruction at, Mode wanted) {
    Mode from = at.operand(0).mode();
    Mode to = at.mode();
    boolean direct =
        at.opcode() == Opcode.BIT_CAST || (from.size() == Float.BYTES && to.size() == Float.BYTES);
    boolean widens = to == Mode.F64 && from.size() == Float.BYTES;
    if (parts(from) == 0
        || parts(to) == 0
        || !(direct || widens || (from == Mode.F64 && to == Mode.F32))) {
      return refuse(at, wanted);
    }
    Value[] source = of(at.operand(0), from);
    return direct
        ? resize(
            each(to, i -> builder.emit(at.opcode(), to.vector(), source[i])), to, wanted, false)
        : widens ? widen(source, to, from.isInteger()) : narrow(source, to);
  }

  private Value[] counter(Instruction phi, Mode lane) {
    Value first = counters.get(phi);
    if (first == null) {
      return refuse(phi, lane);
    }
    Value base = splat(first, lane)[0];
    int lanes = lane.vector().lanes();
    long step = Evolutions.constantStep(loop, phi);
    return each(
        lane,
        part -> {
          Constant offsets = Constant.of(lane.vector(), 0);
          for (int i = 0; i < lanes; i++) {
            offsets =
                ConstantFolder.insert(
                    offsets,
                    i,
                    (backwards ? count - 1 - (long) part * lanes - i : (long) part * lanes + i)
                        * step);
          }
          return builder.binary(Opcode.ADD, base, offsets);
        });
  }

  /** All ones in the lanes where a relation holds. */
  private Value[] mask(Relation test, Mode wanted) {
    Mode lane = test.left().mode();
    Condition condition = test.condition();
    if (lane.isInteger()) {
      Mode unsigned = widerOf(holding(test.left(), false), holding(test.right(), false));
      Mode signed = widerOf(holding(test.left(), true), holding(test.right(), true));
      lane = narrowerOf(unsigned, signed);
      condition = lane == signed ? condition : condition.unsigned();
    }
    if (lane.size() > Long.BYTES
        || parts(lane) == 0
        || !capabilities.hasVector(Opcode.COMPARE, lane.vector())) {
      obstacle = "no vector form of a comparison";
      return each(wanted, i -> Constant.undefined(wanted.vector()));
    }
    Value[] left = of(test.left(), lane);
    Value[] right = of(test.right(), lane);
    Condition chosen = condition;
    return resize(
        each(lane, i -> builder.compare(chosen, left[i], right[i])), integer(lane), wanted, true);
  }

  private Value[] blend(Value[] mask, Value[] ifSet, Value[] ifClear, Mode lane) {
    return each(
        lane,
        i ->
            ifSet[i] instanceof Instruction sum
                    && lane.isInteger()
                    && sum.opcode() == Opcode.ADD
                    && sum.operand(0) == ifClear[i]
                ? builder.binary(
                    Opcode.ADD, ifClear[i], builder.binary(Opcode.AND, mask[i], sum.operand(1)))
                : builder.blend(mask[i], ifSet[i], ifClear[i]));
  }

  private Value[] join(Instruction phi, Mode lane) {
    Block block = phi.block();
    Value[] result = of(phi.operand(0), lane);
    for (int i = 1; i < phi.operandCount(); i++) {
      Value[] taken =
          taken(
              block.predecessor(i),
              block.indexInPredecessor(i),
              dominators.parent(block),
              integer(lane));
      result =
          taken == null
              ? of(phi.operand(i), lane)
              : blend(taken, of(phi.operand(i), lane), result, lane);
    }
    return result;
  }

  /** The lanes whose iterations run a block. */
  Value[] reaching(Block block, Mode lane) {
    Value[] mask = reaching(block, loop.header(), lane);
    return mask == null ? splat(Constant.i64(-1), lane) : mask;
  }

  /** The lanes that reach a block, of those that reach {@code top}; null for all of them. */
  private Value @Nullable [] reaching(Block block, Block top, Mode lane) {
    Value[] reached = null;
    for (int i = 0; block != top && i < block.predecessorCount(); i++) {
      Value[] before = reached;
      Value[] arriving = taken(block.predecessor(i), block.indexInPredecessor(i), top, lane);
      reached =
          before == null || arriving == null
              ? arriving
              : each(lane, part -> builder.binary(Opcode.OR, before[part], arriving[part]));
    }
    return reached;
  }

  private Value @Nullable [] taken(Block source, int edge, Block top, Mode lane) {
    Relation test = Relation.onEdge(source, edge);
    Value[] all = reaching(source, top, lane);
    Value[] passing = test == null ? null : mask(test, lane);
    return all == null
        ? passing
        : passing == null
            ? all
            : each(lane, part -> builder.binary(Opcode.AND, all[part], passing[part]));
  }
}
