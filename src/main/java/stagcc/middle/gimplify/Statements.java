package stagcc.middle.gimplify;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Declaration;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Guard;
import stagcc.ir.generic.Initializer;
import stagcc.ir.generic.Label;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Variable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Value;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/** Turns structured statements into blocks and jumps. */
final class Statements {
  /** A block whose statements have run, and whose scope has not ended yet. */
  record Open(Stmt.Block block, Scope outerScope, @Nullable Guard outerGuard) {}

  private final FunctionBody body;
  private final Gimplifier.Context context;
  private final Builder builder;
  private final Memory memory;
  private final Expressions expressions;
  private final InlineAsm inlineAsm;
  private final Map<Label, Block> blocks = new IdentityHashMap<>();

  /**
   * For each variable-length array, the stack pointer before it; until alloca is called above it.
   */
  private final Map<Guard, Value> savedStacks = new IdentityHashMap<>();

  private @Nullable Guard guard;

  Statements(
      Function function,
      FunctionBody body,
      Builder builder,
      Memory memory,
      Gimplifier.Context context) {
    this.body = body;
    this.context = context;
    this.builder = builder;
    this.memory = memory;
    expressions = new Expressions(function, builder, memory, this, context);
    inlineAsm = new InlineAsm(builder, memory, expressions, context);
  }

  Expressions expressions() {
    return expressions;
  }

  Block blockOf(Label label) {
    Block block = blocks.get(label);
    if (block == null) {
      block = builder.function().newBlock();
      blocks.put(label, block);
    }
    return block;
  }

  void lower(Stmt statement) {
    if (!(statement instanceof Stmt.Block)) {
      builder.setLocation(statement.location());
    }
    switch (statement) {
      case Stmt.Evaluate evaluate -> expressions.discard(evaluate.expression());
      case Stmt.Block block -> end(begin(block));
      case Stmt.Declare declare -> declare(declare);
      case Stmt.If branch -> branch(branch);
      case Stmt.Loop loop when runsOnce(loop) -> {
        lower(loop.body());
        placeIfUsed(loop.next());
        placeIfUsed(loop.exit());
      }
      case Stmt.Loop loop -> loop(loop);
      case Stmt.Return exit -> body.returnValue(exit.value(), () -> undoGuards(null));
      case Stmt.Place place -> builder.continueIn(blockOf(place.label()));
      case Stmt.Goto jump -> jump(jump.label());
      case Stmt.Switch selection -> select(selection);
      case Stmt.ComputedGoto jump -> builder.indirectJump(expressions.scalar(jump.address()));
      case Stmt.Asm asm -> inlineAsm.lower(asm, this::jump);
    }
  }

  Open begin(Stmt.Block block) {
    Open open = new Open(block, builder.scope(), guard);
    if (!block.declarations().isEmpty() && !body.isOutermost(block)) {
      builder.setScope(builder.scope().nested());
      builder.scope().setDeclarations(block.declarations());
    }
    for (Declaration declaration : block.declarations()) {
      if (declaration instanceof Variable variable
          && variable.storage() == Variable.Storage.AUTOMATIC) {
        memory.declare(variable);
      }
    }
    List<Stmt> statements = block.statements();
    for (int i = 0; i < statements.size(); i++) {
      lower(statements.get(i));
    }
    return open;
  }

  void end(Open open) {
    if (guard != open.outerGuard) {
      builder.setLocation(open.block.end());
      undoGuards(open.outerGuard);
      guard = open.outerGuard;
    }
    builder.setScope(open.outerScope);
  }

  /** What alloca gives lasts until the function returns, so the arrays beneath it must too. */
  void keepStack() {
    savedStacks.clear();
  }

  private void declare(Stmt.Declare declare) {
    Variable variable = declare.variable();
    Guard declared = declare.guard();
    if (variable.type().sizeVariable() != null) {
      savedStacks.put(Objects.requireNonNull(declared), builder.emit(Opcode.STACK_SAVE, Mode.I64));
      int alignment = Math.max(Symbols.ARRAY_ALIGNMENT, variable.alignment());
      Value space = builder.emit(Opcode.ALLOCA, Mode.I64, alignment, memory.size(variable.type()));
      builder.store(Mode.I64, memory.home(variable), 0, space);
    }
    if (declared != null && declared.cleanup() != null && context.settings().has(Flag.EXCEPTIONS)) {
      context
          .diagnostics()
          .report(GimplifierMessage.CLEANUP_WITH_EXCEPTIONS, declare.location(), variable);
    }
    Initializer initializer = declare.initializer();
    if (initializer != null) {
      Lvalues lvalues = expressions.lvalues();
      lvalues.initialize(lvalues.local(variable, variable.type()), initializer);
    }
    guard = declared != null ? declared : guard;
  }

