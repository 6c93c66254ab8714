package stagcc.middle.gimplify;

import java.util.Arrays;
import java.util.List;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.VectorType;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.MemoryOrder;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.gimplify.abi.CallingConvention;
import stagcc.target.Mode;

/** Lowers the operations that {@link Builtin} lists. */
final class Builtins {
  private final Function function;
  private final Builder builder;
  private final Memory memory;
  private final Expressions expressions;
  private final Arithmetic arithmetic;
  private final Gimplifier.Context context;

  Builtins(
      Function function,
      Builder builder,
      Memory memory,
      Expressions expressions,
      Arithmetic arithmetic,
      Gimplifier.Context context) {
    this.function = function;
    this.builder = builder;
    this.memory = memory;
    this.expressions = expressions;
    this.arithmetic = arithmetic;
    this.context = context;
  }

  Value[] call(Expr.BuiltinCall call) {
    List<Value[]> values = call.arguments().stream().map(expressions::evaluate).toList();
    builder.setLocation(call.location());
    if (call.builtin() == Builtin.VA_ARG) {
      Type type = call.type();
      Value list = values.getFirst()[0];
      return memory.load(
          Lvalue.at(
              type,
              type.size() == 0 ? list : context.convention().nextArgument(builder, list, type)));
    }
    Value[] arguments = values.stream().map(value -> value[0]).toArray(Value[]::new);
    if (call.builtin() == Builtin.SHUFFLE) {
      int[] picks =
          Arrays.stream(arguments).skip(2).mapToInt(pick -> (int) constant(pick)).toArray();
      VectorType type = (VectorType) call.arguments().getFirst().type().plain();
      return arithmetic.vectors().shuffle(call.type(), type, values.get(0), values.get(1), picks);
    }
    Value result = scalar(call, arguments);
    return call.type().isVoid() ? Memory.NOTHING : Expressions.one(result);
  }

