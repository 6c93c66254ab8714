package stagcc.front.sema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.EnumType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Frame;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Label;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.source.SourceFile;
import stagcc.source.SourceMap;
import stagcc.source.Warning;

/**
 * Warnings that depend on where control can go: running off the end, falling into a case, and
 * reading a variable that nothing can have set. One walk in source order finds them all. It errs
 * towards "unreachable" and "perhaps set", so it misses some mistakes and invents none.
 */
final class FlowWarnings {
  /** How far before a case label a comment may say that the fall is meant. */
  private static final int COMMENT_REACH = 400;

  /** A variable that has had no value so far. */
  private static final class Unset {
    final int repetition;
    Expr.@Nullable Reference firstRead;

    Unset(int repetition) {
      this.repetition = repetition;
    }
  }

  private final Reporter report;
  private final Set<Stmt> fallthroughs;
  private final Set<Label> reached = new HashSet<>();
  private final Map<Variable, Unset> unset = new LinkedHashMap<>();

  /** Those that a nested function may set. */
  private final Set<Variable> shared = new HashSet<>();

  private boolean reachable = true;

  /** Grows inside a loop, and after a label: there, what follows may also have come before. */
  private int repetition;

  /**
   * Where the last statement since a case label was, and a fall that matters if any code follows.
   */
  private int lastAction;

  private int pendingFall;

  /**
   * The loops between here and the innermost switch. Cases inside one, as in Duff's device, may
   * fall.
   */
  private int loopsInSwitch;

  /** How many times a variable has been changed so far. */
  private int changes;

  private FlowWarnings(Reporter report, Set<Stmt> fallthroughs) {
    this.report = report;
    this.fallthroughs = fallthroughs;
  }

  static void check(Function function, Stmt.Block body, Set<Stmt> fallthroughs, Reporter report) {
    if (!report.wants(Warning.RETURN_TYPE)
        && !report.wants(Warning.UNINITIALIZED)
        && !report.wants(Warning.SEQUENCE_POINT)
        && !report.wants(Warning.IMPLICIT_FALLTHROUGH)) {
      return;
    }
    FlowWarnings flow = new FlowWarnings(report, fallthroughs);
    flow.reached.addAll(function.addressedLabels());
    Frame frame = function.frame();
    if (frame != null) {
      flow.shared.addAll(frame.shared());
    }
    flow.walk(body);
    flow.unset.values().stream()
        .map(variable -> variable.firstRead)
        .filter(Objects::nonNull)
        .forEach(flow::reportUnset);
    if (flow.reachable
        && !function.signature().result().isVoid()
        && !function.name().equals("main")
        && !function.has(Attribute.NORETURN)) {
      report.at(StatementMessage.MISSING_RETURN, body.end(), function);
    }
  }

  private void walk(@Nullable Stmt statement) {
    switch (statement) {
      case null -> {}
      case Stmt.Block block -> {
        block.statements().forEach(this::walk);
        lastAction = fallthroughs.contains(block) ? SourceMap.NOWHERE : lastAction;
      }
      case Stmt.Declare declare -> {
        Type type = declare.variable().type();
        if (declare.initializer() != null) {
          act(declare);
          declare.initializer().elements().forEach(element -> walkWhole(element.value()));
        } else if (type.isScalar()
            && !type.isComplex()
            && !type.isVolatile()
            && declare.variable().assemblerName() == null
            && declare.guard() == null
            && !shared.contains(declare.variable())) {
          unset.put(declare.variable(), new Unset(repetition));
        }
      }
      case Stmt.Evaluate evaluate -> {
        if (!(Trees.withoutConversions(evaluate.expression()) instanceof Expr.IntegerConstant)) {
          act(evaluate);
        }
        walkWhole(evaluate.expression());
      }
      case Stmt.If choice -> {
        act(choice);
        branch(choice.condition(), () -> walk(choice.then()), () -> walk(choice.otherwise()));
      }
      case Stmt.Loop loop -> loop(loop);
      case Stmt.Switch choice -> select(choice);
      case Stmt.Place place -> place(place);
      case Stmt.Goto jump -> {
        reach(jump.label());
        stop();
      }
      case Stmt.ComputedGoto jump -> {
        walk(jump.address());
        stop();
      }
      case Stmt.Return leave -> {
        walkWhole(leave.value());
        stop();
      }
      case Stmt.Asm asm -> {
        act(asm);
        Declared.joined(asm.outputs(), asm.inputs()).forEach(operand -> set(operand.value()));
        asm.labels().forEach(this::reach);
      }
    }
  }

