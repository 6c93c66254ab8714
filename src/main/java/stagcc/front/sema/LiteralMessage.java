package stagcc.front.sema;

import static stagcc.source.Severity.ERROR;
import static stagcc.source.Severity.PEDANTIC;
import static stagcc.source.Severity.WARNING;

import stagcc.source.Message;
import stagcc.source.Severity;
import stagcc.source.Warning;

/** What can be wrong with a constant or a string literal. */
public enum LiteralMessage implements Message {
  INVALID_DIGIT(ERROR, "invalid digit '%s' in %s constant"),
  INTEGER_TOO_LARGE(ERROR, "integer constant is too large for any integer type"),
  INTEGER_SO_LARGE(PEDANTIC, "integer constant is so large that it is unsigned"),
  MALFORMED_FLOATING(
      ERROR, "floating constant '%s' lacks the digits of its significand or its exponent"),
  FLOATING_TOO_LARGE(WARNING, "floating constant exceeds the range of %s", Warning.OVERFLOW),
  INVALID_SUFFIX(ERROR, "invalid suffix '%s' on %s constant"),
  MIXED_STRING_PREFIXES(ERROR, "string literals with the prefixes '%s' and '%s' cannot be joined"),
  EMPTY_CHARACTER(ERROR, "empty character constant"),
  CHARACTER_TOO_LONG(ERROR, "character constant does not fit in one code unit"),
  MULTI_CHARACTER(WARNING, "multi-character character constant", Warning.MULTICHAR),
  UNKNOWN_ESCAPE(PEDANTIC, "unknown escape sequence '\\%s'"),
  INVALID_ESCAPE(ERROR, "'%s' is not a valid escape sequence"),
  ESCAPE_OUT_OF_RANGE(PEDANTIC, "escape sequence '%s' is out of range");

  private final Form form;

  LiteralMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  LiteralMessage(Severity severity, String format, Warning warning) {
    form = new Form(severity, format, warning);
  }

  @Override
  public Form form() {
    return form;
  }
}
