package stagcc.front.sema;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AssignmentExpressionContext;
import stagcc.grammar.CParser.GotoStatementContext;
import stagcc.grammar.CParser.LabelContext;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Guard;
import stagcc.ir.generic.Label;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.source.SourceMap;
import stagcc.source.Suggestions;

/** Labels and what jumps to them (C23 6.8.2, 6.8.5.3 and 6.8.7), in the function under way. */
final class Jumps extends Topic {
  /**
   * A region that no jump may enter; one that has a {@code landing} minds only if that is used.
   * Those in force form a chain.
   */
  private record Barrier(
      String what, int location, LongJumps.@Nullable Landing landing, @Nullable Barrier outer) {}

  /** What to go back to at the end of a block. */
  record Mark(@Nullable Guard guard, @Nullable Barrier barrier, int localLabels) {
    static final Mark NOTHING = new Mark(null, null, 0);
  }

  record Loop(Stmt body, Label next, Label exit) {}

  private record Use(int location, @Nullable Barrier barrier, boolean jumps) {}

  /** A label that has a name, from its first mention. */
  private static final class Named {
    final Name name;
    final Label label;
    final List<Use> uses = new ArrayList<>(1);
    boolean placed;
    boolean mayBeUnused;
    @Nullable Barrier barrier;

    /** Null unless {@code __label__} declared it. */
    LongJumps.@Nullable Landing landing;

    @Nullable Barrier declaredBehind;

    Named(Name name, Label label) {
      this.name = name;
      this.label = label;
    }
  }

  private record OpenSwitch(Cases cases, @Nullable Barrier barrier) {}

  private final @Nullable Jumps enclosing;
  private final Map<Name, Named> labels = new LinkedHashMap<>();
  private final List<Named> localLabels = new ArrayList<>();
  private final List<LongJumps.Landing> landings = new ArrayList<>();
  private final Set<Label> addressed = new LinkedHashSet<>();

  /** Outside a function, labels belong to one that nobody sees. */
  private Function function;

  private @Nullable Guard guard;
  private @Nullable Barrier barrier;
  private @Nullable Label breakTarget;
  private @Nullable Label continueTarget;
  private @Nullable OpenSwitch innermostSwitch;

  Jumps(Analyzer sema, @Nullable Jumps enclosing) {
    super(sema);
    this.enclosing = enclosing;
    function = new Function("", types.error, Symbol.Linkage.NONE, SourceMap.NOWHERE);
  }

  void startFunction(Function started) {
    function = started;
    labels.clear();
    addressed.clear();
  }

  /** Checks the labels, and returns those whose address is taken. */
  List<Label> finishFunction() {
    labels.values().forEach(this::check);
    landings.forEach(sema.longJumps::check);
    landings.clear();
    return List.copyOf(addressed);
  }

  Mark mark() {
    return guard == null && barrier == null && localLabels.isEmpty()
        ? Mark.NOTHING
        : new Mark(guard, barrier, localLabels.size());
  }

  void leave(Mark mark) {
    guard = mark.guard;
    barrier = mark.barrier;
    while (localLabels.size() > mark.localLabels) {
      Named local = localLabels.removeLast();
      check(local);
      landings.add(requireNonNull(local.landing));
    }
  }

  Guard guard(Variable variable, @Nullable Expr cleanup) {
    guard = new Guard(variable, cleanup, guard);
    return guard;
  }

  boolean isInSwitch() {
    return innermostSwitch != null;
  }

  void noteAlloca(int location) {
    localLabels.forEach(local -> requireNonNull(local.landing).obstacle = location);
  }

  /** No jump from outside may lead to the rest of the innermost block. */
  void forbidEntry(String what, int location) {
    barrier = new Barrier(what, location, null, barrier);
  }

  /** Runs a body of the compiler's own making until a condition fails, then gives a value. */
  Expr repeat(Stmt body, Expr condition, Expr value) {
    int at = body.location();
    Stmt loop =
        new Stmt.Loop(
            condition,
            body,
            null,
            false,
            hidden(Label.Kind.CONTINUE, at),
            hidden(Label.Kind.BREAK, at),
            at);
    return new Expr.BlockValue(
        value.type(), new Stmt.Block(List.of(loop), List.of(), at, at), value, at);
  }

