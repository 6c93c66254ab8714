package stagcc.front.sema;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AsmStatementContext;
import stagcc.grammar.CParser.BlockItemContext;
import stagcc.grammar.CParser.BlockStatementContext;
import stagcc.grammar.CParser.CompoundStatementContext;
import stagcc.grammar.CParser.DeclarationContext;
import stagcc.grammar.CParser.DoStatementContext;
import stagcc.grammar.CParser.ExpressionContext;
import stagcc.grammar.CParser.ExpressionStatementContext;
import stagcc.grammar.CParser.ForStatementContext;
import stagcc.grammar.CParser.GotoStatementContext;
import stagcc.grammar.CParser.IfStatementContext;
import stagcc.grammar.CParser.InfixOperatorContext;
import stagcc.grammar.CParser.LabelContext;
import stagcc.grammar.CParser.ReturnStatementContext;
import stagcc.grammar.CParser.SecondaryBlockContext;
import stagcc.grammar.CParser.StatementContext;
import stagcc.grammar.CParser.SwitchStatementContext;
import stagcc.grammar.CParser.WhileStatementContext;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Declaration;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.settings.Standard;
import stagcc.source.SourceMap;
import stagcc.source.Warning;

/** Statements and blocks (C23 6.8). Labels and jumps are {@link Jumps}'s. */
final class Statements extends Topic {
  /** A block that is being filled. */
  private static final class Open {
    final Jumps.Mark mark;
    final List<Stmt> statements = new ArrayList<>(2);
    List<Declaration> declarations = List.of();

    Open(Jumps.Mark mark) {
      this.mark = mark;
    }
  }

  private final Deque<Open> open = new ArrayDeque<>();
  private final Set<Stmt> fallthroughs = Collections.newSetFromMap(new IdentityHashMap<>());
  private int location;

  private final Layouts layouts;

  Statements(Analyzer sema) {
    super(sema);
    layouts = new Layouts(sema);
  }

  /** Whether the statement under way starts in the body of a macro. */
  boolean inMacro() {
    return SourceMap.isFromMacro(location);
  }

  /** The statements that say {@code [[fallthrough]]}. */
  Set<Stmt> fallthroughs() {
    return fallthroughs;
  }

  /** Adds a statement to the innermost block. Outside a function, nothing runs. */
  void emit(Stmt statement) {
    if (!open.isEmpty()) {
      open.getFirst().statements.add(statement);
    }
  }

  void evaluate(List<Expr> effects) {
    for (Expr effect : effects) {
      emit(new Stmt.Evaluate(effect, effect.location()));
    }
  }

  /** Notes that the innermost block declares something. */
  void list(Declaration declaration) {
    if (!open.isEmpty()) {
      Open block = open.getFirst();
      block.declarations = block.declarations.isEmpty() ? new ArrayList<>() : block.declarations;
      block.declarations.add(declaration);
    }
  }

  /** The outermost block shares its scope with the parameters. */
  Stmt.Block functionBody(
      CompoundStatementContext tree, Scopes.Closed parameters, Runnable prologue) {
    scopes.reopen(parameters);
    open.push(new Open(sema.jumps.mark()));
    prologue.run();
    items(tree, tree.getChildCount() - 1);
    return close(tree);
  }

  private void openBlock() {
    scopes.open();
    open.push(new Open(sema.jumps.mark()));
  }

  private Stmt.Block close(ParserRuleContext tree) {
    Open block = open.pop();
    sema.jumps.leave(block.mark);
    Scopes.Closed scope = scopes.close();
    if (scope != Scopes.Closed.EMPTY) {
      sema.declarations.checkUnused(scope);
    }
    return new Stmt.Block(block.statements, block.declarations, at(tree), at(tree.stop));
  }

