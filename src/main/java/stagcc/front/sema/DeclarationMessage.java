package stagcc.front.sema;

import static stagcc.source.Severity.ERROR;
import static stagcc.source.Severity.NOTE;
import static stagcc.source.Severity.PEDANTIC;
import static stagcc.source.Severity.PERMISSIVE_ERROR;
import static stagcc.source.Severity.WARNING;

import stagcc.source.Message;
import stagcc.source.Severity;
import stagcc.source.Warning;

/** What can be wrong with a declaration, an attribute or an initializer. */
public enum DeclarationMessage implements Message {
  UNKNOWN_ATTRIBUTE(WARNING, "unknown attribute '%s' is ignored", Warning.ATTRIBUTES),
  INVALID_ALIGNMENT(ERROR, "the alignment %s is not a power of two up to 2^28"),
  INVALID_MODE(ERROR, "the mode '%s' cannot be applied to %s"),
  INVALID_VECTOR(ERROR, "cannot make a vector of %s bytes from %s"),
  MISPLACED_ATTRIBUTE(ERROR, "the attribute '%s' cannot be applied to '%s'"),
  INVALID_ATTRIBUTE_ARGUMENT(ERROR, "invalid argument or subject for the attribute '%s'"),
  IGNORED_ATTRIBUTE(WARNING, "the attribute '%s' has no effect here", Warning.ATTRIBUTES),
  MISSING_FIELD(
      WARNING, "missing initializer for member '%s' of %s", Warning.MISSING_FIELD_INITIALIZERS),
  EXCESS_ELEMENTS(PEDANTIC, "excess elements in initializer"),
  FIELD_DESIGNATOR(ERROR, "a member designator cannot initialize %s"),
  ARRAY_DESIGNATOR(ERROR, "an array designator cannot initialize %s"),
  DESIGNATOR_RANGE(ERROR, "the array designator is empty, or outside the bounds of %s"),
  OVERRIDDEN_INITIALIZER(
      WARNING, "this initializer overrides an earlier one", Warning.OVERRIDE_INIT),
  STRING_TOO_LONG(PEDANTIC, "the string is too long for an array of type %s"),
  NOT_CONSTANT(ERROR, "initializer element is not a compile-time constant"),
  NAMES_WITHOUT_TYPES(PERMISSIVE_ERROR, "parameter '%s' has no type, and this is not a definition"),
  FUNCTION_SPECIFIER(ERROR, "'inline' and '_Noreturn' apply only to functions"),
  NOT_INITIALIZABLE(ERROR, "%s is not an object, and cannot be initialized"),
  STATIC_VARIABLE_LENGTH(ERROR, "%s has static storage, so its size must be constant"),
  INCOMPLETE_VARIABLE(ERROR, "variable '%s' has the incomplete type %s"),
  INVALID_INFERENCE(ERROR, "an inferred type needs one plain name, initialized by an expression"),
  INVALID_CONSTEXPR(
      ERROR,
      "a 'constexpr' object needs an initializer, and cannot be volatile, restrict, atomic or"
          + " variably modified"),
  ALIGNAS_TOO_WEAK(ERROR, "'_Alignas' cannot reduce the alignment of %s"),
  SHADOW(WARNING, "declaration of '%s' shadows an earlier one", Warning.SHADOW),
  UNUSED_TYPEDEF(WARNING, "unused typedef '%s'", Warning.UNUSED_LOCAL_TYPEDEFS),
  UNUSED_PARAMETER(WARNING, "unused parameter '%s'", Warning.UNUSED_PARAMETER),
  PARAMETER_ONLY_SET(
      WARNING, "parameter '%s' is set but not used", Warning.UNUSED_BUT_SET_PARAMETER),
  UNUSED_VARIABLE(WARNING, "unused variable '%s'", Warning.UNUSED_VARIABLE),
  VARIABLE_ONLY_SET(WARNING, "variable '%s' is set but not used", Warning.UNUSED_BUT_SET_VARIABLE),
  ASSERTION_FAILED(ERROR, "static assertion failed%s"),
  FUNCTION_STORAGE(ERROR, "invalid storage class or alignment for function '%s'"),
  IMPLICIT_FUNCTION(
      PERMISSIVE_ERROR,
      "implicit declaration of function '%s'%s",
      Warning.IMPLICIT_FUNCTION_DECLARATION),
  MISSING_PROTOTYPE(WARNING, "no previous prototype for '%s'", Warning.MISSING_PROTOTYPES),
  MISSING_DECLARATION(WARNING, "no previous declaration for '%s'", Warning.MISSING_DECLARATIONS),
  INCOMPLETE_RESULT(ERROR, "function '%s' returns the incomplete type %s"),
  MAIN_RESULT(PEDANTIC, "'main' should return 'int', not %s", Warning.MAIN),
  OLD_STYLE_DEFINITION(WARNING, "old-style function definition", Warning.OLD_STYLE_DEFINITION),
  NO_SUCH_PARAMETER(ERROR, "'%s' is not in the list of parameters"),
  PROTOTYPE_MISMATCH(ERROR, "the parameters of '%s' do not match its prototype %s"),
  VARIABLE_LENGTH_INITIALIZER(ERROR, "an array of variable length can be initialized only by '{}'"),
  ARRAY_INITIALIZER(
      ERROR,
      "an array of type %s must be initialized by a list in braces, or by a string of its kind"),
  INEXACT_CONSTEXPR(
      ERROR, "the initializer of a 'constexpr' object must be a constant that %s holds exactly"),
  AUTOMATIC_FLEXIBLE_ARRAY(ERROR, "only a static object can initialize its flexible array member"),
  PREVIOUS_DECLARATION(NOTE, "previous declaration is here"),
  DECLARES_NOTHING(PEDANTIC, "declaration does not declare anything"),
  LATER_STANDARD(PEDANTIC, "ISO C does not support %s before %s", Warning.PEDANTIC),
  EXTENSION(PEDANTIC, "ISO C forbids %s", Warning.PEDANTIC),
  UNSUPPORTED(ERROR, "%s not supported"),
  REDEFINITION(ERROR, "redefinition of '%s'"),
  DIFFERENT_KIND(ERROR, "'%s' redeclared as a different kind of symbol"),
  PREVIOUS_DEFINITION(NOTE, "previous definition is here"),
  MISPLACED_SPECIFIER(ERROR, "this storage class or specifier is not allowed in a %s"),
  INVALID_GLOBAL_REGISTER(
      ERROR,
      "the global register variable '%s' must be an integer or a pointer, with no initializer"),
  MISPLACED_ALIGNAS(ERROR, "'_Alignas' applies only to variables and members that have an address"),
  THREAD_LOCAL_MISMATCH(ERROR, "'%s' is thread-local in one declaration and not in another"),
  STATIC_AFTER_EXTERN(ERROR, "static declaration of '%s' follows a non-static one"),
  EXTERN_AFTER_STATIC(ERROR, "non-static declaration of '%s' follows a static one"),
  CONFLICTING_TYPES(ERROR, "conflicting types for '%s': %s here, but %s before"),
  INITIALIZED_EXTERN(ERROR, "'%s' is 'extern' in a block, and cannot be initialized"),
  ASSUMED_ONE_ELEMENT(WARNING, "array '%s' is assumed to have one element"),
  UNDEFINED_ALIAS(ERROR, "'%s' is an alias of '%s', which this file does not define"),
  ALIAS_KIND(ERROR, "'%s' is an alias of '%s', but only one of them is a function"),
  NEVER_DEFINED(PEDANTIC, "'%s' is static and used, but never defined"),
  UNUSED_FUNCTION(WARNING, "unused function '%s'", Warning.UNUSED_FUNCTION),
  STATIC_IN_INLINE(
      PEDANTIC, "'%s' is static, but is used in the inline definition of '%s', which is not"),
  UNDEFINED_NESTED_FUNCTION(ERROR, "the nested function '%s' is declared, but never defined"),
  MISPLACED_STANDARD_ATTRIBUTE(
      PEDANTIC, "the attribute '%s' cannot stand here", Warning.ATTRIBUTES),
  INLINE_NEVER_DEFINED(PEDANTIC, "'%s' is declared inline, but never defined"),
  LONG_LONG(PEDANTIC, "ISO C does not support 'long long' before C99", Warning.LONG_LONG),
  MAIN_SHAPE(
      PEDANTIC,
      "'main' should not be static, and should take nothing, or an 'int' and a 'char **'",
      Warning.MAIN),
  NESTED_FLEXIBLE_ARRAY(
      ERROR, "only the outermost struct can initialize its flexible array member"),
  VARIABLY_MODIFIED_FUNCTION(ERROR, "'%s' has linkage, so its type cannot be variably modified");

  private final Form form;

  DeclarationMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  DeclarationMessage(Severity severity, String format, Warning warning) {
    form = new Form(severity, format, warning);
  }

  @Override
  public Form form() {
    return form;
  }
}
