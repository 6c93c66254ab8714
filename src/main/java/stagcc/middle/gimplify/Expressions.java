package stagcc.middle.gimplify;

import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Value;

/**
 * Evaluates expressions. A value is the GIMPLE values that its type's {@link Shape} lists; for an
 * aggregate it is one, the address; for void, none.
 */
final class Expressions {
  private final Builder builder;
  private final Memory memory;
  private final Symbols symbols;
  private final Statements statements;
  private final Arithmetic arithmetic;
  private final Conversions conversions;
  private final Lvalues lvalues;
  private final Conditions conditions;
  private final Calls calls;
  private final Builtins builtins;

  Expressions(
      Function function,
      Builder builder,
      Memory memory,
      Statements statements,
      Gimplifier.Context context) {
    this.builder = builder;
    this.memory = memory;
    this.statements = statements;
    symbols = context.symbols();
    calls = new Calls(function, builder, memory, this, context);
    arithmetic = new Arithmetic(builder, memory, calls, context);
    conversions = new Conversions(builder, memory, arithmetic);
    lvalues = new Lvalues(builder, memory, this, context);
    conditions = new Conditions(builder, this, arithmetic);
    builtins = new Builtins(function, builder, memory, this, arithmetic, context);
  }

  Statements statements() {
    return statements;
  }

  Lvalues lvalues() {
    return lvalues;
  }

  Conditions conditions() {
    return conditions;
  }

  Arithmetic arithmetic() {
    return arithmetic;
  }

  /** The value of an expression whose shape is a single value. */
  Value scalar(Expr expression) {
    return evaluate(expression)[0];
  }

  Value[] evaluate(Expr expression) {
    Type type = expression.type();
    return switch (expression) {
      case Expr.Reference _,
          Expr.Member _,
          Expr.Dereference _,
          Expr.Index _,
          Expr.CompoundLiteral _ ->
          memory.load(lvalues.of(expression));
      case Expr.IntegerConstant constant -> Integers.constant(constant);
      case Expr.Convert convert when type.isVoid() -> {
        discard(convert.operand());
        yield Memory.NOTHING;
      }
      case Expr.Convert convert ->
          conversions.convert(evaluate(convert.operand()), convert.operand().type(), type);
      case Expr.Binary binary -> binary(binary);
      case Expr.Call call -> calls.call(call, null);
      case Expr.AddressOf address -> one(memory.address(lvalues.of(address.operand())));
      case Expr.Assign assign -> assign(assign, true);
      case Expr.Update update -> update(update);
      case Expr.Unary unary when unary.kind() == Expr.Unary.Kind.NOT ->
          one(conditions.truth(unary));
      case Expr.Unary unary -> arithmetic.unary(unary.kind(), type, evaluate(unary.operand()));
      case Expr.Conditional conditional -> conditional(conditional);
      case Expr.Sequence sequence -> {
        discard(sequence.first());
        yield evaluate(sequence.second());
      }
      case Expr.RealConstant real ->
          one(Constant.of(Shape.of(type).mode(), real.value().low(), real.value().high()));
      case Expr.BuiltinCall call -> builtins.call(call);
      case Expr.BlockValue block -> blockValue(block);
      case Expr.Part part when Lvalues.isLvalue(part) -> memory.load(lvalues.of(part));
      case Expr.Part part -> Complexes.part(evaluate(part.complex()), part.imaginary());
      case Expr.LabelAddress address -> one(symbols.label(address.label()));
      case Expr.Reinterpret cast ->
          conversions.reinterpret(evaluate(cast.operand()), cast.operand().type(), type);
      case Expr.Compose compose ->
          arithmetic.vectors().compose(type, compose.parts().stream().map(this::evaluate).toList());
      case Expr.Splat splat -> arithmetic.vectors().splat(type, evaluate(splat.lane()));
      case Expr.Invalid _ -> throw new IllegalArgumentException("an invalid expression");
    };
  }

