package stagcc.middle.gimplify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.gimplify.abi.CallLayout;
import stagcc.middle.gimplify.abi.Passing;
import stagcc.settings.Flag;

/** Makes calls as the calling convention lays them out. */
final class Calls {
  private static final int STACK_ALIGNMENT = 16;
  private static final int AVX_BYTES = 32;

  private final Function caller;
  private final Builder builder;
  private final Memory memory;
  private final Expressions expressions;
  private final Pieces pieces;
  private final Gimplifier.Context context;

  Calls(
      Function caller,
      Builder builder,
      Memory memory,
      Expressions expressions,
      Gimplifier.Context context) {
    this.caller = caller;
    this.builder = builder;
    this.memory = memory;
    this.expressions = expressions;
    this.context = context;
    pieces = new Pieces(builder, memory);
  }

  /** Returns the result, which if it is a record goes to {@code destination} when there is one. */
  Value[] call(Expr.Call call, @Nullable Lvalue destination) {
    List<Expr> arguments = call.arguments();
    boolean forwards = !arguments.isEmpty() && isArgumentPack(arguments.getLast());
    int count = arguments.size() - (forwards ? 1 : 0);
    FunctionType type = call.signature();
    int named = type.isVariadic() ? type.parameters().size() : count;

    Function function = call.function();
    Value callee =
        function != null
            ? context.symbols().callee(function, caller)
            : expressions.scalar(call.callee());
    if (function != null && function.complaint() != null) {
      context.symbols().noteUnwantedCall(function, call.location());
    }
    List<Type> types = new ArrayList<>(count);
    List<Value[]> values = new ArrayList<>(count);
    for (Expr argument : arguments.subList(0, count)) {
      if (types.size() >= named && argument.type().plain().alignment() > STACK_ALIGNMENT) {
        context
            .diagnostics()
            .report(GimplifierMessage.OVERALIGNED_VARIABLE_ARGUMENT, argument.location());
      }
      types.add(argument.type());
      values.add(expressions.evaluate(argument));
    }

    // A function of unknown type may be variadic, and so gets what those expect.
    boolean variadic =
        type.isVariadic()
            || (!type.hasPrototype() && (function == null || function.body() == null));
    CallLayout layout =
        context.convention().forType(type).layOut(call.type(), types, named, variadic);
    if (function == null || function.body() == null) {
      checkWideVectors(call.type(), types, call.location(), context);
    }
    builder.setLocation(call.location());
    return invoke(
        callee,
        layout,
        call.type(),
        types,
        values,
        destination,
        forwards ? Instruction.FORWARDS_ARGUMENTS : 0);
  }

  /** Calls a function of the runtime library whose arguments all have one type. */
  Value[] runtime(String name, Type result, Type argument, Value[]... values) {
    List<Type> types = Collections.nCopies(values.length, argument);
    CallLayout layout = context.convention().layOut(result, types, values.length, false);
    Symbol callee = context.symbols().library(name);
    if (!callee.isDefined()
        && !context.settings().has(Flag.ROUNDING_MATH)
        && !layout.returnsInMemory()) {
      callee.add(
          layout.signature().stackBytes() == 0 ? Symbol.Attribute.CONST : Symbol.Attribute.PURE);
    }
    return invoke(callee, layout, result, types, List.of(values), null, 0);
  }

  private Value[] invoke(
      Value callee,
      CallLayout layout,
      Type result,
      List<Type> types,
      List<Value[]> values,
      @Nullable Lvalue destination,
      int flags) {
    List<Value> operands = new ArrayList<>(layout.signature().parameters().size());
    if (destination == null && (layout.returnsInMemory() || result.isRecord())) {
      destination = memory.temporary(result);
    }
    if (destination != null && layout.returnsInMemory()) {
      operands.add(memory.address(destination));
    }
    for (int i = 0; i < types.size(); i++) {
      pass(types.get(i), values.get(i), layout.arguments().get(i), operands);
    }
    Instruction call = builder.call(layout.signature(), callee, operands.toArray(Memory.NOTHING));
    call.addFlags(flags);

    Value[] received = new Value[layout.returnsInMemory() ? 0 : layout.result().pieces().size()];
    for (int i = 0; i < received.length; i++) {
      received[i] = builder.result(call, i);
    }
    if (destination == null) {
      return result.isVoid()
          ? Memory.NOTHING
          : pieces.join(result, layout.result().pieces(), received);
    } else if (received.length > 0) {
      pieces.store(destination, layout.result().pieces(), received);
    }
    return memory.load(destination);
  }

  private void pass(Type type, Value[] value, Passing passing, List<Value> operands) {
    switch (passing.kind()) {
      case PIECES -> pieces.split(type, value, passing.pieces(), operands);
      case STACK_COPY -> operands.add(memory.address(memory.spill(type, value)));
      case REFERENCE -> {
        Lvalue copy = memory.temporary(type);
        memory.store(copy, value);
        operands.add(copy.base());
      }
    }
  }

  /** Refuses a call to or from another unit that would not agree with gcc's under {@code -mavx}. */
  static void checkWideVectors(
      Type result, List<Type> arguments, int location, Gimplifier.Context context) {
    if (context.settings().has(Flag.AVX)
        && (isWideVector(result) || arguments.stream().anyMatch(Calls::isWideVector))) {
      context.diagnostics().report(GimplifierMessage.WIDE_VECTOR_IN_CALL, location);
    }
  }

  private static boolean isWideVector(Type type) {
    return type.size() == AVX_BYTES
        && switch (type.plain()) {
          case RecordType record ->
              record.fields().stream().allMatch(field -> isWideVector(field.type()));
          case ArrayType array -> isWideVector(array.element());
          default -> type.isVector();
        };
  }

  private static boolean isArgumentPack(Expr argument) {
    return argument instanceof Expr.BuiltinCall call && call.builtin() == Builtin.VA_ARG_PACK;
  }
}
