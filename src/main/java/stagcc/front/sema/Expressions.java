package stagcc.front.sema;

import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Precedence;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AssignmentExpressionContext;
import stagcc.grammar.CParser.CastExpressionContext;
import stagcc.grammar.CParser.CompoundLiteralContext;
import stagcc.grammar.CParser.ExpressionContext;
import stagcc.grammar.CParser.InfixOperatorContext;
import stagcc.grammar.CParser.ParenthesizedContext;
import stagcc.grammar.CParser.PostfixOperatorContext;
import stagcc.grammar.CParser.PrimaryExpressionContext;
import stagcc.grammar.CParser.TypeNameContext;
import stagcc.grammar.CParser.UnaryExpressionContext;
import stagcc.ir.generic.Expr;

/** Walks the parse tree of an expression (C23 6.5), and hands each operator to its topic. */
final class Expressions extends Topic {
  private static final int ASSIGNMENT = 1;
  private static final int CONDITIONAL = 2;

  /** A flat run of operands and operators, read from left to right. */
  private static final class Run {
    final List<ParseTree> items;
    int next;

    /** The outermost operator of what was read last, unless that was a single operand. */
    @Nullable PpToken outermost;

    Run(List<ParseTree> items) {
      this.items = items;
    }
  }

  Expressions(Analyzer sema) {
    super(sema);
  }

  Expr expression(ExpressionContext tree) {
    Expr result = assignment((AssignmentExpressionContext) tree.children.getFirst());
    for (int i = 2; i < tree.getChildCount(); i += 2) {
      Expr first = sema.conversions.value(result);
      Expr second = value((AssignmentExpressionContext) tree.getChild(i));
      result =
          second.type().isError()
              ? second
              : new Expr.Sequence(
                  second.type().unqualified(), first, second, token(tree, i - 1).location());
    }
    return result;
  }

  /** An expression as an operand: arrays and functions have decayed. */
  Expr value(AssignmentExpressionContext tree) {
    return sema.conversions.value(assignment(tree));
  }

  Expr assignment(AssignmentExpressionContext tree) {
    return tree.children.size() == 1
        ? cast((CastExpressionContext) tree.children.getFirst())
        : climb(new Run(tree.children), ASSIGNMENT);
  }

  /** Precedence climbing: reads operators that bind at least as tightly as {@code least}. */
  private Expr climb(Run run, int least) {
    Expr left = cast((CastExpressionContext) run.items.get(run.next++));
    PpToken leftOperator = null;
    while (run.next < run.items.size()) {
      InfixOperatorContext infix = (InfixOperatorContext) run.items.get(run.next);
      PpToken operator = first(infix);
      int precedence = precedence(operator.getType());
      if (precedence < least) {
        break;
      }
      boolean negated =
          leftOperator == null
              && ((ParserRuleContext) run.items.get(run.next - 1)).start.getType() == CParser.Not;
      run.next++;
      if (precedence == ASSIGNMENT) {
        left = sema.assignments.assign(operator, left, climb(run, ASSIGNMENT));
      } else if (precedence == CONDITIONAL) {
        left = conditional(left, infix, run);
      } else {
        int skipper =
            left instanceof Expr.IntegerConstant constant
                ? (constant.isZero() ? CParser.AndAnd : CParser.OrOr)
                : Token.INVALID_TYPE;
        Expr right =
            operator.getType() == skipper
                ? report.skipping(true, () -> climb(run, precedence + 1))
                : climb(run, precedence + 1);
        sema.suspicions.grouping(leftOperator, operator, run.outermost, negated, right);
        left = sema.operators.binary(operator, left, right);
      }
      leftOperator = operator;
    }
    run.outermost = leftOperator;
    return left;
  }

  /** How tightly an infix operator binds; assignment is the loosest. */
  private static int precedence(int type) {
    int binary = Precedence.of(type);
    return binary != 0 ? CONDITIONAL + binary : type == CParser.Question ? CONDITIONAL : ASSIGNMENT;
  }

  private Expr conditional(Expr test, InfixOperatorContext infix, Run run) {
    int location = at(infix);
    ExpressionContext middle = infix.expression();
    if (middle == null) {
      report.extension(location, "omitting the middle operand of '?:'");
      Expr otherwise = climb(run, CONDITIONAL);
      return nodes.let(
          sema.conversions.value(test),
          shared ->
              sema.operators.conditional(
                  sema.conversions.condition(shared), shared, otherwise, location));
    }
    Expr condition = sema.conversions.condition(test);
    Expr then =
        report.skipping(
            condition instanceof Expr.IntegerConstant known && known.isZero(),
            () -> expression(middle));
    Expr otherwise =
        report.skipping(
            condition instanceof Expr.IntegerConstant known && !known.isZero(),
            () -> climb(run, CONDITIONAL));
    return sema.operators.conditional(condition, then, otherwise, location);
  }

