package stagcc.front.sema;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import stagcc.grammar.CParser.AsmArgumentsContext;
import stagcc.grammar.CParser.AsmOperandContext;
import stagcc.grammar.CParser.AsmStatementContext;
import stagcc.grammar.CParser.NameContext;
import stagcc.grammar.CParser.StringLiteralContext;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Label;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.settings.Visibility;
import stagcc.target.Target;

/** GNU C's {@code asm}. What a constraint's letters mean is the back end's to check. */
final class InlineAssembly extends Topic {
  private static final int MOST_OPERANDS = 30;

  private final List<String> fileScopeText = new ArrayList<>();

  private final List<String> fixedRegisters = new ArrayList<>();

  InlineAssembly(Analyzer sema) {
    super(sema);
  }

  List<String> fixedRegisters() {
    return fixedRegisters;
  }

  /** A global register variable may take the stack pointer, or a register that calls preserve. */
  void fixRegister(Variable variable, String written, boolean initialized) {
    boolean x86 = sema.settings.target().cpu() == Target.Cpu.X86_64;
    String name =
        x86 ? written.replaceFirst("^%?[er](..)d?$", "r$1") : written.replaceFirst("^[wr]", "x");
    Type type = variable.type();
    if (initialized
        || !(type.isInteger() || type.isPointer())
        || type.size() > Long.BYTES
        || type.has(Type.ATOMIC)) {
      report.at(DeclarationMessage.INVALID_GLOBAL_REGISTER, variable.location(), variable);
    } else if (!name.equals(x86 ? "rsp" : "sp") && !sema.settings.target().canFix(name)) {
      report.unsupported(
          variable.location(), "a global variable in the register '" + written + "' is");
    }
    variable.add(Attribute.REGISTER);
    variable.setAssemblerName(name);
    if (!name.endsWith("sp")) {
      fixedRegisters.add(name);
    }
  }

  List<String> fileScopeText() {
    return fileScopeText;
  }

  void atFileScope(StringLiteralContext text) {
    fileScopeText.add(sema.strings.bytes(text));
  }

  /** A function with no prologue and no epilogue is nothing but its assembly, at file scope. */
  void defineNaked(Function function, Stmt.Block body) {
    boolean apple = sema.settings.target().isApple();
    String name = sema.symbols.linkerName(function);
    StringBuilder text =
        new StringBuilder(
            function.section() == null
                ? ".text\n"
                : ".section " + function.section() + (apple ? "\n" : ",\"ax\"\n"));
    if (function.linkage() == Symbol.Linkage.EXTERNAL) {
      text.append(
              !function.has(Attribute.WEAK)
                  ? ".globl "
                  : apple ? ".globl " + name + "\n.weak_definition " : ".weak ")
          .append(name)
          .append('\n');
      if (Objects.requireNonNullElse(function.visibility(), sema.settings.visibility())
          == Visibility.HIDDEN) {
        text.append(apple ? ".private_extern " : ".hidden ").append(name).append('\n');
      }
    }
    text.append(apple ? "" : ".type " + name + ", %function\n")
        .append(".balign " + Math.max(function.alignment(), Integer.BYTES) + "\n" + name + ":\n");
    for (Stmt statement : body.statements()) {
      if (statement instanceof Stmt.Asm asm && asm.basic()) {
        text.append(asm.template()).append('\n');
      } else {
        report.unsupported(
            statement.location(), "in a naked function, anything but 'asm' without operands is");
      }
    }
    fileScopeText.add(text + (apple ? "" : ".size " + name + ", . - " + name + "\n") + ".text");
  }

  void addVersion(Symbol symbol, String version) {
    fileScopeText.add(".symver " + sema.symbols.linkerName(symbol) + ", " + version);
  }

