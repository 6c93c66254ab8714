package stagcc.front.sema;

import static stagcc.source.Severity.ERROR;
import static stagcc.source.Severity.NOTE;
import static stagcc.source.Severity.PERMISSIVE_ERROR;
import static stagcc.source.Severity.WARNING;

import stagcc.source.Message;
import stagcc.source.Severity;
import stagcc.source.Warning;

/** What can be wrong with a statement, or with the flow of a function. */
public enum StatementMessage implements Message {
  DUPLICATE_DEFAULT(ERROR, "a switch statement may have only one 'default'"),
  EMPTY_CASE_RANGE(WARNING, "this case range is empty"),
  DUPLICATE_CASE(ERROR, "duplicate case value %s"),
  CASE_OUT_OF_RANGE(
      WARNING, "the case value %s is outside the range of %s", Warning.SWITCH_OUTSIDE_RANGE),
  NO_DEFAULT(WARNING, "this switch statement has no 'default'", Warning.SWITCH_DEFAULT),
  UNHANDLED_ENUMERATOR(WARNING, "this switch statement does not handle %s", Warning.SWITCH),
  UNLISTED_ENUMERATOR(
      WARNING, "this switch statement leaves %s to its 'default'", Warning.SWITCH_ENUM),
  MISSING_RETURN(
      WARNING, "control reaches the end of the non-void function '%s'", Warning.RETURN_TYPE),
  IMPLICIT_FALLTHROUGH(
      WARNING,
      "control falls into this case; add 'break', or say '[[fallthrough]]'",
      Warning.IMPLICIT_FALLTHROUGH),
  UNINITIALIZED(WARNING, "'%s' is used uninitialized", Warning.UNINITIALIZED),
  MALFORMED_ASM(
      ERROR, "'asm' takes at most 30 operands, and takes labels if and only if it is 'asm goto'"),
  ASM_CONSTRAINT(
      ERROR, "invalid constraint '%s': an output needs '=' or '+', and an input has neither"),
  ASM_OPERAND_NAME(ERROR, "'%s' does not name exactly one operand of this 'asm'"),
  SWITCH_NOT_INTEGER(ERROR, "'switch' needs an integer, not %s"),
  DUPLICATE_LABEL(ERROR, "redefinition of label '%s'"),
  CASE_OUTSIDE_SWITCH(ERROR, "'%s' is not inside a switch statement"),
  JUMP_OUTSIDE_LOOP(ERROR, "'%s' is not inside a loop%s"),
  UNDEFINED_LABEL(ERROR, "use of undeclared label '%s'%s"),
  UNUSED_LABEL(WARNING, "unused label '%s'", Warning.UNUSED_LABEL),
  JUMP_INTO_SCOPE(ERROR, "cannot jump into the scope of %s"),
  SCOPE_STARTS(NOTE, "that scope starts here"),
  STATEMENT_OUTSIDE_FUNCTION(ERROR, "a statement expression is allowed only inside a function"),
  DECLARATION_AFTER_STATEMENT(
      WARNING, "declaration follows a statement", Warning.DECLARATION_AFTER_STATEMENT),
  EMPTY_BODY(
      WARNING, "this '%s' has an empty body; write '{}' if that is meant", Warning.EMPTY_BODY),
  MISLEADING_INDENTATION(
      WARNING,
      "this is laid out as if it were inside the '%s', but it is not",
      Warning.MISLEADING_INDENTATION),
  GUARD_STARTS(NOTE, "that '%s' is here"),
  DANGLING_ELSE(
      WARNING, "add braces to show which 'if' this 'else' belongs to", Warning.DANGLING_ELSE),
  LOOP_DECLARATION(ERROR, "a 'for' loop may declare only automatic variables, and '%s' is none"),
  RETURN_FROM_NORETURN(WARNING, "'%s' is declared 'noreturn', but has a return statement"),
  RETURN_WITHOUT_VALUE(
      PERMISSIVE_ERROR, "'%s' must return a value of type %s", Warning.RETURN_MISMATCH),
  RETURN_WITH_VALUE(
      PERMISSIVE_ERROR, "'%s' returns void, and must not return a value", Warning.RETURN_MISMATCH),
  FOREIGN_CASE(WARNING, "the case value %s is not in %s", Warning.SWITCH),
  LATE_LABEL_DECLARATION(ERROR, "'__label__' must come first in its block");

  private final Form form;

  StatementMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  StatementMessage(Severity severity, String format, Warning warning) {
    form = new Form(severity, format, warning);
  }

  @Override
  public Form form() {
    return form;
  }
}