  /** GNU C's statement expression, whose value is that of its last statement. */
  Expr blockValue(CompoundStatementContext tree) {
    if (sema.functions.current() == null) {
      return invalid(StatementMessage.STATEMENT_OUTSIDE_FUNCTION, at(tree));
    }
    report.extension(at(tree), "statement expressions");
    int outer = location;
    openBlock();
    sema.jumps.forbidEntry("a statement expression", at(tree));
    int last = tree.getChildCount() - 2;
    while (tree.getChild(last) instanceof BlockItemContext empty
        && empty.start.getType() == CParser.Semicolon) {
      last--;
    }
    ExpressionContext result =
        tree.getChild(last) instanceof BlockItemContext item
                && item.statement() instanceof ExpressionStatementContext statement
            ? statement.expression()
            : null;
    items(tree, result == null ? last + 1 : last);
    Expr value =
        result == null ? null : sema.conversions.value(sema.expressions.expression(result));
    Stmt.Block block = close(tree);
    location = outer;
    return new Expr.BlockValue(
        value == null ? types.voidType : value.type().unqualified(), block, value, at(tree));
  }

  private void items(CompoundStatementContext tree, int end) {
    boolean afterStatement = false;
    for (int i = 1; i < end; i++) {
      BlockItemContext item = (BlockItemContext) tree.getChild(i);
      List<Attributes.Written> attributes =
          item.getChildCount() == 1 ? List.of() : sema.attributes.among(item);
      location = at(item);
      if (item.children.getLast() instanceof StatementContext statement) {
        afterStatement = true;
        statement(statement, attributes);
        layouts.checkIndentation(statement, tree.getChild(i + 1));
        if (!attributes.isEmpty()) {
          checkFallthrough(attributes, tree.getChild(i + 1));
        }
        continue;
      }
      switch (item.children.getLast()) {
        case DeclarationContext declaration -> {
          if (afterStatement) {
            report.at(StatementMessage.DECLARATION_AFTER_STATEMENT, at(item));
            report.requires(Standard.C99, at(item), "declarations after statements");
          }
          afterStatement = false;
          sema.declarations.declaration(declaration, attributes);
        }
        case LabelContext label -> {
          BlockItemContext next =
              tree.getChild(i + 1) instanceof BlockItemContext following ? following : null;
          if (next == null || next.children.getLast() instanceof DeclarationContext) {
            report.requires(Standard.C23, at(label), "a label that no statement follows");
          }
          sema.jumps.place(
              label, !attributes.isEmpty() || (next != null && next.getChildCount() > 1));
        }
        default -> {
          if (i > 1
              && ((BlockItemContext) tree.getChild(i - 1)).start.getType()
                  != item.start.getType()) {
            report.at(StatementMessage.LATE_LABEL_DECLARATION, at(item));
          }
          item.name().forEach(name -> sema.jumps.declareLocal(first(name)));
        }
      }
    }
  }

  /** C23 6.7.13.6: what follows a fall must be where it lands. */
  private void checkFallthrough(List<Attributes.Written> attributes, ParseTree next) {
    Attributes.Written fall = Attributes.find(attributes, AttributeKind.FALLTHROUGH);
    if (fall != null
        && sema.jumps.isInSwitch()
        && next instanceof BlockItemContext item
        && item.label() == null
        && item.start.getType() != CParser.Semicolon
        && item.start.getType() != CParser.LeftBrace) {
      sema.attributes.misplaced(fall);
    }
  }

  /** The body of an {@code if}, a {@code switch} or a loop: a block of its own, braces or not. */
  private Stmt secondary(SecondaryBlockContext tree) {
    if (tree.children.getFirst() instanceof BlockStatementContext only) {
      return block(only.compoundStatement());
    }
    openBlock();
    List<Attributes.Written> attributes =
        tree.getChildCount() == 1 ? List.of() : sema.attributes.among(tree);
    for (int i = 0; i < tree.getChildCount() - 1; i++) {
      if (tree.getChild(i) instanceof LabelContext label) {
        sema.jumps.place(label, !attributes.isEmpty());
      }
    }
    location = at(tree);
    statement((StatementContext) tree.children.getLast(), attributes);
    return simplest(close(tree));
  }