  Stmt statement(AsmStatementContext tree) {
    String template = sema.strings.bytes(tree.stringLiteral());
    AsmArgumentsContext arguments = tree.asmArguments();
    int location = at(tree);
    if (arguments == null) {
      return new Stmt.Asm(
          template, true, true, List.of(), List.of(), List.of(), List.of(), location);
    }
    List<AsmOperandContext> written =
        arguments.outputs == null ? List.of() : arguments.outputs.asmOperand();
    List<AsmOperandContext> read =
        arguments.inputs == null ? List.of() : arguments.inputs.asmOperand();
    List<String> names = new ArrayList<>();
    Declared.joined(written, read)
        .forEach(operand -> names.add(operand.name() == null ? "" : operand.name().getText()));
    List<Stmt.AsmOperand> outputs = written.stream().map(this::output).toList();
    List<Stmt.AsmOperand> inputs = read.stream().map(operand -> input(operand, names)).toList();
    inputs.stream()
        .filter(
            input ->
                input.constraint().matches("\\d\\d?")
                    && Integer.parseInt(input.constraint()) >= outputs.size())
        .forEach(
            input -> report.at(StatementMessage.ASM_OPERAND_NAME, location, input.constraint()));
    outputs.stream()
        .filter(output -> output.constraint().contains("+"))
        .forEach(_ -> names.add(""));
    List<Label> labels = new ArrayList<>();
    for (NameContext name : arguments.name()) {
      names.add(name.getText());
      labels.add(sema.jumps.target(first(name)));
    }
    if (names.size() > MOST_OPERANDS || labels.isEmpty() != tree.Goto().isEmpty()) {
      report.at(StatementMessage.MALFORMED_ASM, location);
    }
    List<String> clobbers = arguments.stringLiteral().stream().map(sema.strings::bytes).toList();
    boolean isVolatile = !tree.Volatile().isEmpty() || outputs.isEmpty() || !labels.isEmpty();
    return new Stmt.Asm(
        numbered(template, "(%%)|(%[a-zA-Z]?)\\[([^]]*)]", names, location),
        false,
        isVolatile,
        outputs,
        inputs,
        clobbers,
        labels,
        location);
  }

  private Stmt.AsmOperand output(AsmOperandContext tree) {
    String constraint = sema.strings.bytes(tree.stringLiteral());
    Expr target = sema.expressions.expression(tree.expression());
    if (!constraint.contains("=") && !constraint.contains("+")) {
      report.at(StatementMessage.ASM_CONSTRAINT, at(tree), constraint);
    }
    if (!Trees.isLvalue(target) || (!target.type().isArray() && !target.type().isVoid())) {
      sema.assignments.isModifiable(target, at(tree.expression()));
    }
    return new Stmt.AsmOperand(constraint, target);
  }

  private Stmt.AsmOperand input(AsmOperandContext tree, List<String> names) {
    String constraint = sema.strings.bytes(tree.stringLiteral());
    if (constraint.contains("=") || constraint.contains("+")) {
      report.at(StatementMessage.ASM_CONSTRAINT, at(tree), constraint);
    }
    Expr operand = sema.expressions.expression(tree.expression());
    boolean onlyMemory =
        constraint.matches("[moQV]+") && Trees.isLvalue(operand) && !operand.type().isFunction();
    Expr value = onlyMemory ? operand : sema.conversions.value(operand);
    if (value.type().isVoid() && !onlyMemory) {
      report.at(
          ExpressionMessage.VOID_VALUE, value.location(), Assignments.Purpose.ARGUMENT, value);
    }
    Expr folded = onlyMemory ? value : sema.constants.foldAll(value);
    return new Stmt.AsmOperand(
        numbered(constraint, "(%%)|()\\[([^]]*)]", names, at(tree)),
        folded instanceof Expr.IntegerConstant && Trees.variable(value) == null
                || constraint.matches("[inI-N]+")
            ? folded
            : value);
  }

  /**
   * Replaces each {@code [name]}. The pattern's groups are text to keep, a prefix, and the name.
   */
  private String numbered(String text, String pattern, List<String> names, int location) {
    return !text.contains("[")
        ? text
        : Pattern.compile(pattern)
            .matcher(text)
            .replaceAll(
                match -> {
                  if (match.group(1) != null) {
                    return match.group();
                  }
                  int index = names.indexOf(match.group(3));
                  if (index < 0 || index != names.lastIndexOf(match.group(3))) {
                    report.at(StatementMessage.ASM_OPERAND_NAME, location, match.group(3));
                  }
                  return match.group(2) + index;
                });
  }
}
