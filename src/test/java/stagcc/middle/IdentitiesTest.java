package stagcc.middle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Value;
import stagcc.settings.Level;
import stagcc.target.Mode;

/**
 * Checks the algebraic rules, the ranges and the divisions against {@link Interpreter}. Every pair
 * of operations is tried in every way of sharing operands, on every pair of 4-bit inputs; the bits
 * of an input are spread so that they reach both ends of a word. Deeper expressions and control
 * flow are sampled.
 */
final class IdentitiesTest {
  private static final List<Opcode> BINARY =
      List.of(
          Opcode.ADD,
          Opcode.SUBTRACT,
          Opcode.MULTIPLY,
          Opcode.AND,
          Opcode.OR,
          Opcode.XOR,
          Opcode.SHIFT_LEFT,
          Opcode.SHIFT_RIGHT,
          Opcode.SHIFT_RIGHT_UNSIGNED,
          Opcode.ROTATE_LEFT,
          Opcode.DIVIDE,
          Opcode.DIVIDE_UNSIGNED,
          Opcode.REMAINDER,
          Opcode.REMAINDER_UNSIGNED,
          Opcode.MIN,
          Opcode.MAX_UNSIGNED);
  private static final List<Condition> CONDITIONS =
      List.of(Condition.values()).subList(0, Condition.UNLT.ordinal());
  private static final long[] CONSTANTS = {
    0,
    1,
    -1,
    2,
    3,
    7,
    8,
    -8,
    16,
    24,
    31,
    32,
    56,
    63,
    64,
    127,
    128,
    255,
    256,
    0xff00,
    0xffff,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    0xffffffffL,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };
  private static final double[] REALS = {
    0.0, -0.0, 1, -1, 2, 0.5, 3, 0.1, 1e308, Double.MIN_VALUE, Double.NaN, Double.NEGATIVE_INFINITY
  };
  private static final int SAMPLES = Integer.getInteger("samples", 2500);

  /** One step of an expression, from two operands of one mode. */
  private interface Step {
    Value apply(Builder builder, Value left, Value right);
  }

