package stagcc.middle.lower;

import java.util.function.IntFunction;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Capabilities;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.target.Mode;

/**
 * Expresses the vector operations that the CPU lacks in those that it has, or else lane by lane.
 */
final class VectorLowering {
  private final Context context;
  private final Builder builder;

  private VectorLowering(Context context, Instruction at) {
    this.context = context;
    this.builder = context.before(at);
  }

  static void lower(Context context, Instruction at) {
    if (!isSupported(context.capabilities(), at)) {
      Instruction before = at.previous();
      Value value = new VectorLowering(context, at).expand(at);
      // What an expansion is made of may need expanding in turn.
      for (Instruction made = before == null ? at.block().first() : before.next();
          made != null && made != at;
          made = made.next()) {
        if (made.opcode().isPure() && (made.mode().isVector() || made.opcode() == Opcode.EXTRACT)) {
          lower(context, made);
        }
      }
      at.replaceWith(value.current());
    }
  }

  private static boolean isSupported(Capabilities capabilities, Instruction at) {
    Mode source = at.operand(0).mode();
    return switch (at.opcode()) {
      case SHUFFLE -> capabilities.hasShuffle(at.lanes());
      case EXTRACT -> capabilities.hasVector(Opcode.EXTRACT, source);
      case COMPARE ->
          capabilities.hasVector(Opcode.COMPARE, source)
              && (at.condition() == Condition.EQ
                  || at.condition() == Condition.GT
                  || (at.condition() == Condition.GE && source.lane().isFloat()));
      default ->
          capabilities.hasVector(at.opcode(), at.mode())
              && !(at.opcode().isShift() && at.operand(1).mode().isVector());
    };
  }

  private Value expand(Instruction at) {
    Mode mode = at.mode();
    Value a = at.operand(0);
    Value b = at.operand(Math.min(1, at.operandCount() - 1));
    boolean floating = mode.lane().isFloat();
    long sign = 1L << (mode.lane().bits() - 1);
    return switch (at.opcode()) {
      case NEGATE ->
          floating
              ? bitwise(Opcode.XOR, a, sign)
              : builder.binary(Opcode.SUBTRACT, Constant.of(mode, 0), a);
      case ABS ->
          floating
              ? bitwise(Opcode.AND, a, ~sign)
              : builder.binary(Opcode.MAX, a, builder.unary(Opcode.NEGATE, a));
      case COPY_SIGN -> builder.blend(Constant.splat(integers(mode), sign), b, a);
      case MIN -> builder.blend(builder.compare(Condition.LT, a, b), a, b);
      case MAX -> builder.blend(builder.compare(Condition.GT, a, b), a, b);
      case MIN_UNSIGNED -> builder.blend(builder.compare(Condition.LTU, a, b), a, b);
      case MAX_UNSIGNED -> builder.blend(builder.compare(Condition.GTU, a, b), a, b);
      case COMPARE ->
          context.capabilities().hasVector(Opcode.COMPARE, a.mode())
              ? compare(at.condition(), a, b)
              : laneByLane(at);
      case EXTRACT -> extractByte(a, (int) at.immediate());
      case INSERT -> insertByte(a, (int) at.immediate(), b);
      case SHUFFLE ->
          gather(
              mode,
              lane ->
                  builder.extract(
                      at.lanes()[lane] < mode.lanes() ? a : b, at.lanes()[lane] % mode.lanes()));
      default -> laneByLane(at);
    };
  }

  private static Mode integers(Mode vector) {
    return Mode.integer(vector.lane().size()).vector();
  }

  private Value bitwise(Opcode opcode, Value vector, long lane) {
    return builder.bitCast(
        builder.binary(opcode, builder.bitCast(vector, integers(vector.mode())), lane),
        vector.mode());
  }

  private Value compare(Condition condition, Value a, Value b) {
    Mode mode = a.mode();
    if (condition.isUnsigned()) {
      long sign = 1L << (mode.lane().bits() - 1);
      return builder.compare(
          condition.signed(),
          builder.binary(Opcode.XOR, a, sign),
          builder.binary(Opcode.XOR, b, sign));
    }
    return switch (condition) {
      case LT, LE -> builder.compare(condition.swapped(), b, a);
      case GE -> builder.unary(Opcode.NOT, builder.compare(Condition.GT, b, a));
      case LTGT ->
          builder.binary(
              Opcode.OR, builder.compare(Condition.GT, a, b), builder.compare(Condition.GT, b, a));
      case ORDERED ->
          builder.binary(
              Opcode.AND, builder.compare(Condition.EQ, a, a), builder.compare(Condition.EQ, b, b));
      default -> builder.unary(Opcode.NOT, builder.compare(condition.negated(mode), a, b));
    };
  }

  private Value extractByte(Value vector, int lane) {
    Value pair = builder.extract(builder.bitCast(vector, Mode.V8I16), lane / 2);
    return lane % 2 == 0
        ? builder.extend(pair, Mode.I8, Mode.I32, false)
        : builder.binary(Opcode.SHIFT_RIGHT_UNSIGNED, pair, Byte.SIZE);
  }

  private Value insertByte(Value vector, int lane, Value scalar) {
    Value other = extractByte(vector, lane ^ 1);
    Value pair = lane % 2 == 0 ? pair(scalar, other) : pair(other, scalar);
    return builder.bitCast(
        builder.insert(builder.bitCast(vector, Mode.V8I16), lane / 2, pair), Mode.V16I8);
  }

  private Value pair(Value low, Value high) {
    return builder.binary(
        Opcode.OR,
        builder.extend(low, Mode.I8, Mode.I32, false),
        builder.binary(Opcode.SHIFT_LEFT, high, Byte.SIZE));
  }

  private Value gather(Mode mode, IntFunction<Value> lanes) {
    if (mode == Mode.V16I8) {
      return builder.bitCast(
          gather(Mode.V8I16, lane -> pair(lanes.apply(2 * lane), lanes.apply(2 * lane + 1))), mode);
    }
    Value vector = Constant.of(mode, 0);
    for (int lane = 0; lane < mode.lanes(); lane++) {
      vector = builder.insert(vector, lane, lanes.apply(lane));
    }
    return vector;
  }

  private Value laneByLane(Instruction at) {
    Opcode opcode = at.opcode();
    boolean signed =
        opcode == Opcode.DIVIDE || opcode == Opcode.REMAINDER || opcode == Opcode.SHIFT_RIGHT;
    return gather(
        at.mode(),
        lane -> {
          Value a = scalar(at.operand(0), lane, signed);
          if (at.operandCount() == 1) {
            return builder.unary(opcode, a);
          }
          Value b = scalar(at.operand(1), lane, signed);
          if (opcode == Opcode.COMPARE) {
            return builder.unary(
                Opcode.NEGATE,
                builder.extend(
                    builder.compare(at.condition(), a, b),
                    Mode.I32,
                    at.mode().lane().promoted(),
                    false));
          }
          return builder.binary(
              opcode, a, opcode.isShift() ? builder.extend(b, Mode.I32, Mode.I32, false) : b);
        });
  }

  private Value scalar(Value operand, int lane, boolean signed) {
    if (!operand.mode().isVector()) {
      return operand;
    }
    Value scalar = builder.extract(operand, lane);
    return signed && scalar.mode().isInteger()
        ? builder.extend(scalar, operand.mode().lane(), scalar.mode(), true)
        : scalar;
  }
}