  private Label hidden(Label.Kind kind, int location) {
    return placed(kind, kind == Label.Kind.BREAK ? "break" : "continue", location);
  }

  private Label placed(Label.Kind kind, String name, int location) {
    Label label = new Label(kind, name, function);
    label.place(location, guard);
    return label;
  }

  Loop inLoop(Supplier<Stmt> body, int location) {
    Label outerBreak = breakTarget;
    Label outerContinue = continueTarget;
    Label exit = hidden(Label.Kind.BREAK, location);
    Label next = hidden(Label.Kind.CONTINUE, location);
    breakTarget = exit;
    continueTarget = next;
    Loop loop = new Loop(body.get(), next, exit);
    breakTarget = outerBreak;
    continueTarget = outerContinue;
    return loop;
  }

  Stmt inSwitch(Expr given, Supplier<Stmt> analysis, int location) {
    Expr value =
        given.type().isInteger()
            ? sema.conversions.promote(given)
            : invalid(StatementMessage.SWITCH_NOT_INTEGER, given.location(), given.type(), given);
    Cases cases = new Cases(report, given.type(), value.type());
    OpenSwitch outerSwitch = innermostSwitch;
    Label outerBreak = breakTarget;
    Label exit = hidden(Label.Kind.BREAK, location);
    innermostSwitch = new OpenSwitch(cases, barrier);
    breakTarget = exit;
    Stmt body = analysis.get();
    innermostSwitch = outerSwitch;
    breakTarget = outerBreak;
    cases.checkCoverage(scopes, location);
    Expr wide = value.type().size() < Integer.BYTES ? nodes.convert(value, types.signedInt) : value;
    return new Stmt.Switch(wide, body, cases.inOrder(), cases.otherwise(), exit, location);
  }

  void place(LabelContext tree, boolean mayBeUnused) {
    PpToken token = first(tree);
    if (token.getType() != CParser.LabelName) {
      placeCase(tree, token);
      return;
    }
    Named named = find(token.name());
    if (named.placed) {
      report.at(StatementMessage.DUPLICATE_LABEL, token.location(), token);
      report.at(DeclarationMessage.PREVIOUS_DEFINITION, named.label.location());
      return;
    }
    named.placed = true;
    named.mayBeUnused = mayBeUnused;
    named.barrier = barrier;
    named.label.place(token.location(), guard);
    sema.statements.emit(new Stmt.Place(named.label, token.location()));
  }

  private void placeCase(LabelContext tree, PpToken keyword) {
    int location = keyword.location();
    if (innermostSwitch == null) {
      report.at(StatementMessage.CASE_OUTSIDE_SWITCH, location, keyword);
      return;
    }
    Cases cases = innermostSwitch.cases;
    checkEntry(innermostSwitch.barrier, barrier, location);
    List<AssignmentExpressionContext> bounds = tree.assignmentExpression();
    if (bounds.isEmpty()) {
      Label label = placed(Label.Kind.CASE, "default", location);
      cases.addDefault(label);
      sema.statements.emit(new Stmt.Place(label, location));
      return;
    }
    Expr.IntegerConstant low = sema.constants.integerConstant(bounds.getFirst(), "a case label");
    Expr.IntegerConstant high =
        bounds.size() == 1 ? low : sema.constants.integerConstant(bounds.getLast(), "a case label");
    if (bounds.size() > 1) {
      report.extension(location, "case ranges");
    }
    if (low != null && high != null) {
      Label label =
          placed(
              Label.Kind.CASE,
              "case " + low.exact() + (high == low ? "" : " ... " + high.exact()),
              location);
      cases.add(low, high, label);
      sema.statements.emit(new Stmt.Place(label, location));
    }
  }

  /** GNU C's {@code __label__}. */
  void declareLocal(PpToken name) {
    report.extension(name.location(), "label declarations");
    Named named = new Named(name.name(), new Label(Label.Kind.NAMED, name.getText(), function));
    named.landing = sema.longJumps.prepare(named.label, name.location());
    barrier = new Barrier("", name.location(), named.landing, barrier);
    named.declaredBehind = barrier;
    localLabels.add(named);
  }

  private @Nullable Named findLocal(Name name) {
    for (Named local : localLabels.reversed()) {
      if (local.name == name) {
        return local;
      }
    }
    return null;
  }

