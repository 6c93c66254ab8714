package stagcc.front.sema;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Variable;

/** Finds a variable that one expression changes and also uses, in no fixed order (C23 6.5.1). */
final class Sequencing {
  /**
   * What an expression does to named variables.
   *
   * @param pending the writes that need not be over when its value is known
   */
  private record Effects(Set<Variable> reads, Set<Variable> writes, Set<Variable> pending) {
    Effects() {
      this(new HashSet<>(), new HashSet<>(), new HashSet<>());
    }

    void add(Effects other) {
      reads.addAll(other.reads);
      writes.addAll(other.writes);
      pending.addAll(other.pending);
    }
  }

  /** Sets are copied on the way up, so a long chain is not followed to its end. */
  private static final int DEEPEST = 32;

  private final Set<Variable> conflicts = new HashSet<>();

  private Sequencing() {}

  static void check(Expr whole, Reporter report) {
    Sequencing sequencing = new Sequencing();
    sequencing.effects(whole, 0);
    sequencing.conflicts.stream()
        .map(Variable::name)
        .sorted()
        .forEach(name -> report.at(ExpressionMessage.UNSEQUENCED, whole.location(), name, whole));
  }

  private Effects effects(Expr expr, int depth) {
    Effects all = new Effects();
    Variable named = Trees.variable(expr);
    if (named != null && !named.has(Attribute.ARTIFICIAL)) {
      all.reads.add(named);
    }
    if (depth > DEEPEST
        || expr instanceof Expr.BlockValue
        || (expr instanceof Expr.AddressOf address
            && address.operand() instanceof Expr.Reference)) {
      return all;
    }
    boolean ordered =
        expr instanceof Expr.Sequence
            || expr instanceof Expr.Conditional
            || expr instanceof Expr.CompoundLiteral
            || (expr instanceof Expr.Binary binary && binary.operator().isLogical());
    List<Expr> operands = expr.operands();
    Variable target =
        expr instanceof Expr.Assign || expr instanceof Expr.Update
            ? Trees.variable(operands.getFirst())
            : null;
    for (Expr operand : operands.subList(target == null ? 0 : 1, operands.size())) {
      Effects next = effects(operand, depth + 1);
      if (!ordered) {
        next.writes.stream()
            .filter(each -> all.reads.contains(each) || all.writes.contains(each))
            .forEach(conflicts::add);
        next.reads.stream().filter(all.writes::contains).forEach(conflicts::add);
      }
      all.add(next);
    }
    if (ordered || expr instanceof Expr.Call || expr instanceof Expr.BuiltinCall) {
      all.pending.clear();
    }
    if (target != null && !target.has(Attribute.ARTIFICIAL)) {
      all.writes.add(target);
      if (!all.pending.add(target)) {
        conflicts.add(target);
      }
    }
    return all;
  }
}