  private static Stmt simplest(Stmt.Block block) {
    return block.statements().size() == 1 && block.declarations().isEmpty()
        ? block.statements().getFirst()
        : block;
  }

  private Stmt block(CompoundStatementContext tree) {
    openBlock();
    items(tree, tree.getChildCount() - 1);
    return close(tree);
  }

  private void statement(StatementContext tree, List<Attributes.Written> attributes) {
    int at = at(tree);
    for (Attributes.Written attribute : attributes) {
      boolean fits =
          attribute.kind() == AttributeKind.FALLTHROUGH
              ? tree.start.getType() == CParser.Semicolon && sema.jumps.isInSwitch()
              : !attribute.isStandard() || attribute.kind() == AttributeKind.UNUSED;
      if (!fits) {
        sema.attributes.misplaced(attribute);
      }
    }
    switch (tree.start.getType()) {
      case CParser.LeftBrace -> emit(block((CompoundStatementContext) tree.getChild(0)));
      case CParser.If, CParser.Switch, CParser.While, CParser.Do, CParser.For -> {
        openBlock();
        emit(
            tree instanceof IfStatementContext selection
                ? selection(selection)
                : controlling(tree));
        emit(simplest(close(tree)));
      }
      case CParser.Goto -> emit(sema.jumps.jump((GotoStatementContext) tree));
      case CParser.Break, CParser.Continue -> emit(sema.jumps.leaveLoop(first(tree)));
      case CParser.Return -> emit(returning(((ReturnStatementContext) tree).expression(), at));
      case CParser.Asm -> emit(sema.assembly.statement((AsmStatementContext) tree));
      case CParser.Semicolon -> {
        if (Attributes.has(attributes, AttributeKind.FALLTHROUGH)) {
          Stmt marker = new Stmt.Block(List.of(), List.of(), at, at);
          fallthroughs.add(marker);
          emit(marker);
        }
      }
      default -> {
        if (!declaresWithUnknownType(tree)) {
          emit(new Stmt.Evaluate(discarded((ExpressionContext) tree.getChild(0)), at));
        }
      }
    }
  }

  /** {@code Missing *name = ...;} parses as a product, but is better reported as a declaration. */
  private boolean declaresWithUnknownType(StatementContext tree) {
    ParseTree run = tree.getChild(0).getChild(0);
    if (tree.start.getType() == CParser.Identifier
        && run.getChild(1) instanceof InfixOperatorContext star
        && star.start.getType() == CParser.Star
        && scopes.ordinary.find(first(tree).name()) == null
        && run.getChild(0) instanceof ParserRuleContext type
        && type.start == type.stop
        && run.getChild(2) instanceof ParserRuleContext declarator
        && declarator.stop.getType() == CParser.Identifier) {
      sema.typeSpecifiers.reportUnknownType(first(tree));
      report.forgive(((PpToken) declarator.stop).name());
      return true;
    }
    return false;
  }

  private Expr discarded(ExpressionContext tree) {
    Expr expr = sema.expressions.expression(tree);
    sema.suspicions.discarded(expr);
    return sema.conversions.value(expr);
  }

  private Expr condition(ExpressionContext tree) {
    sema.suspicions.assignmentAsCondition(tree);
    return sema.conversions.condition(sema.expressions.expression(tree));
  }

  private Stmt controlling(StatementContext statement) {
    int at = at(statement);
    return switch (statement) {
      case SwitchStatementContext tree ->
          sema.jumps.inSwitch(
              sema.conversions.value(sema.expressions.expression(tree.expression())),
              () -> secondary(tree.secondaryBlock()),
              at);
      case WhileStatementContext tree -> {
        Expr condition = condition(tree.expression());
        Jumps.Loop loop = sema.jumps.inLoop(() -> secondary(tree.secondaryBlock()), at);
        yield new Stmt.Loop(condition, loop.body(), null, true, loop.next(), loop.exit(), at);
      }
      case DoStatementContext tree -> {
        Jumps.Loop loop = sema.jumps.inLoop(() -> secondary(tree.secondaryBlock()), at);
        yield new Stmt.Loop(
            condition(tree.expression()), loop.body(), null, false, loop.next(), loop.exit(), at);
      }
      default -> iteration((ForStatementContext) statement);
    };
  }

