package stagcc.source;

import java.util.Locale;

/** A {@code -W} option. Its spelling is its name, in lower case and with hyphens. */
public enum Warning {
  ATTRIBUTES(Group.DEFAULT),
  ATTRIBUTE_WARNING(Group.DEFAULT),
  BUILTIN_MACRO_REDEFINED(Group.DEFAULT),
  COMPARE_DISTINCT_POINTER_TYPES(Group.DEFAULT),
  CPP(Group.DEFAULT),
  DEPRECATED_DECLARATIONS(Group.DEFAULT),
  DISCARDED_QUALIFIERS(Group.DEFAULT),
  DIV_BY_ZERO(Group.DEFAULT),
  ENDIF_LABELS(Group.DEFAULT),
  INCOMPATIBLE_POINTER_TYPES(Group.DEFAULT),
  INT_CONVERSION(Group.DEFAULT),
  INT_TO_POINTER_CAST(Group.DEFAULT),
  MACRO_REDEFINED(Group.DEFAULT),
  MULTICHAR(Group.DEFAULT),
  OVERFLOW(Group.DEFAULT),
  POINTER_TO_INT_CAST(Group.DEFAULT),
  PRAGMAS(Group.DEFAULT),
  RETURN_LOCAL_ADDR(Group.DEFAULT),
  RETURN_MISMATCH(Group.DEFAULT),
  SHIFT_COUNT_NEGATIVE(Group.DEFAULT),
  SHIFT_COUNT_OVERFLOW(Group.DEFAULT),
  SIZEOF_ARRAY_ARGUMENT(Group.DEFAULT),
  SWITCH_OUTSIDE_RANGE(Group.DEFAULT),
  UNUSED_RESULT(Group.DEFAULT),
  VARARGS(Group.DEFAULT),
  ADDRESS(Group.ALL),
  ARRAY_BOUNDS(Group.ALL),
  CHAR_SUBSCRIPTS(Group.ALL),
  DANGLING_ELSE(Group.ALL),
  ENUM_COMPARE(Group.ALL),
  FORMAT(Group.ALL),
  FORMAT_EXTRA_ARGS(Group.ALL),
  IMPLICIT_FUNCTION_DECLARATION(Group.ALL),
  IMPLICIT_INT(Group.ALL),
  LOGICAL_NOT_PARENTHESES(Group.ALL),
  MAIN(Group.ALL),
  MEMSET_TRANSPOSED_ARGS(Group.ALL),
  MISLEADING_INDENTATION(Group.ALL),
  NONNULL(Group.ALL),
  PARENTHESES(Group.ALL),
  POINTER_SIGN(Group.ALL),
  RETURN_TYPE(Group.ALL),
  SEQUENCE_POINT(Group.ALL),
  SIZEOF_POINTER_DIV(Group.ALL),
  SIZEOF_POINTER_MEMACCESS(Group.ALL),
  SWITCH(Group.ALL),
  TAUTOLOGICAL_COMPARE(Group.ALL),
  UNINITIALIZED(Group.ALL),
  UNKNOWN_PRAGMAS(Group.ALL),
  UNUSED_BUT_SET_VARIABLE(Group.ALL),
  UNUSED_FUNCTION(Group.ALL),
  UNUSED_LABEL(Group.ALL),
  UNUSED_LOCAL_TYPEDEFS(Group.ALL),
  UNUSED_VALUE(Group.ALL),
  UNUSED_VARIABLE(Group.ALL),
  EMPTY_BODY(Group.EXTRA),
  IGNORED_QUALIFIERS(Group.EXTRA),
  IMPLICIT_FALLTHROUGH(Group.EXTRA),
  MISSING_FIELD_INITIALIZERS(Group.EXTRA),
  OVERRIDE_INIT(Group.EXTRA),
  SIGN_COMPARE(Group.EXTRA),
  TYPE_LIMITS(Group.EXTRA),
  UNUSED_BUT_SET_PARAMETER(Group.EXTRA),
  UNUSED_PARAMETER(Group.EXTRA),
  CAST_QUAL(Group.NONE),
  DECLARATION_AFTER_STATEMENT(Group.NONE),
  FLOAT_EQUAL(Group.NONE),
  FORMAT_SECURITY(Group.NONE),
  LONG_LONG(Group.NONE),
  MISSING_DECLARATIONS(Group.NONE),
  MISSING_PROTOTYPES(Group.NONE),
  OLD_STYLE_DEFINITION(Group.NONE),
  PEDANTIC(Group.NONE),
  POINTER_ARITH(Group.NONE),
  SHADOW(Group.NONE),
  STRICT_PROTOTYPES(Group.NONE),
  SWITCH_DEFAULT(Group.NONE),
  SWITCH_ENUM(Group.NONE),
  UNDEF(Group.NONE),
  VARIADIC_MACROS(Group.NONE),
  VLA(Group.NONE),
  WRITE_STRINGS(Group.NONE);

  /** The widest option that turns a warning on. */
  public enum Group {
    DEFAULT,
    ALL,
    EXTRA,
    NONE
  }

  private final Group group;

  private final String option = name().toLowerCase(Locale.ROOT).replace('_', '-');

  Warning(Group group) {
    this.group = group;
  }

  public Group group() {
    return group;
  }

  /** Whether {@code -pedantic} turns it on, and {@code __extension__} excuses it. */
  public boolean isPedantic() {
    return this == PEDANTIC || this == LONG_LONG || this == VARIADIC_MACROS;
  }

  /** What follows {@code -W}. */
  public String option() {
    return option;
  }
}
