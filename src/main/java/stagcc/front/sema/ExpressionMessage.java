package stagcc.front.sema;

import static stagcc.source.Severity.ERROR;
import static stagcc.source.Severity.NOTE;
import static stagcc.source.Severity.PEDANTIC;
import static stagcc.source.Severity.PERMISSIVE_ERROR;
import static stagcc.source.Severity.WARNING;

import stagcc.source.Message;
import stagcc.source.Severity;
import stagcc.source.Warning;

/** What can be wrong with an expression. */
public enum ExpressionMessage implements Message {
  NOT_SUBSCRIPTABLE(ERROR, "a value of type %s is not an array, a pointer or a vector"),
  SUBSCRIPT_NOT_INTEGER(ERROR, "array subscript has the non-integer type %s"),
  ARROW_ON_VALUE(ERROR, "'->' needs a pointer, not %s%s"),
  NOT_A_RECORD(ERROR, "%s is not a struct or a union%s"),
  MEMBER_OF_INCOMPLETE(ERROR, "member access into the incomplete type %s"),
  NOT_A_POINTER(ERROR, "'*' needs a pointer, not %s"),
  ADDRESS_OF_VALUE(ERROR, "cannot take the address of a value of type %s that is not an lvalue"),
  ADDRESS_OF_REGISTER(ERROR, "cannot take the address of the register variable '%s'"),
  SIZE_OF_PARAMETER(
      WARNING,
      "'sizeof' of the array parameter '%s' gives the size of %s",
      Warning.SIZEOF_ARRAY_ARGUMENT),
  NOT_ASSIGNABLE(ERROR, "expression is not assignable: it is not an lvalue"),
  TYPE_NOT_ASSIGNABLE(ERROR, "an object of the %s type %s is not assignable"),
  READ_ONLY(ERROR, "cannot modify %s, whose type %s is read-only"),
  VOID_VALUE(ERROR, "an expression of type 'void' has no value to use %s"),
  INTEGER_AND_POINTER(
      PERMISSIVE_ERROR, "conversion from %s to %s without a cast %s", Warning.INT_CONVERSION),
  INCOMPATIBLE(ERROR, "cannot convert %s to %s %s%s"),
  POINTER_SIGN(
      PEDANTIC,
      "conversion from %s to %s %s changes the sign of what is pointed to",
      Warning.POINTER_SIGN),
  INCOMPATIBLE_POINTERS(
      PERMISSIVE_ERROR,
      "conversion from %s to the incompatible pointer type %s %s",
      Warning.INCOMPATIBLE_POINTER_TYPES),
  DISCARDS_QUALIFIERS(
      PEDANTIC, "conversion from %s to %s %s discards '%s'", Warning.DISCARDED_QUALIFIERS),
  WRITABLE_STRING(WARNING, "a string literal becomes the writable %s %s", Warning.WRITE_STRINGS),
  NOT_INTEGER_CONSTANT(ERROR, "%s must be an integer constant expression"),
  INCOMPLETE_VALUE(ERROR, "a value of the incomplete type %s cannot be used"),
  NOT_A_CONDITION(ERROR, "a value of type %s is used where a scalar is required"),
  INVALID_CAST(ERROR, "cannot convert a value of type %s to %s"),
  CONSTANT_OVERFLOW(
      WARNING, "integer overflow in expression of type %s results in %s", Warning.OVERFLOW),
  INVALID_COMPOUND_LITERAL(ERROR, "a compound literal cannot have the type %s"),
  INVALID_OPERAND(ERROR, "'%s' cannot be applied to a value of type %s"),
  INVALID_OPERANDS(ERROR, "invalid operands to '%s': %s and %s"),
  ARITHMETIC_ON_VOID(WARNING, "arithmetic on a pointer of type %s", Warning.POINTER_ARITH),
  ARITHMETIC_ON_INCOMPLETE(ERROR, "arithmetic on a pointer of type %s, whose target has no size"),
  DISTINCT_POINTERS(
      PEDANTIC,
      "comparison of the distinct pointer types %s and %s",
      Warning.COMPARE_DISTINCT_POINTER_TYPES),
  POINTER_AND_INTEGER(PEDANTIC, "comparison between %s and %s"),
  ARMS_POINTER_AND_INTEGER(
      PERMISSIVE_ERROR,
      "'?:' chooses between a pointer and an integer: %s and %s",
      Warning.INT_CONVERSION),
  ARMS_INCOMPATIBLE(
      PERMISSIVE_ERROR,
      "'?:' chooses between the incompatible pointer types %s and %s",
      Warning.INCOMPATIBLE_POINTER_TYPES),
  UNDECLARED(ERROR, "use of undeclared identifier '%s'%s"),
  UNAVAILABLE(ERROR, "'%s' is unavailable%s"),
  DEPRECATED(WARNING, "'%s' is deprecated%s", Warning.DEPRECATED_DECLARATIONS),
  DECLARED_HERE(NOTE, "'%s' is declared here"),
  DUPLICATE_ASSOCIATION(ERROR, "duplicate association for %s in '_Generic'"),
  INVALID_ASSOCIATION(
      ERROR, "a '_Generic' association needs a complete type of fixed size, not %s"),
  NO_ASSOCIATION(ERROR, "no association of this '_Generic' matches %s"),
  NO_SUCH_MEMBER(ERROR, "no member named '%s' in %s%s"),
  BIT_FIELD_OPERAND(ERROR, "'%s' cannot be applied to a bit-field"),
  INCOMPLETE_OPERAND(ERROR, "'%s' cannot be applied to the incomplete type %s"),
  NEGATED_OPERAND(
      WARNING,
      "'!' applies only to the left operand of this comparison",
      Warning.LOGICAL_NOT_PARENTHESES),
  UNCLEAR_GROUPING(WARNING, "suggest parentheses around '%s' within '%s'", Warning.PARENTHESES),
  ASSIGNMENT_AS_CONDITION(
      WARNING,
      "assignment is used as a condition; write '==', or add parentheses if it is meant",
      Warning.PARENTHESES),
  NEGATIVE_SHIFT(WARNING, "shift count is negative", Warning.SHIFT_COUNT_NEGATIVE),
  SHIFT_TOO_FAR(
      WARNING, "shift count is not less than the width of %s", Warning.SHIFT_COUNT_OVERFLOW),
  DIVISION_BY_ZERO(WARNING, "division by zero", Warning.DIV_BY_ZERO),
  SIZE_OF_POINTER(
      WARNING,
      "this divides the size of the pointer %s, and does not count the elements of an array",
      Warning.SIZEOF_POINTER_DIV),
  UNSEQUENCED(
      WARNING, "'%s' is changed and also used here, in no fixed order", Warning.SEQUENCE_POINT),
  SELF_COMPARISON(WARNING, "'%s' is compared with itself", Warning.TAUTOLOGICAL_COMPARE),
  DIFFERENT_ENUMERATIONS(
      WARNING, "comparison of the different enumerations %s and %s", Warning.ENUM_COMPARE),
  FLOAT_EQUALITY(
      WARNING, "comparing floating-point values with '%s' is unsafe", Warning.FLOAT_EQUAL),
  SIGN_COMPARISON(
      WARNING, "comparison of integers of different signs: %s and %s", Warning.SIGN_COMPARE),
  UNSIGNED_AND_ZERO(
      WARNING,
      "an unsigned value is never below zero, so this comparison is always %s",
      Warning.TYPE_LIMITS),
  STRING_COMPARISON(
      WARNING,
      "comparison with a string literal compares addresses; use 'strcmp'",
      Warning.ADDRESS),
  ADDRESS_ALWAYS_TRUE(WARNING, "the address of '%s' is always true", Warning.ADDRESS),
  INDEX_OUT_OF_BOUNDS(WARNING, "index %s is outside an array of type %s", Warning.ARRAY_BOUNDS),
  CHAR_SUBSCRIPT(
      WARNING,
      "array subscript has the type 'char', which may be negative",
      Warning.CHAR_SUBSCRIPTS),
  CONSTANT_CHANGED(
      WARNING, "conversion from %s to %s changes the value from %s to %s", Warning.OVERFLOW),
  CAST_DISCARDS(WARNING, "cast from %s to %s discards a qualifier", Warning.CAST_QUAL),
  POINTER_TO_SMALLER(
      WARNING, "cast from %s to %s, which has another size", Warning.POINTER_TO_INT_CAST),
  POINTER_FROM_SMALLER(
      WARNING, "cast to %s from %s, which has another size", Warning.INT_TO_POINTER_CAST),
  UNUSED_RESULT(WARNING, "the result of '%s' should not be ignored", Warning.UNUSED_RESULT),
  UNUSED_VALUE(WARNING, "this expression has no effect", Warning.UNUSED_VALUE),
  RETURNS_LOCAL(
      WARNING, "the address of the local variable '%s' is returned", Warning.RETURN_LOCAL_ADDR),
  ONLY_FOLDED(PEDANTIC, "%s is constant, but not an integer constant expression", Warning.PEDANTIC);

  private final Form form;

  ExpressionMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  ExpressionMessage(Severity severity, String format, Warning warning) {
    form = new Form(severity, format, warning);
  }

  @Override
  public Form form() {
    return form;
  }
}
