package stagcc.assembler.unit;

import stagcc.source.Message;
import stagcc.source.Severity;

/** The assembler's diagnostics. */
public enum AssemblerMessage implements Message {
  ASSEMBLY_SYNTAX("syntax error at '%s' in '%s'"),
  ASSEMBLY_EXPECTED("expected %s"),
  UNKNOWN_INSTRUCTION("no such instruction: '%s'"),
  UNKNOWN_DIRECTIVE("unknown directive '%s'"),
  UNKNOWN_ASSEMBLY_WORD("unknown %s '%s'"),
  INVALID_OPERANDS("invalid operands for '%s'"),
  INVALID_ADDRESS("invalid memory operand: %s"),
  GUESSED_OPERAND_SIZE(
      Severity.WARNING, "'%s' has no size suffix and no register to give it one; using 32 bits"),
  SYMBOL_ALREADY_DEFINED("symbol '%s' is already defined"),
  UNDEFINED_LOCAL_LABEL("local label '%s' is not defined"),
  CIRCULAR_SYMBOL("symbol '%s' is defined in terms of itself"),
  NOT_AN_ASSEMBLY_CONSTANT("this expression must be a constant"),
  NOT_RELOCATABLE("this expression cannot be represented in the object file"),
  ASSEMBLY_DIVISION_BY_ZERO("division by zero"),
  VALUE_OUT_OF_RANGE("value %s is out of range or misaligned for its field"),
  DATA_IN_ZERO_SECTION("section '%s' can hold only zeros"),
  UNBALANCED_DIRECTIVE("'%s' has no matching '%s'"),
  ASSEMBLY_TOO_LARGE("%s"),
  ASSEMBLY_CANNOT_READ("cannot read '%s': %s"),
  ASSEMBLY_CANNOT_WRITE("cannot write '%s': %s"),
  ASSEMBLER_OPTION("%s"),
  ASSEMBLY_ERROR_DIRECTIVE("%s"),
  ASSEMBLY_WARNING_DIRECTIVE(Severity.WARNING, "%s");

  private final Form form;

  AssemblerMessage(String format) {
    form = new Form(Severity.ERROR, format, null);
  }

  AssemblerMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  @Override
  public Form form() {
    return form;
  }

  /** This diagnostic as an exception, for code that does not know its place in the source. */
  public Rejection reject(Object... arguments) {
    return new Rejection(this, arguments);
  }
}