  private static List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    for (Opcode opcode : BINARY) {
      for (int flags :
          List.of(Opcode.ADD, Opcode.SUBTRACT, Opcode.MULTIPLY, Opcode.SHIFT_LEFT).contains(opcode)
              ? List.of(0, Instruction.NO_OVERFLOW)
              : List.of(0)) {
        steps.add(
            (builder, x, y) ->
                builder.binary(
                    opcode,
                    x,
                    opcode.isShift() ? builder.extend(y, Mode.I32, Mode.I32, false) : y,
                    flags));
      }
    }
    for (Opcode opcode : List.of(Opcode.NEGATE, Opcode.NOT, Opcode.ABS, Opcode.BYTE_SWAP)) {
      steps.add((builder, x, y) -> builder.unary(opcode, x));
    }
    for (Condition condition : CONDITIONS) {
      steps.add(
          (builder, x, y) ->
              builder.extend(builder.compare(condition, x, y), Mode.I32, x.mode(), false));
    }
    for (Mode width : List.of(Mode.I8, Mode.I32)) {
      steps.add((builder, x, y) -> builder.extend(x, width, x.mode(), true));
      steps.add((builder, x, y) -> builder.extend(x, width, x.mode(), false));
    }
    return steps;
  }

  /** Two low bits, the bits between, and the sign. */
  private static long[] fourBitInputs(Mode mode) {
    long sign = 1L << (mode.bits() - 1);
    return LongStream.range(0, 16)
        .map(bits -> (bits & 3) | ((bits & 4) == 0 ? 0 : sign - 4) | ((bits & 8) == 0 ? 0 : -sign))
        .toArray();
  }

  @Test
  void everyPairOfOperationsKeepsItsValue() {
    Random random = new Random(1);
    for (Step inner : steps()) {
      for (Step outer : steps()) {
        for (int shape = 0; shape < 7; shape++) {
          int sharing = shape;
          Mode mode = random.nextBoolean() ? Mode.I32 : Mode.I64;
          Value first = constant(random, mode);
          Value second = random.nextBoolean() ? first : constant(random, mode);
          check(
              mode,
              fourBitInputs(mode),
              builder -> {
                Value x = builder.parameter(0);
                Value y = builder.parameter(1);
                return switch (sharing) {
                  case 0 -> outer.apply(builder, inner.apply(builder, x, y), x);
                  case 1 -> outer.apply(builder, inner.apply(builder, x, y), y);
                  case 2 -> outer.apply(builder, x, inner.apply(builder, x, y));
                  case 3 -> outer.apply(builder, inner.apply(builder, x, y), Constant.of(mode, 0));
                  case 4 -> outer.apply(builder, inner.apply(builder, x, first), second);
                  case 5 -> outer.apply(builder, second, inner.apply(builder, first, x));
                  default ->
                      outer.apply(
                          builder, inner.apply(builder, x, first), inner.apply(builder, y, second));
                };
              });
        }
      }
    }
  }

  @Test
  void deeperExpressionsAndBranchesKeepTheirValues() {
    for (int sample = 0; sample < SAMPLES; sample++) {
      int seed = sample;
      Mode mode = seed % 2 == 0 ? Mode.I32 : Mode.I64;
      long[] inputs =
          LongStream.concat(
                  new Random(seed).ints(7, 0, CONSTANTS.length).mapToLong(i -> CONSTANTS[i]),
                  new Random(seed).longs(4, -300, 300))
              .toArray();
      check(
          mode,
          inputs,
          builder -> {
            Random random = new Random(seed * 7919L);
            List<Step> few = random.ints(4, 0, steps().size()).mapToObj(steps()::get).toList();
            return grow(
                builder,
                random,
                few,
                new ArrayList<>(
                    List.of(
                        builder.parameter(0),
                        builder.parameter(1),
                        constant(random, mode),
                        constant(random, mode))),
                3 + random.nextInt(6));
          });
    }
  }

  private static Value grow(
      Builder builder, Random random, List<Step> steps, List<Value> pool, int count) {
    Supplier<Value> any =
        () -> pool.get(random.nextInt(3) == 0 ? pool.size() - 1 : random.nextInt(pool.size()));
    for (int i = 0; i < count; i++) {
      Condition condition = CONDITIONS.get(random.nextInt(CONDITIONS.size()));
      int kind = random.nextInt(8);
      if (kind == 0) {
        pool.add(builder.select(condition, any.get(), any.get(), any.get(), any.get()));
      } else if (kind == 1) {
        Block[] arms = {builder.function().newBlock(), builder.function().newBlock()};
        Block join = builder.function().newBlock();
        builder.branch(condition, any.get(), any.get(), arms[0], arms[1]);
        Instruction phi = builder.phi(join, pool.getFirst().mode());
        for (Block arm : arms) {
          builder.moveTo(arm);
          Collections.shuffle(pool, random);
          phi.addOperand(
              grow(builder, random, steps, new ArrayList<>(pool), random.nextInt(count / 2 + 1)));
          builder.jump(join);
        }
        builder.moveTo(join);
        pool.add(phi);
      } else {
        pool.add(steps.get(random.nextInt(steps.size())).apply(builder, any.get(), any.get()));
      }
    }
    return pool.getLast();
  }

  @Test
  void divisionsByConstantsAreExact() {
    Random random = new Random(2);
    for (long divisor :
        LongStream.concat(
                LongStream.concat(LongStream.rangeClosed(-20, 70), Arrays.stream(CONSTANTS)),
                random.longs(40).map(bits -> bits >> (bits & 63)))
            .toArray()) {
      for (Mode mode : List.of(Mode.I32, Mode.I64)) {
        long top = Constant.mask(mode.bits() - 1);
        long multiple =
            Constant.of(mode, divisor).is(0)
                ? 0
                : top / Constant.of(mode, divisor).value() * Constant.of(mode, divisor).value();
        long[] inputs = {
          0,
          -1,
          divisor,
          divisor - 1,
          -divisor,
          top,
          ~top,
          multiple,
          multiple - 1,
          2 * multiple - 1,
          1 - multiple,
          random.nextLong()
        };
        for (Opcode opcode :
            List.of(
                Opcode.DIVIDE,
                Opcode.DIVIDE_UNSIGNED,
                Opcode.REMAINDER,
                Opcode.REMAINDER_UNSIGNED)) {
          check(mode, inputs, builder -> builder.binary(opcode, builder.parameter(0), divisor));
          check(
              mode,
              inputs,
              builder ->
                  builder.extend(
                      builder.compare(
                          Condition.EQ,
                          builder.binary(opcode, builder.parameter(0), divisor),
                          Constant.of(mode, 0)),
                      Mode.I32,
                      mode,
                      false));
          check(
              mode,
              inputs,
              builder ->
                  builder.binary(
                      opcode,
                      builder.binary(
                          Opcode.SHIFT_RIGHT_UNSIGNED, builder.parameter(0), 1 + (divisor & 15)),
                      divisor));
        }
      }
    }
  }

  @Test
  void floatsKeepNansAndSignedZeros() {
    List<Opcode> opcodes =
        List.of(
            Opcode.ADD,
            Opcode.SUBTRACT,
            Opcode.MULTIPLY,
            Opcode.DIVIDE,
            Opcode.NEGATE,
            Opcode.ABS,
            Opcode.SELECT,
            Opcode.FLOAT_CONVERT);
    List<Condition> conditions =
        Arrays.stream(Condition.values()).filter(condition -> !condition.isUnsigned()).toList();
    for (int sample = 0; sample < SAMPLES / 2; sample++) {
      int seed = sample;
      check(
          Mode.F64,
          Arrays.stream(REALS).mapToLong(Double::doubleToRawLongBits).toArray(),
          builder -> {
            Random random = new Random(seed * 7919L);
            List<Value> pool =
                new ArrayList<>(
                    List.of(
                        builder.parameter(0),
                        builder.parameter(1),
                        Constant.real(Mode.F64, REALS[random.nextInt(REALS.length)])));
            Supplier<Value> any =
                () ->
                    pool.get(random.nextBoolean() ? pool.size() - 1 : random.nextInt(pool.size()));
            for (int i = 0; i < 4; i++) {
              Opcode opcode = opcodes.get(random.nextInt(opcodes.size()));
              pool.add(
                  switch (opcode) {
                    case SELECT ->
                        builder.select(
                            conditions.get(random.nextInt(conditions.size())),
                            any.get(),
                            any.get(),
                            any.get(),
                            any.get());
                    case FLOAT_CONVERT ->
                        builder.emit(opcode, Mode.F64, builder.emit(opcode, Mode.F32, any.get()));
                    default ->
                        opcode.arity() == 1
                            ? builder.unary(opcode, any.get())
                            : builder.binary(opcode, any.get(), any.get());
                  });
            }
            return pool.getLast();
          });
    }
  }

  @Test
  void countedLoopsKeepTheirValues() {
    int checked = 0;
    for (Condition condition : CONDITIONS.subList(1, CONDITIONS.size())) {
      for (int step : new int[] {1, -1, 3, -2}) {
        for (int variant = 0;
            variant < 16
                && (condition == Condition.NE
                    ? Math.abs(step) == 1
                    : condition.holds(0, 1) == step > 0);
            variant++) {
          int bits = variant;
          Mode mode = (bits & 1) == 0 ? Mode.I32 : Mode.I64;
          check(
              mode,
              new long[] {0, 1, 2, 5, 8, 13},
              builder -> loop(builder, condition, step, bits));
          checked++;
        }
      }
    }
    assertThat(checked).isGreaterThan(100);
  }

  /** Counts from near 50 towards a bound, and returns the counter or a hash of all its values. */
  private static Value loop(Builder builder, Condition condition, int step, int variant) {
    Value x = builder.parameter(0);
    Value y = builder.parameter(1);
    Mode mode = x.mode();
    Value start = builder.binary(Opcode.ADD, x, 50);
    Value bound = builder.binary(Opcode.ADD, y, condition == Condition.NE ? 50 + 15L * step : 50);
    Block body = builder.function().newBlock();
    Block exit = builder.function().newBlock();
    builder.continueIn(body);
    Instruction counter = builder.phi(body, mode, start);
    Instruction hash = builder.phi(body, mode, Constant.of(mode, 1));
    Value next =
        builder.binary(
            Opcode.ADD,
            counter,
            Constant.of(mode, step),
            (variant & 2) == 0 ? 0 : Instruction.NO_OVERFLOW);
    Value mixed = builder.binary(Opcode.ADD, builder.binary(Opcode.MULTIPLY, hash, 31), counter);
    counter.addOperand(next);
    hash.addOperand(mixed);
    builder.branch(condition, (variant & 4) == 0 ? next : counter, bound, body, exit);
    builder.moveTo(exit);
    return (variant & 8) == 0 ? mixed : next;
  }

  private static Constant constant(Random random, Mode mode) {
    return Constant.of(mode, CONSTANTS[random.nextInt(CONSTANTS.length)]);
  }

  private static GimpleUnit make(Mode mode, Function<Builder, Value> body) {
    GimpleUnit unit = new GimpleUnit("test", Units.TARGET);
    Builder builder =
        new Builder(
            new GimpleFunction(unit.symbol("f"), Signature.of(Units.TARGET, mode, mode, mode)));
    builder.returnValues(body.apply(builder));
    return unit;
  }

  private static void check(Mode mode, long[] inputs, Function<Builder, Value> body) {
    GimpleUnit before = make(mode, body);
    GimpleUnit after = Units.optimize(make(mode, body), Level.O2);
    GimpleFunction original = before.functions().getFirst();
    GimpleFunction optimized = after.functions().getFirst();
    for (long x : inputs) {
      for (long y : inputs) {
        OptionalLong expected = Interpreter.run(original, x, y);
        if (expected.isPresent() && !expected.equals(Interpreter.run(optimized, x, y))) {
          fail(
              "f (%s, %s) is %s, not %s%n%s%s",
              x,
              y,
              expected,
              Interpreter.run(optimized, x, y),
              Units.print(before),
              Units.print(after));
        }
      }
    }
  }
}