  private Value scalar(Expr.BuiltinCall call, Value[] a) {
    return switch (call.builtin()) {
      case VA_START -> {
        CallingConvention convention = context.convention();
        convention.startArguments(
            builder,
            a[0],
            convention.allocated(function.signature().result(), Symbols.parameterTypes(function)));
        yield a[0];
      }
      case VA_ARG_PACK -> {
        context.diagnostics().report(GimplifierMessage.MISPLACED_ARGUMENT_PACK, call.location());
        yield Constant.FALSE;
      }
      case VA_ARG_PACK_LENGTH -> builder.emit(Opcode.ARGUMENT_COUNT, Mode.I32);
      case ALLOCA -> {
        expressions.statements().keepStack();
        yield builder.emit(Opcode.ALLOCA, Mode.I64, constant(a[1]), a[0]);
      }
      case FRAME_ADDRESS -> frame(constant(a[0]));
      case RETURN_ADDRESS ->
          a[0].is(0)
              ? builder.emit(Opcode.RETURN_ADDRESS, Mode.I64)
              : builder.load(Mode.I64, frame(constant(a[0])), Long.BYTES);
      case EXPECT -> builder.binary(Opcode.EXPECT, a[0], constant(a[1]));
      case UNREACHABLE -> builder.unreachable();
      case TRAP -> builder.emit(Opcode.TRAP, Mode.VOID);
      case PREFETCH -> {
        Instruction prefetch = builder.emit(Opcode.PREFETCH, Mode.VOID, constant(a[2]), a[0]);
        prefetch.setFlags(a[1].is(0) ? 0 : Instruction.FOR_WRITING);
        yield prefetch;
      }
      case CONSTANT_P ->
          Shape.of(call.arguments().getFirst().type()).count() > 1
              ? Constant.FALSE
              : builder.emit(Opcode.CONSTANT_P, Mode.I32, a[0]);
      case OBJECT_SIZE -> builder.emit(Opcode.OBJECT_SIZE, Mode.I64, constant(a[1]), a[0]);
      case COUNT_LEADING_ZEROS -> count(Opcode.LEADING_ZEROS, a[0]);
      case COUNT_TRAILING_ZEROS -> count(Opcode.TRAILING_ZEROS, a[0]);
      case POPULATION_COUNT -> count(Opcode.POPULATION_COUNT, a[0]);
      case BYTE_SWAP -> builder.unary(Opcode.BYTE_SWAP, a[0]);
      case ADD_OVERFLOWS -> overflows(Opcode.ADD, isSigned(call), a[0], a[1]);
      case SUBTRACT_OVERFLOWS -> overflows(Opcode.SUBTRACT, isSigned(call), a[0], a[1]);
      case MULTIPLY_OVERFLOWS ->
          builder.emit(
              isSigned(call) ? Opcode.MULTIPLY_OVERFLOWS : Opcode.MULTIPLY_OVERFLOWS_UNSIGNED,
              Mode.I32,
              a[0],
              a[1]);
      case ABSOLUTE -> arithmetic.floats().absolute(a[0]);
      case COPY_SIGN -> arithmetic.floats().copySign(a[0], a[1]);
      case SIGN_BIT -> arithmetic.floats().signBit(a[0]);
      case ATOMIC_LOAD -> atomic(Opcode.ATOMIC_LOAD, call.type(), a);
      case ATOMIC_STORE -> atomic(Opcode.ATOMIC_STORE, call.arguments().get(1).type(), a);
      case ATOMIC_EXCHANGE -> atomic(Opcode.ATOMIC_EXCHANGE, call.type(), a);
      case ATOMIC_COMPARE_EXCHANGE -> atomic(Opcode.ATOMIC_COMPARE_EXCHANGE, call.type(), a);
      case ATOMIC_FETCH_ADD -> atomic(Opcode.ATOMIC_ADD, call.type(), a);
      case ATOMIC_THREAD_FENCE -> builder.atomic(Opcode.FENCE, Mode.VOID, order(a[0]));
      case ATOMIC_SIGNAL_FENCE -> builder.atomic(Opcode.FENCE, Mode.VOID, MemoryOrder.RELAXED);
      case VA_ARG, SHUFFLE -> throw new IllegalArgumentException(call.builtin() + " is not scalar");
    };
  }

  private Value frame(long level) {
    Value frame = builder.emit(Opcode.FRAME_ADDRESS, Mode.I64);
    for (long i = 0; i < level; i++) {
      frame = builder.load(Mode.I64, frame, 0);
    }
    return frame;
  }

  private Value count(Opcode opcode, Value operand) {
    return arithmetic.integers().count(builder.unary(opcode, operand));
  }

  /**
   * A signed result overflows when it moves away from {@code a} in the direction that {@code b}
   * denies.
   */
  private Value overflows(Opcode opcode, boolean signed, Value a, Value b) {
    Value result = builder.binary(opcode, a, b);
    boolean adds = opcode == Opcode.ADD;
    if (!signed) {
      return builder.compare(Condition.LTU, adds ? result : a, adds ? a : b);
    }
    Value moved = builder.compare(adds ? Condition.LT : Condition.GT, result, a);
    return builder.binary(
        Opcode.XOR, moved, builder.compare(Condition.LT, b, Constant.of(b.mode(), 0)));
  }

  private Value atomic(Opcode opcode, Type type, Value[] arguments) {
    int last = arguments.length - 1;
    return builder.atomic(
        opcode, Shape.of(type).width(), order(arguments[last]), Arrays.copyOf(arguments, last));
  }

  private static MemoryOrder order(Value order) {
    return MemoryOrder.values()[(int) constant(order)];
  }

  private static boolean isSigned(Expr.BuiltinCall call) {
    return call.arguments().getFirst().type().isSigned();
  }

  private static long constant(Value value) {
    return ((Constant) value).value();
  }
}
