package stagcc.front.sema;

import static stagcc.source.Severity.ERROR;
import static stagcc.source.Severity.PEDANTIC;
import static stagcc.source.Severity.PERMISSIVE_ERROR;
import static stagcc.source.Severity.WARNING;

import stagcc.source.Message;
import stagcc.source.Severity;
import stagcc.source.Warning;

/** What can be wrong with a type. */
public enum TypeMessage implements Message {
  NAME_IN_TYPE_NAME(ERROR, "unexpected name '%s' in a type name"),
  MISPLACED_ARRAY_QUALIFIER(
      ERROR, "'static' and qualifiers belong only in the first brackets of a parameter"),
  INVALID_ELEMENT(ERROR, "%s is declared as an array of %s, which has no size"),
  OVERALIGNED_ELEMENT(ERROR, "the alignment of the array element %s is greater than its size"),
  STAR_OUTSIDE_PROTOTYPE(ERROR, "'[*]' is allowed only in a function prototype"),
  ARRAY_SIZE_NOT_INTEGER(ERROR, "the size of an array has the non-integer type %s"),
  VARIABLE_AT_FILE_SCOPE(ERROR, "%s has a variable length at file scope"),
  VARIABLE_LENGTH(WARNING, "variable length array is used", Warning.VLA),
  NEGATIVE_ARRAY_SIZE(ERROR, "%s is declared as an array with a negative size"),
  TOO_LARGE(ERROR, "%s is too large"),
  INVALID_RESULT(ERROR, "a function cannot return the %s type %s"),
  IGNORED_QUALIFIERS(
      WARNING, "type qualifiers on a function's result have no effect", Warning.IGNORED_QUALIFIERS),
  NOT_A_PROTOTYPE(WARNING, "function declaration is not a prototype", Warning.STRICT_PROTOTYPES),
  MISPLACED_ELLIPSIS(
      ERROR, "'...' must come last, and before C23 it must follow a named parameter"),
  VOID_PARAMETER(ERROR, "'void' must be the only parameter, with no name and no qualifier"),
  INVALID_UNDERLYING_TYPE(ERROR, "%s cannot be the underlying type of an enumeration"),
  ENUMERATOR_RANGE(ERROR, "the value %s of '%s' does not fit in %s"),
  ENUMERATION_TOO_WIDE(
      PEDANTIC, "the values of this enumeration exceed the range of the largest integer type"),
  TAG_IN_PROTOTYPE(
      WARNING, "'%s %s' is declared inside a parameter list, and is not visible outside it"),
  WRONG_TAG_KIND(ERROR, "'%s %s' does not match the earlier %s"),
  INVALID_MEMBER_TYPE(ERROR, "member %s has the %s type %s"),
  BIT_FIELD_TYPE(ERROR, "a bit-field cannot have the type %s"),
  BIT_FIELD_WIDTH(ERROR, "the width of this bit-field must be from %s to %s, not %s"),
  DUPLICATE_MEMBER(ERROR, "duplicate member '%s'"),
  MISPLACED_FLEXIBLE_ARRAY(
      ERROR, "a flexible array member must be the last of a struct, after another member"),
  RESTRICT_NOT_POINTER(ERROR, "'restrict' needs a pointer to an object, not %s"),
  INVALID_ATOMIC(ERROR, "'_Atomic' cannot be applied to %s"),
  CONFLICTING_SPECIFIER(ERROR, "'%s' cannot be combined with the specifiers before it"),
  MISSING_SEMICOLON_AFTER_TYPE(ERROR, "expected ';' after the type before '%s'"),
  IMPLICIT_INT(
      PERMISSIVE_ERROR, "type specifier is missing, and defaults to 'int'", Warning.IMPLICIT_INT),
  INVALID_MODIFIER(ERROR, "%s cannot be made short, long, signed, unsigned or complex in this way"),
  UNKNOWN_TYPE(ERROR, "unknown type name '%s'%s"),
  BIT_INT_WIDTH(ERROR, "the width of '_BitInt(%s)' must leave a value bit, and be at most 65535"),
  MISPLACED_UNDERLYING_TYPE(
      ERROR, "an underlying type belongs only where the enumeration is defined, or declared alone");

  private final Form form;

  TypeMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  TypeMessage(Severity severity, String format, Warning warning) {
    form = new Form(severity, format, warning);
  }

  @Override
  public Form form() {
    return form;
  }
}
