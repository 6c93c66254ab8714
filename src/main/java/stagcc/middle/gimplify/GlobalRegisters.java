package stagcc.middle.gimplify;

import java.util.List;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.InlineAssembly;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;
import stagcc.target.Target;

/**
 * GNU C's global register variables. The allocator leaves such a register alone, so a volatile
 * {@code asm} copies it to a temporary for each use, and back after each store.
 */
final class GlobalRegisters {
  private final Builder builder;
  private final Memory memory;
  private final Gimplifier.Context context;

  GlobalRegisters(Builder builder, Memory memory, Gimplifier.Context context) {
    this.builder = builder;
    this.memory = memory;
    this.context = context;
  }

  static boolean isNamedBy(Expr expression) {
    return expression instanceof Expr.Reference reference
        && reference.symbol().has(Attribute.REGISTER);
  }

  Lvalue copyOf(Expr variable) {
    Lvalue copy = memory.temporary(context.types().unsignedLong);
    Instruction asm = emit(move(register(variable), "%0"), operand("=r"), List.of());
    memory.store(copy, Expressions.one(builder.result(asm, 0)));
    return copy.part(variable.type().plain(), 0);
  }

  /** Follows a store to an lvalue, which matters if that was the copy of a register. */
  void noteStore(Expr target, Lvalue stored) {
    if (isNamedBy(target)) {
      Value word = builder.load(Mode.I64, stored.base(), 0);
      emit(move("%0", register(target)), List.of(), operand("r"), word);
    }
  }

  private String register(Expr variable) {
    return (isX86() ? "%%" : "") + ((Expr.Reference) variable).symbol().assemblerName();
  }

  private String move(String from, String to) {
    return isX86() ? "movq " + from + ", " + to : "mov " + to + ", " + from;
  }

  private boolean isX86() {
    return context.settings().target().cpu() == Target.Cpu.X86_64;
  }

  private static List<InlineAssembly.Operand> operand(String constraint) {
    return List.of(new InlineAssembly.Operand(constraint, Mode.I64, false, null));
  }

  private Instruction emit(
      String text,
      List<InlineAssembly.Operand> outputs,
      List<InlineAssembly.Operand> inputs,
      Value... values) {
    return builder.assembly(
        new InlineAssembly(text, outputs, inputs, List.of(), true, false), List.of(), values);
  }
}