  /** Notes a nested function's use of a label outside it, if that is what the name means. */
  private LongJumps.@Nullable Landing useOuter(PpToken name, boolean jumps) {
    for (Jumps owner = this;
        owner != null && !labels.containsKey(name.name());
        owner = owner.enclosing) {
      Named named = owner.findLocal(name.name());
      if (named != null && owner != this) {
        named.uses.add(new Use(name.location(), named.declaredBehind, jumps));
        if (!jumps) {
          owner.addressed.add(named.label);
        }
        return named.landing;
      } else if (named != null) {
        break;
      }
    }
    return null;
  }

  private Named find(Name name) {
    Named local = findLocal(name);
    return local != null
        ? local
        : labels.computeIfAbsent(
            name, _ -> new Named(name, new Label(Label.Kind.NAMED, name.text(), function)));
  }

  /** The label that a jump from here names. */
  Label target(PpToken name) {
    Named named = find(name.name());
    named.uses.add(new Use(name.location(), barrier, true));
    return named.label;
  }

  Expr addressOf(PpToken name) {
    if (sema.functions.current() == null) {
      return invalid(StatementMessage.UNDEFINED_LABEL, name.location(), name, "");
    }
    report.extension(name.location(), "taking the address of a label");
    LongJumps.Landing landing = useOuter(name, false);
    if (landing != null) {
      return sema.longJumps.address(landing, name.location());
    }
    Named named = find(name.name());
    named.uses.add(new Use(name.location(), barrier, false));
    addressed.add(named.label);
    return new Expr.LabelAddress(types.voidPointer, named.label, name.location());
  }

  Stmt jump(GotoStatementContext tree) {
    if (tree.name() != null) {
      LongJumps.Landing landing = useOuter(first(tree.name()), true);
      return landing != null
          ? sema.longJumps.jump(landing, at(tree))
          : new Stmt.Goto(target(first(tree.name())), at(tree));
    }
    report.extension(at(tree), "computed 'goto'");
    Type pointer = types.voidType.qualified(Type.CONST).pointer();
    return new Stmt.ComputedGoto(
        sema.assignments.convert(
            sema.expressions.expression(tree.expression()), pointer, Assignments.Purpose.ARGUMENT),
        at(tree));
  }

  /** {@code break} or {@code continue}. */
  Stmt leaveLoop(PpToken keyword) {
    boolean breaks = keyword.getType() == CParser.Break;
    Label target = breaks ? breakTarget : continueTarget;
    int location = keyword.location();
    if (target == null) {
      return new Stmt.Evaluate(
          invalid(
              StatementMessage.JUMP_OUTSIDE_LOOP,
              location,
              keyword,
              breaks ? " or a switch statement" : ""),
          location);
    }
    return new Stmt.Goto(target, location);
  }

  private void check(Named named) {
    if (!named.placed && !named.uses.isEmpty() && !report.isForgiven(named.name)) {
      List<String> placed =
          labels.values().stream()
              .filter(other -> other.placed)
              .map(other -> other.name.text())
              .toList();
      report.at(
          StatementMessage.UNDEFINED_LABEL,
          named.uses.getFirst().location,
          named.name,
          Suggestions.didYouMean(named.name.text(), placed));
    } else if (named.placed && named.uses.isEmpty() && !named.mayBeUnused) {
      report.at(StatementMessage.UNUSED_LABEL, named.label.location(), named.name);
    }
    for (Use use : named.uses) {
      if (use.jumps) {
        checkEntry(use.barrier, named.barrier, use.location);
      }
    }
  }

  private void checkEntry(@Nullable Barrier from, @Nullable Barrier to, int location) {
    for (Barrier crossed = to;
        crossed != null && !encloses(crossed, from);
        crossed = crossed.outer) {
      if (crossed.landing == null) {
        report.at(StatementMessage.JUMP_INTO_SCOPE, location, crossed.what);
        report.at(StatementMessage.SCOPE_STARTS, crossed.location);
        return;
      }
      crossed.landing.obstacle = location;
    }
  }

  private static boolean encloses(Barrier outer, @Nullable Barrier inner) {
    while (inner != null && inner != outer) {
      inner = inner.outer;
    }
    return inner == outer;
  }
}
