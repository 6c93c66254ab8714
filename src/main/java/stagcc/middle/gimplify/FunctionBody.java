package stagcc.middle.gimplify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Declaration;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Frame;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Label;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Value;
import stagcc.middle.gimplify.abi.CallLayout;
import stagcc.middle.gimplify.abi.Passing;
import stagcc.settings.Level;

/** Lowers one function: how it receives its parameters, and how it returns. */
final class FunctionBody {
  private final Function function;
  private final Gimplifier.Context context;
  private final Builder builder;
  private final Memory memory;
  private final Pieces pieces;
  private final Statements statements;
  private final CallLayout layout;
  private final Type resultType;
  private final Value[] incoming;

  /** Where every return goes in code that is debugged, so that each stops at the closing brace. */
  private @Nullable Block exit;

  private final List<Instruction> exitValues = new ArrayList<>();

  private FunctionBody(Function function, Gimplifier.Context context) {
    this.function = function;
    this.context = context;
    builder = new Builder(context.symbols().body(function));
    memory = new Memory(function, builder);
    pieces = new Pieces(builder, memory);
    layout = context.symbols().layoutOf(function);
    resultType = function.signature().result();
    incoming = new Value[layout.signature().parameters().size()];
    statements = new Statements(function, this, builder, memory, context);
  }

  static void lower(Function function, Gimplifier.Context context) {
    FunctionBody body = new FunctionBody(function, context);
    context.symbols().define(body.builder.function().symbol(), body::run);
  }

  boolean isOutermost(Stmt.Block block) {
    return block == function.body();
  }

  private void run() {
    Stmt.Block body = Objects.requireNonNull(function.body());
    builder.function().setEndLocation(body.end());
    builder.setLocation(function.location());
    List<Declaration> declarations = new ArrayList<>(function.parameters());
    declarations.addAll(body.declarations());
    builder.scope().setDeclarations(declarations);
    receiveParameters();
    if (function.linkage() == Symbol.Linkage.EXTERNAL && !function.has(Attribute.INLINE)) {
      Calls.checkWideVectors(
          resultType, function.signature().parameters(), function.location(), context);
    }
    Frame frame = function.frame();
    if (frame != null) {
      memory.fill(frame);
    }
    for (Label label : function.addressedLabels()) {
      builder.bind(context.symbols().label(label), statements.blockOf(label));
    }
    statements.lower(body);
    builder.setLocation(body.end());
    if (!builder.block().isTerminated()) {
      returnValue(null, () -> {});
    }
    if (exit != null) {
      builder.moveTo(exit);
      builder.returnValues(exitValues.toArray(Memory.NOTHING));
    }
    for (Block block : builder.function().blocks()) {
      if (!block.isTerminated()) {
        builder.moveTo(block);
        builder.unreachable();
      }
    }
  }

  private void receiveParameters() {
    Arrays.setAll(incoming, builder::parameter);
    int next = layout.returnsInMemory() ? 1 : 0;
    if (layout.returnsInMemory()) {
      ((Instruction) incoming[0]).addFlags(Instruction.NO_ALIAS);
    }
    for (int i = 0; i < function.parameters().size(); i++) {
      Variable parameter = function.parameters().get(i);
      Passing passing = layout.arguments().get(i);
      Value[] received = Arrays.copyOfRange(incoming, next, next + passing.pieces().size());
      next += received.length;
      receive(parameter, passing, received);
    }
  }

  private void receive(Variable parameter, Passing passing, Value[] received) {
    Type type = parameter.type();
    boolean inMemory = passing.kind() != Passing.Kind.PIECES;
    if (inMemory
        && type.isRecord()
        && context.settings().level().optimizes()
        && parameter.alignment() <= Long.BYTES) {
      memory.bind(parameter, received[0]);
      return;
    }
    memory.allocate(parameter, builder.scope());
    Lvalue home = statements.expressions().lvalues().local(parameter, type);
    if (inMemory) {
      memory.store(home, memory.load(Lvalue.at(type, received[0])));
    } else {
      pieces.store(home, passing.pieces(), received);
    }
    if (type.isPointer() && type.has(Type.RESTRICT)) {
      ((Instruction) received[0]).addFlags(Instruction.NO_ALIAS);
    }
  }

  /** Evaluates the result, leaves the scopes, and returns. */
  void returnValue(@Nullable Expr value, Runnable leaveScopes) {
    List<Value> results = new ArrayList<>(2);
    List<Place> places = layout.signature().results();
    List<Place> own =
        layout.preserved() == 0 ? places : places.subList(0, places.size() - layout.preserved());
    Expressions expressions = statements.expressions();
    if (layout.returnsInMemory()) {
      if (value != null) {
        expressions.evaluateInto(value, Lvalue.at(resultType, incoming[0]));
      }
      own.forEach(_ -> results.add(incoming[0]));
    } else if (value == null) {
      boolean isMain = function.name().equals("main"); // C23 5.1.2.2.3
      own.forEach(
          place ->
              results.add(
                  isMain ? Constant.of(place.mode(), 0) : Constant.undefined(place.mode())));
    } else {
      pieces.split(resultType, expressions.evaluate(value), layout.result().pieces(), results);
    }
    for (int i = incoming.length - layout.preserved(); i < incoming.length; i++) {
      results.add(incoming[i]);
    }
    leaveScopes.run();
    Frame frame = function.frame();
    if (frame != null) {
      frame.epilogue().forEach(expressions::discard);
    }
    if (context.settings().level().atLeast(Level.O1)) {
      builder.returnValues(results.toArray(Memory.NOTHING));
      return;
    }
    if (exit == null) {
      Block block = builder.function().newBlock();
      places.forEach(place -> exitValues.add(builder.phi(block, place.mode())));
      exit = block;
    }
    builder.jump(exit);
    for (int i = 0; i < results.size(); i++) {
      exitValues.get(i).addOperand(results.get(i));
    }
  }
}