  private Expr cast(CastExpressionContext tree) {
    List<ParseTree> children = tree.children;
    if (children.size() == 1) {
      return unary((UnaryExpressionContext) children.getFirst());
    }
    if (children.get(1) instanceof ParenthesizedContext parenthesized) {
      return parenthesized(parenthesized);
    }
    if (children.getLast() instanceof CompoundLiteralContext literal) {
      return compoundLiteral(tree.typeName(), literal, at(tree));
    }
    Declared target = sema.declarators.typeName((TypeNameContext) children.get(1));
    CastExpressionContext written = (CastExpressionContext) children.getLast();
    Expr operand = cast(written);
    Expr result = sema.conversions.cast(operand, target.type, at(tree));
    if (operand instanceof Expr.RealConstant
        && result instanceof Expr.IntegerConstant integer
        && !isOneToken(written)) {
      // C23 6.6 lets an integer constant expression cast only a floating constant itself.
      result =
          Folder.wrap(
              integer.type(),
              integer.exact(),
              new Expr.Folded(new Expr.Convert(integer.type(), operand, at(tree))),
              at(tree));
    }
    return nodes.after(target.effects, result);
  }

  /** Whether a tree is one token in any number of parentheses. */
  private static boolean isOneToken(ParseTree tree) {
    return switch (tree) {
      case ParenthesizedContext _ -> tree.getChildCount() == 2 && isOneToken(tree.getChild(0));
      case CastExpressionContext _ when tree.getChild(1) instanceof ParenthesizedContext inner ->
          isOneToken(inner);
      default ->
          tree.getChildCount() == 0 || (tree.getChildCount() == 1 && isOneToken(tree.getChild(0)));
    };
  }

  private Expr parenthesized(ParenthesizedContext tree) {
    Expr inner =
        tree.children.getFirst() instanceof ExpressionContext expression
            ? expression(expression)
            : sema.statements.blockValue(tree.compoundStatement());
    return postfixes(inner, tree, 2);
  }

  private Expr compoundLiteral(TypeNameContext type, CompoundLiteralContext tree, int location) {
    Declared declared = sema.declarators.typeName(type, Specified.Place.COMPOUND_LITERAL);
    return postfixes(
        sema.initializers.compoundLiteral(declared, tree.bracedInitializer(), location), tree, 1);
  }

  private Expr unary(UnaryExpressionContext tree) {
    if (tree.children.getFirst() instanceof PrimaryExpressionContext primary) {
      if (tree.children.size() > 1
          && tree.start.getType() == CParser.Identifier
          && tree.children.get(1) instanceof PostfixOperatorContext call
          && call.start.getType() == CParser.LeftParen) {
        return postfixes(sema.calls.named(first(tree), call), tree, 2);
      }
      return postfixes(sema.primaries.primary(primary), tree, 1);
    }
    return switch (tree.start.getType()) {
      case CParser.Sizeof, CParser.Alignof -> size(tree);
      case CParser.AndAnd -> sema.jumps.addressOf(first(tree.name()));
      default -> prefix(first(tree), cast((CastExpressionContext) tree.children.getLast()));
    };
  }

  private Expr prefix(PpToken operator, Expr operand) {
    return switch (operator.getType()) {
      case CParser.PlusPlus, CParser.MinusMinus ->
          sema.assignments.increment(operator, operand, false);
      case CParser.Ampersand -> sema.accesses.addressOf(operand, operator.location());
      case CParser.Star, CParser.AnyLength ->
          sema.accesses.dereference(operand, operator.location());
      case CParser.RealPart, CParser.ImaginaryPart -> sema.accesses.part(operand, operator);
      default -> sema.operators.unary(operator, operand);
    };
  }

  /** Applies the postfix operators that are the children of a node from {@code start} on. */
  Expr postfixes(Expr operand, ParserRuleContext tree, int start) {
    for (int i = start;
        i < tree.children.size() && tree.children.get(i) instanceof PostfixOperatorContext postfix;
        i++) {
      PpToken operator = first(postfix);
      operand =
          switch (operator.getType()) {
            case CParser.LeftBracket ->
                sema.accesses.subscript(
                    operand,
                    expression((ExpressionContext) postfix.children.get(1)),
                    operator.location());
            case CParser.LeftParen ->
                sema.calls.call(operand, sema.calls.arguments(postfix), operand.location());
            case CParser.Dot, CParser.Arrow ->
                sema.accesses.member(
                    operand, operator.getType() == CParser.Arrow, (PpToken) postfix.stop);
            default -> sema.assignments.increment(operator, operand, true);
          };
    }
    return operand;
  }

  private Expr size(UnaryExpressionContext tree) {
    TypeNameContext typeName = tree.typeName();
    if (typeName != null && tree.compoundLiteral() == null) {
      Declared declared = sema.declarators.typeName(typeName);
      return sema.accesses.measure(first(tree), declared.type, declared.effects, null);
    }
    Expr operand =
        report.skipping(
            true,
            () ->
                typeName != null
                    ? compoundLiteral(typeName, tree.compoundLiteral(), at(typeName))
                    : tree.parenthesized() != null
                        ? parenthesized(tree.parenthesized())
                        : unary(tree.unaryExpression()));
    return sema.accesses.measure(first(tree), operand.type(), List.of(), operand);
  }
}