  private void act(Stmt statement) {
    if (pendingFall != SourceMap.NOWHERE) {
      report.at(StatementMessage.IMPLICIT_FALLTHROUGH, pendingFall);
    }
    pendingFall = SourceMap.NOWHERE;
    lastAction = statement.location();
  }

  private void stop() {
    reachable = false;
    pendingFall = SourceMap.NOWHERE;
  }

  private void reach(Label label) {
    if (reachable) {
      reached.add(label);
    }
  }

  private void branch(Expr condition, Runnable then, Runnable otherwise) {
    walk(condition);
    boolean before = reachable;
    reachable = before && !isAlways(condition, false);
    then.run();
    boolean afterThen = reachable;
    reachable = before && !isAlways(condition, true);
    otherwise.run();
    reachable |= afterThen;
  }

  private static boolean isAlways(@Nullable Expr condition, boolean truth) {
    return switch (condition) {
      case null -> truth;
      case Expr.IntegerConstant constant -> constant.isZero() != truth;
      case Expr.AddressOf _ -> truth;
      case Expr.Unary unary when unary.kind() == Expr.Unary.Kind.NOT ->
          isAlways(unary.operand(), !truth);
      case Expr.Binary binary when binary.operator().isLogical() ->
          (binary.operator() == Operator.OR_ELSE) == truth
              ? isAlways(binary.left(), truth) || isAlways(binary.right(), truth)
              : isAlways(binary.left(), truth) && isAlways(binary.right(), truth);
      case Expr.Sequence sequence -> isAlways(sequence.second(), truth);
      case Expr.Convert convert ->
          convert.type().size() >= convert.operand().type().size()
              && isAlways(convert.operand(), truth);
      case Expr.BuiltinCall call when call.builtin() == Builtin.EXPECT ->
          isAlways(call.arguments().getFirst(), truth);
      default -> false;
    };
  }

  private void loop(Stmt.Loop loop) {
    boolean repeats = !isAlways(loop.condition(), false);
    boolean ends = false;
    repetition += repeats ? 1 : 0;
    if (loop.testFirst()) {
      pendingFall = SourceMap.NOWHERE; // gcc does not notice a fall into a loop.
      act(loop);
      walk(loop.condition());
      ends = reachable;
      reachable &= repeats;
    }
    loopsInSwitch++;
    walk(loop.body());
    loopsInSwitch--;
    reachable |= reached.contains(loop.next());
    walk(loop.step());
    if (!loop.testFirst()) {
      walk(loop.condition());
    }
    reachable =
        ((ends || reachable) && !isAlways(loop.condition(), true)) || reached.contains(loop.exit());
    repetition -= repeats ? 1 : 0;
  }

  private void select(Stmt.Switch choice) {
    act(choice);
    walk(choice.value());
    if (!(choice.value() instanceof Expr.IntegerConstant)) {
      choice.cases().forEach(each -> reach(each.label()));
      boolean listed =
          Trees.withoutConversions(choice.value()).type().plain() instanceof EnumType type
              && type.enumerators().size() <= choice.cases().size();
      if (choice.otherwise() != null || !listed) {
        reach(choice.otherwise() == null ? choice.exit() : choice.otherwise());
      }
    }
    reachable = false;
    int outerLoops = loopsInSwitch;
    loopsInSwitch = 0;
    walk(choice.body());
    loopsInSwitch = outerLoops;
    pendingFall = SourceMap.NOWHERE;
    reachable |= reached.contains(choice.exit());
  }