  /** Evaluates an expression for its effects. */
  void discard(Expr expression) {
    switch (expression) {
      case Expr.Assign assign -> assign(assign, false);
      case Expr.Sequence sequence -> {
        discard(sequence.first());
        discard(sequence.second());
      }
      case Expr.Reference reference when !reference.type().isVolatile() -> {}
      case Expr.Dereference dereference when !dereference.type().isVolatile() ->
          discard(dereference.pointer());
      default -> evaluate(expression);
    }
  }

  /** Initializes an object that nothing else can see yet. */
  void evaluateInto(Expr expression, Lvalue object) {
    while (expression instanceof Expr.Convert convert && convert.type().isRecord()) {
      expression = convert.operand();
    }
    if (expression instanceof Expr.Call call && call.type().isRecord()) {
      calls.call(call, object);
    } else {
      memory.store(object, evaluate(expression));
    }
  }

  static Value[] one(Value value) {
    return new Value[] {value};
  }

  private Value[] binary(Expr.Binary binary) {
    if (binary.operator().isLogical()) {
      return one(conditions.truth(binary));
    }
    Value[] left = evaluate(binary.left());
    Value[] right = evaluate(binary.right());
    return arithmetic.binary(
        binary.operator(), binary.left().type(), left, binary.right().type(), right);
  }

  private Value[] assign(Expr.Assign assign, boolean used) {
    Value[] value = evaluate(assign.value());
    Lvalue target = lvalues.of(assign.target());
    builder.setLocation(assign.location());
    memory.store(target, value);
    lvalues.registers().noteStore(assign.target(), target);
    if (!used) {
      return Memory.NOTHING;
    }
    return Shape.isAggregate(target.type()) ? memory.load(target) : memory.asStored(target, value);
  }

  private Value[] update(Expr.Update update) {
    Value[] operand = evaluate(update.value());
    Lvalue target = lvalues.of(update.target());
    builder.setLocation(update.location());
    Value[] old = memory.load(target);
    Value[] left = conversions.convert(old, target.type(), update.computation());
    Value[] result =
        arithmetic.binary(
            update.operator(), update.computation(), left, update.value().type(), operand);
    result = conversions.convert(result, update.computation(), target.type());
    memory.store(target, result);
    lvalues.registers().noteStore(update.target(), target);
    return update.postfix() ? old : memory.asStored(target, result);
  }

  private Value[] conditional(Expr.Conditional conditional) {
    Type type = conditional.type();
    Lvalue aggregate = Shape.isAggregate(type) ? memory.temporary(type) : null;
    Block then = builder.function().newBlock();
    Block otherwise = builder.function().newBlock();
    Block join = builder.function().newBlock();
    conditions.branch(conditional.condition(), then, otherwise);
    Value[] first = arm(conditional.then(), then, join, aggregate);
    Value[] second = arm(conditional.otherwise(), otherwise, join, aggregate);
    builder.moveTo(join);
    if (aggregate != null) {
      return memory.load(aggregate);
    }
    return type.isVoid() ? Memory.NOTHING : Arithmetic.merge(builder, first, second);
  }

  private Value[] arm(Expr arm, Block start, Block join, @Nullable Lvalue aggregate) {
    builder.moveTo(start);
    Value[] value = Memory.NOTHING;
    if (aggregate != null) {
      evaluateInto(arm, aggregate);
    } else {
      value = evaluate(arm);
    }
    builder.jump(join);
    return value;
  }

  private Value[] blockValue(Expr.BlockValue block) {
    Expr last = block.value();
    Lvalue aggregate = Shape.isAggregate(block.type()) ? memory.temporary(block.type()) : null;
    Statements.Open open = statements.begin(block.block());
    Value[] value = Memory.NOTHING;
    if (last != null && aggregate != null) {
      evaluateInto(last, aggregate);
      value = memory.load(aggregate);
    } else if (last != null) {
      value = evaluate(last);
    }
    statements.end(open);
    return value;
  }
}
