package stagcc.front.sema;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.CParser.PostfixOperatorContext;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Stmt;
import stagcc.target.Target;

/**
 * The builtins that take no argument and stand for a few instructions. They become inline assembly.
 */
final class InstructionBuiltins extends Topic {
  private enum Result {
    NONE,
    COUNT,
    POINTER
  }

  /** The result, if there is one, is operand 0 under the given constraint. */
  private record Recipe(String template, Result result, String constraint, List<String> clobbers) {
    static Recipe barrier(String template) {
      return new Recipe(template, Result.NONE, "", List.of("memory"));
    }
  }

  InstructionBuiltins(Analyzer sema) {
    super(sema);
  }

  static boolean exists(String name, Target target) {
    return recipe(name, target) != null;
  }

  private static @Nullable Recipe recipe(String name, Target target) {
    return switch (target.cpu()) {
      case X86_64 ->
          switch (name) {
            case "ia32_pause", "ia32_lfence", "ia32_sfence", "ia32_mfence" ->
                Recipe.barrier(name.substring("ia32_".length()));
            case "ia32_rdtsc" ->
                new Recipe(
                    "rdtsc; shlq $32, %%rdx; orq %%rdx, %0",
                    Result.COUNT, "=a", List.of("rdx", "cc"));
            case "thread_pointer" ->
                target.isApple()
                    ? null
                    : new Recipe("movq %%fs:0, %0", Result.POINTER, "=r", List.of());
            case "unwind_init" ->
                new Recipe(
                    "", Result.NONE, "", List.of("rbx", "r12", "r13", "r14", "r15", "memory"));
            default -> null;
          };
      case AARCH64 ->
          switch (name) {
            case "thread_pointer" ->
                target.isApple()
                    ? null
                    : new Recipe("mrs %0, tpidr_el0", Result.POINTER, "=r", List.of());
            case "unwind_init" ->
                new Recipe(
                    "",
                    Result.NONE,
                    "",
                    List.of(
                        "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28",
                        "memory"));
            default -> null;
          };
    };
  }

  /** The call of the builtin with this name, less its prefix; null if there is none. */
  @Nullable Expr call(String name, PostfixOperatorContext tree) {
    Recipe recipe = recipe(name, sema.settings.target());
    if (recipe == null) {
      return null;
    }
    int at = at(tree);
    if (!tree.assignmentExpression().isEmpty()) {
      sema.calls.reportCount(
          "'__builtin_" + name + "'", tree.assignmentExpression().size(), 0, false, at);
    }
    Expr result =
        recipe.result == Result.NONE
            ? null
            : nodes.temporary(
                recipe.result == Result.COUNT ? types.unsignedLongLong : types.voidPointer, at);
    List<Stmt.AsmOperand> outputs =
        result == null ? List.of() : List.of(new Stmt.AsmOperand(recipe.constraint, result));
    // The frame pointer cannot be named as a clobber, but a function that uses its frame saves it.
    List<Stmt.AsmOperand> inputs =
        name.equals("unwind_init")
            ? List.of(
                new Stmt.AsmOperand(
                    "r",
                    nodes.builtin(
                        types.voidPointer, Builtin.FRAME_ADDRESS, at, nodes.integer(0, at))))
            : List.of();
    Stmt asm =
        new Stmt.Asm(recipe.template, false, true, outputs, inputs, recipe.clobbers, List.of(), at);
    return new Expr.BlockValue(
        result == null ? types.voidType : result.type(),
        new Stmt.Block(List.of(asm), List.of(), at, at),
        result,
        at);
  }
}
