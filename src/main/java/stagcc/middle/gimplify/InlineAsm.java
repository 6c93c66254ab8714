package stagcc.middle.gimplify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Label;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.InlineAssembly;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/**
 * Lowers {@code asm} statements: each operand becomes a value, or an address if it is in memory.
 */
final class InlineAsm {
  private static final String MODIFIERS = "=+&%,*?! ";
  private static final String ALLOWS_MEMORY = "mgoVX";

  private final Builder builder;
  private final Memory memory;
  private final Expressions expressions;
  private final Gimplifier.Context context;

  InlineAsm(Builder builder, Memory memory, Expressions expressions, Gimplifier.Context context) {
    this.builder = builder;
    this.memory = memory;
    this.expressions = expressions;
    this.context = context;
  }

  void lower(Stmt.Asm asm, Consumer<Label> jump) {
    List<InlineAssembly.Operand> outputs = new ArrayList<>();
    List<InlineAssembly.Operand> inputs = new ArrayList<>();
    List<Value> operands = new ArrayList<>();
    List<Lvalue> targets = new ArrayList<>();
    for (Stmt.AsmOperand output : asm.outputs()) {
      outputs.add(describe(output, output.constraint().replace('+', '=')));
      targets.add(expressions.lvalues().of(output.value()));
      if (outputs.getLast().inMemory()) {
        operands.add(memory.address(targets.getLast()));
      }
    }
    for (Stmt.AsmOperand input : asm.inputs()) {
      inputs.add(describeInput(input, outputs));
      Type type = input.value().type();
      operands.add(
          inputs.getLast().inMemory()
              ? memory.address(expressions.lvalues().of(input.value()))
              : inRegister(type, expressions.evaluate(input.value()), inputs.getLast().mode()));
    }
    for (int i = 0; i < outputs.size(); i++) {
      InlineAssembly.Operand output = outputs.get(i);
      Lvalue target = targets.get(i);
      if (asm.outputs().get(i).constraint().contains("+")) {
        String constraint = output.inMemory() ? "m" : Integer.toString(i);
        inputs.add(new InlineAssembly.Operand(constraint, output.mode(), output.inMemory(), null));
        operands.add(
            output.inMemory()
                ? memory.address(target)
                : inRegister(target.type(), memory.load(target), output.mode()));
      }
    }

    List<Block> successors = new ArrayList<>();
    while (!asm.labels().isEmpty() && successors.size() <= asm.labels().size()) {
      successors.add(builder.function().newBlock());
    }
    boolean isVolatile = asm.isVolatile() || outputs.isEmpty() || !successors.isEmpty();
    InlineAssembly assembly =
        new InlineAssembly(
            asm.template(), outputs, inputs, asm.clobbers(), isVolatile, asm.basic());
    builder.setLocation(asm.location());
    Instruction instruction =
        builder.assembly(assembly, successors, operands.toArray(Memory.NOTHING));
    for (int i = 0; i < asm.labels().size(); i++) {
      builder.moveTo(successors.get(i + 1));
      storeOutputs(instruction, asm.outputs(), targets);
      jump.accept(asm.labels().get(i));
    }
    if (!successors.isEmpty()) {
      builder.moveTo(successors.getFirst());
    }
    storeOutputs(instruction, asm.outputs(), targets);
  }

  private void storeOutputs(Instruction asm, List<Stmt.AsmOperand> outputs, List<Lvalue> targets) {
    Value[] results = new Value[targets.size()];
    Arrays.setAll(
        results, i -> asm.assembly().outputs().get(i).inMemory() ? null : builder.result(asm, i));
    for (int i = 0; i < results.length; i++) {
      Lvalue target = targets.get(i);
      if (results[i] != null && isSingle(target.type())) {
        memory.store(target, Expressions.one(results[i]));
      } else if (results[i] != null) {
        memory.storeBytes(target, 0, (int) target.type().size(), results[i]);
      }
      expressions.lvalues().registers().noteStore(outputs.get(i).value(), target);
    }
  }

  private Value inRegister(Type type, Value[] value, Mode mode) {
    return isSingle(type)
        ? value[0]
        : memory.loadBytes(memory.spill(type, value), 0, (int) type.size(), mode.promoted());
  }

  /** An input tied to an output in memory is in memory too. */
  private InlineAssembly.Operand describeInput(
      Stmt.AsmOperand input, List<InlineAssembly.Operand> outputs) {
    String constraint = input.constraint();
    boolean inMemory =
        constraint.matches("[0-9]")
            && Integer.parseInt(constraint) < outputs.size()
            && outputs.get(Integer.parseInt(constraint)).inMemory();
    return describe(input, inMemory ? "m" : constraint);
  }

  private InlineAssembly.Operand describe(Stmt.AsmOperand operand, String constraint) {
    Type type = operand.value().type();
    String memoryOnly = context.convention().memoryConstraints() + MODIFIERS;
    boolean fits = isSingle(type) || (type.size() <= Long.BYTES && Long.bitCount(type.size()) == 1);
    if (fits && !constraint.chars().allMatch(letter -> memoryOnly.indexOf(letter) >= 0)) {
      Mode mode =
          isSingle(type)
              ? Shape.of(type).width()
              : type.isVector() && type.size() == Long.BYTES && !constraint.contains("r")
                  ? Mode.F64
                  : Mode.integer((int) type.size());
      return new InlineAssembly.Operand(constraint, mode, false, register(operand.value()));
    }
    if (!fits
        && constraint
            .chars()
            .noneMatch(
                letter ->
                    (ALLOWS_MEMORY + context.convention().memoryConstraints()).indexOf(letter)
                        >= 0)) {
      context
          .diagnostics()
          .report(GimplifierMessage.IMPOSSIBLE_ASM_OPERAND, operand.value().location(), type);
    }
    return new InlineAssembly.Operand(constraint, Mode.VOID, true, null);
  }

  private static boolean isSingle(Type type) {
    return !Shape.isAggregate(type) && type.size() > 0 && Shape.of(type).count() == 1;
  }

  private static @Nullable String register(Expr operand) {
    return operand instanceof Expr.Reference reference
            && reference.symbol() instanceof Variable variable
            && !variable.isStatic()
        ? variable.assemblerName()
        : null;
  }
}