  private void place(Stmt.Place place) {
    if (place.label().kind() != Label.Kind.CASE) {
      repetition++;
    } else if (reachable
        && loopsInSwitch == 0
        && lastAction != SourceMap.NOWHERE
        && !SourceMap.isFromMacro(place.location())
        && !hasFallthroughComment(place.location())) {
      pendingFall = place.location();
    }
    lastAction = SourceMap.NOWHERE;
    reachable |= reached.contains(place.label());
  }

  private boolean hasFallthroughComment(int label) {
    SourceFile file = report.sources().file(label);
    int end = label - file.base();
    int start =
        Math.clamp(
            report.sources().inFile(lastAction) - file.base(),
            Math.max(0, end - COMMENT_REACH),
            end);
    String before =
        new String(file.text().bytes(), start, end - start, ISO_8859_1).toLowerCase(Locale.ROOT);
    return before.contains("fall") || before.contains("thr") || before.contains("no break");
  }

  /** Only an expression that changes a variable inside itself can do so out of order. */
  private void walkWhole(@Nullable Expr expr) {
    int expected =
        changes
            + (expr instanceof Expr.Assign assign
                ? change(assign.target())
                : expr instanceof Expr.Update update ? change(update.target()) : 0);
    walk(expr);
    if (expr != null && changes > expected && report.wants(Warning.SEQUENCE_POINT)) {
      Sequencing.check(expr, report);
    }
  }

  private static int change(Expr target) {
    return target instanceof Expr.Reference ? 1 : 0;
  }

  private void walk(@Nullable Expr expr) {
    switch (expr) {
      case null -> {}
      case Expr.Reference reference -> read(reference);
      case Expr.Assign assign -> {
        walk(assign.value());
        set(assign.target());
        changes += change(assign.target());
      }
      case Expr.Update update -> {
        walk(update.target());
        walk(update.value());
        changes += change(update.target());
      }
      case Expr.AddressOf address -> set(address.operand());
      case Expr.Convert convert
          when convert.type().isVoid() && convert.operand() instanceof Expr.Reference -> {}
      case Expr.Conditional choice ->
          branch(choice.condition(), () -> walk(choice.then()), () -> walk(choice.otherwise()));
      case Expr.Binary binary when binary.operator() == Operator.AND_THEN ->
          branch(binary.left(), () -> walk(binary.right()), () -> {});
      case Expr.Binary binary when binary.operator() == Operator.OR_ELSE ->
          branch(binary.left(), () -> {}, () -> walk(binary.right()));
      case Expr.BlockValue block -> {
        walk(block.block());
        walk(block.value());
      }
      case Expr.BuiltinCall call
          when call.builtin() == Builtin.UNREACHABLE || call.builtin() == Builtin.TRAP ->
          stop();
      case Expr.BuiltinCall call
          when call.builtin() == Builtin.CONSTANT_P || call.builtin() == Builtin.OBJECT_SIZE -> {}
      default -> {
        expr.operands().forEach(this::walk);
        // A pointer to a void function might be to one that never returns.
        if (expr instanceof Expr.Call call
            && (Trees.callee(call) instanceof Function callee
                ? callee.has(Attribute.NORETURN)
                : call.type().isVoid())) {
          stop();
        }
      }
    }
  }

  private void set(Expr target) {
    if (Trees.symbol(target) instanceof Variable variable) {
      unset.remove(variable);
    } else {
      walk(target);
    }
  }

  private void read(Expr.Reference reference) {
    Variable variable = Trees.variable(reference);
    Unset state = unset.get(variable);
    if (reachable && state != null) {
      if (state.repetition == repetition) {
        unset.remove(variable);
        reportUnset(reference);
      } else if (state.firstRead == null) {
        state.firstRead = reference;
      }
    }
  }

  private void reportUnset(Expr.Reference read) {
    report.at(StatementMessage.UNINITIALIZED, read.location(), read.symbol(), read);
    report.at(ExpressionMessage.DECLARED_HERE, read.symbol().location(), read.symbol());
  }
}
