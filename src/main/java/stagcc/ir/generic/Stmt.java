package stagcc.ir.generic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. A condition is an integer or a pointer, and holds when it is not zero. */
public sealed interface Stmt {
  int location();

  /**
   * A scope.
   *
   * @param declarations its variables (static ones and compound literals too), typedefs and
   *     enumerators. Automatic ones live for the whole block, even if a jump skips their {@link
   *     Declare}.
   * @param end the location of the closing brace
   */
  record Block(List<Stmt> statements, List<Declaration> declarations, int location, int end)
      implements Stmt {}

  /**
   * Reaches the declaration of an automatic variable: allocates it if its size is variable, then
   * initializes it. From here to the end of the block, {@code guard} is in force.
   */
  record Declare(
      Variable variable, @Nullable Initializer initializer, @Nullable Guard guard, int location)
      implements Stmt {}

  /** Evaluates an expression for its effects; a volatile lvalue is read. */
  record Evaluate(Expr expression, int location) implements Stmt {}

  record If(Expr condition, Stmt then, @Nullable Stmt otherwise, int location) implements Stmt {}

  /**
   * Any loop. The loop itself places {@code next} after the body, before the step and the test, and
   * {@code exit} after everything.
   *
   * @param testFirst false for a loop whose body runs once before the first test
   */
  record Loop(
      @Nullable Expr condition,
      Stmt body,
      @Nullable Expr step,
      boolean testFirst,
      Label next,
      Label exit,
      int location)
      implements Stmt {}

  /**
   * Jumps to the label of the case that holds the value, else to {@code otherwise}, else to {@code
   * exit}, which it places after the body. The value has at least the size of {@code int}.
   *
   * @param cases in ascending order, not overlapping; the body places their labels
   */
  record Switch(
      Expr value, Stmt body, List<Case> cases, @Nullable Label otherwise, Label exit, int location)
      implements Stmt {}

  /** The values from {@code low} to {@code high}, both included and of the switch's type. */
  record Case(Expr.IntegerConstant low, Expr.IntegerConstant high, Label label) {}

  /** Marks the place of a label. */
  record Place(Label label, int location) implements Stmt {}

  record Goto(Label label, int location) implements Stmt {}

  /** Jumps to one of {@link Function#addressedLabels}, and undoes no guard. */
  record ComputedGoto(Expr address, int location) implements Stmt {}

  /** The value has the function's result type, which may be void; or it is missing. */
  record Return(@Nullable Expr value, int location) implements Stmt {}

  /**
   * Inline assembly.
   *
   * @param template one {@code char} for each byte. Named operands have been replaced by numbers,
   *     here and in constraints; labels count after outputs, inputs, and one more for each {@code
   *     +}.
   * @param basic whether it has no operand lists, so that {@code %} stands for itself
   * @param outputs lvalues
   * @param inputs values, folded to constants where they are; lvalues where the source has them
   */
  record Asm(
      String template,
      boolean basic,
      boolean isVolatile,
      List<AsmOperand> outputs,
      List<AsmOperand> inputs,
      List<String> clobbers,
      List<Label> labels,
      int location)
      implements Stmt {}

  record AsmOperand(String constraint, Expr value) {}
}