  private Stmt selection(IfStatementContext tree) {
    Expr condition = condition(tree.expression());
    List<SecondaryBlockContext> arms = tree.secondaryBlock();
    SecondaryBlockContext last = arms.getLast();
    layouts.checkArms(tree);
    Stmt then =
        report.skipping(
            condition instanceof Expr.IntegerConstant known && known.isZero(),
            () -> secondary(arms.getFirst()));
    Stmt otherwise =
        arms.size() == 1
            ? null
            : report.skipping(
                condition instanceof Expr.IntegerConstant known && !known.isZero(),
                () -> secondary(last));
    return new Stmt.If(condition, then, otherwise, at(tree));
  }

  private Stmt iteration(ForStatementContext tree) {
    int at = at(tree);
    if (tree.declaration() != null) {
      report.requires(Standard.C99, at(tree.declaration()), "a declaration in a 'for' loop");
      sema.declarations.declaration(tree.declaration(), sema.attributes.among(tree));
      if (!since(Standard.C23)) {
        checkLoopDeclarations();
      }
    } else if (tree.first != null) {
      emit(new Stmt.Evaluate(discarded(tree.first), at(tree.first)));
    }
    Expr condition = tree.condition == null ? null : condition(tree.condition);
    Expr step = tree.step == null ? null : discarded(tree.step);
    Jumps.Loop loop = sema.jumps.inLoop(() -> secondary(tree.secondaryBlock()), at);
    return new Stmt.Loop(condition, loop.body(), step, true, loop.next(), loop.exit(), at);
  }

  /** C17 6.8.5: a loop declares only objects, and only automatic ones. */
  private void checkLoopDeclarations() {
    Scopes.Closed scope = scopes.close();
    scopes.reopen(scope);
    for (Scopes.Binding<Entity> binding : scope.ordinary()) {
      if (!(binding.meaning().declaration instanceof Variable variable && !variable.isStatic())
          && !binding.meaning().implicit) {
        report.at(StatementMessage.LOOP_DECLARATION, binding.location(), binding.name());
      }
    }
    scope.tags().stream()
        .filter(tag -> tag.meaning().isComplete())
        .forEach(
            tag ->
                report.at(
                    StatementMessage.LOOP_DECLARATION, tag.location(), tag.meaning().toString()));
  }

  /** C23 6.8.7.5. */
  private Stmt returning(@Nullable ExpressionContext tree, int at) {
    Function function = requireNonNull(sema.functions.current());
    Type result = function.signature().result();
    if (function.has(Attribute.NORETURN) && !function.has(Attribute.BUILTIN)) {
      report.at(StatementMessage.RETURN_FROM_NORETURN, at, function);
    }
    if (tree == null) {
      if (!result.isVoid() && (since(Standard.C99) || report.wants(Warning.RETURN_TYPE))) {
        report.at(StatementMessage.RETURN_WITHOUT_VALUE, at, function, result);
      }
      return new Stmt.Return(null, at);
    }
    Expr value = sema.conversions.value(sema.expressions.expression(tree));
    if (result.isVoid()) {
      if (value.type().isVoid()) {
        report.extension(at, "returning an expression from a void function");
      } else {
        report.at(StatementMessage.RETURN_WITH_VALUE, at, function, value);
      }
      return new Stmt.Return(nodes.convert(value, result), at);
    }
    value = sema.assignments.convert(value, result, Assignments.Purpose.RETURN);
    sema.suspicions.returned(value);
    return new Stmt.Return(value, at);
  }
}