  /** Emits the undoing of each guard that is not in force where {@code kept} is the innermost. */
  private void undoGuards(@Nullable Guard kept) {
    for (Guard each = guard; each != null && !each.isInForceAt(kept); each = each.outer()) {
      Expr cleanup = each.cleanup();
      if (cleanup != null) {
        expressions.discard(cleanup);
      }
      Value saved = savedStacks.get(each);
      if (saved != null) {
        builder.emit(Opcode.STACK_RESTORE, Mode.VOID, saved);
      }
    }
  }

  private void jump(Label label) {
    undoGuards(label.guard());
    builder.jump(blockOf(label));
  }

  private void branch(Stmt.If branch) {
    Stmt otherwise = branch.otherwise();
    Block thenBlock = builder.function().newBlock();
    Block elseBlock = builder.function().newBlock();
    Block join = otherwise == null ? elseBlock : builder.function().newBlock();
    expressions.conditions().branch(branch.condition(), thenBlock, elseBlock);
    builder.moveTo(thenBlock);
    lower(branch.then());
    if (otherwise != null) {
      builder.continueIn(join);
      builder.moveTo(elseBlock);
      lower(otherwise);
    }
    builder.continueIn(join);
  }

  private void loop(Stmt.Loop loop) {
    Expr condition = loop.condition();
    Expr step = loop.step();
    Block top = builder.function().newBlock();
    Block test = condition == null ? top : builder.function().newBlock();
    builder.continueIn(loop.testFirst() ? test : top);
    if (loop.testFirst() && condition != null) {
      test(condition, top, loop.exit());
      builder.moveTo(top);
    }
    lower(loop.body());
    placeIfUsed(loop.next());
    if (step != null) {
      builder.setLocation(step.location());
      expressions.discard(step);
    }
    builder.continueIn(test);
    if (!loop.testFirst() && condition != null) {
      test(condition, top, loop.exit());
    }
    builder.moveTo(blockOf(loop.exit()));
  }

  /** Macros wrap statements in {@code do ... while (0)}, which needs no blocks of its own. */
  private static boolean runsOnce(Stmt.Loop loop) {
    return !loop.testFirst()
        && loop.condition() instanceof Expr.IntegerConstant constant
        && constant.isZero();
  }

  /** For a label that only the statements before it can name. */
  private void placeIfUsed(Label label) {
    Block block = blocks.get(label);
    if (block != null) {
      builder.continueIn(block);
    }
  }

  private void test(Expr condition, Block top, Label exit) {
    builder.setLocation(condition.location());
    expressions.conditions().branch(condition, top, blockOf(exit));
  }

  private void select(Stmt.Switch selection) {
    Value[] value = expressions.evaluate(selection.value());
    Block otherwise = blockOf(Objects.requireNonNullElse(selection.otherwise(), selection.exit()));
    if (value.length == 1) {
      List<Builder.Arm> arms = new ArrayList<>(selection.cases().size());
      for (Stmt.Case each : selection.cases()) {
        arms.add(new Builder.Arm(each.low().value(), each.high().value(), blockOf(each.label())));
      }
      builder.switchOn(value[0], arms, otherwise);
    } else {
      for (Stmt.Case each : selection.cases()) {
        Block next = builder.function().newBlock();
        Value inside =
            builder.binary(
                Opcode.AND,
                compare(Operator.GREATER_EQUAL, value, each.low()),
                compare(Operator.LESS_EQUAL, value, each.high()));
        builder.branch(Condition.NE, inside, Constant.FALSE, blockOf(each.label()), next);
        builder.moveTo(next);
      }
      builder.jump(otherwise);
    }
    lower(selection.body());
    builder.continueIn(blockOf(selection.exit()));
  }

  private Value compare(Operator operator, Value[] value, Expr.IntegerConstant bound) {
    return expressions
        .arithmetic()
        .compare(operator, bound.type(), value, Integers.constant(bound))
        .value(builder);
  }
}
