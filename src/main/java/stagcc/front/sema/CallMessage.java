package stagcc.front.sema;

import static stagcc.source.Severity.ERROR;
import static stagcc.source.Severity.WARNING;

import stagcc.source.Message;
import stagcc.source.Severity;
import stagcc.source.Warning;

/** What can be wrong with a call, its format string or a builtin. */
public enum CallMessage implements Message {
  BUILTIN_ARGUMENT(ERROR, "argument %s of '%s' must be %s"),
  NOT_VARIADIC(ERROR, "'%s' is used in a function that has no '...'"),
  PROMOTED_ARGUMENT(
      WARNING, "%s is promoted to %s when it is passed through '...'", Warning.VARARGS),
  NOT_CALLABLE(ERROR, "a value of type %s is not a function or a pointer to one"),
  ARGUMENT_COUNT(ERROR, "too %s arguments to %s: expected %s%s, have %s"),
  NULL_ARGUMENT(WARNING, "argument %s of '%s' must not be null", Warning.NONNULL),
  SIZE_OF_POINTER(
      WARNING,
      "'%s' is given the size of the pointer %s, not of what it points to",
      Warning.SIZEOF_POINTER_MEMACCESS),
  TRANSPOSED_MEMSET(
      WARNING,
      "this 'memset' sets no bytes; its last two arguments may be swapped",
      Warning.MEMSET_TRANSPOSED_ARGS),
  FORMAT_NOT_LITERAL(
      WARNING, "the format is not a string literal, and has no arguments", Warning.FORMAT_SECURITY),
  FORMAT_INVALID(WARNING, "invalid conversion '%s' in format", Warning.FORMAT),
  FORMAT_TOO_FEW(
      WARNING, "format '%s' needs an argument of type %s, and there is none", Warning.FORMAT),
  FORMAT_MISMATCH(WARNING, "format '%s' needs an argument of type %s, not %s", Warning.FORMAT),
  FORMAT_TOO_MANY(WARNING, "the format does not use this argument", Warning.FORMAT_EXTRA_ARGS);

  private final Form form;

  CallMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  CallMessage(Severity severity, String format, Warning warning) {
    form = new Form(severity, format, warning);
  }

  @Override
  public Form form() {
    return form;
  }
}
