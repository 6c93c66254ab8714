package stagcc.front.preprocess;

import static stagcc.source.Severity.ERROR;
import static stagcc.source.Severity.FATAL;
import static stagcc.source.Severity.NOTE;
import static stagcc.source.Severity.PEDANTIC;
import static stagcc.source.Severity.WARNING;

import stagcc.ir.rtl.Form;
import stagcc.source.Message;
import stagcc.source.Severity;
import stagcc.source.Warning;

/** What the preprocessor can complain of. */
public enum PreprocessorMessage implements Message {
  UNTERMINATED_COMMENT(ERROR, "unterminated comment"),
  INVALID_DIRECTIVE(ERROR, "invalid preprocessing directive #%s"),
  EXTRA_TOKENS(PEDANTIC, "extra tokens at end of #%s directive", Warning.ENDIF_LABELS),
  ERROR_DIRECTIVE(ERROR, "#error %s"),
  WARNING_DIRECTIVE(WARNING, "#warning %s", Warning.CPP),
  INVALID_LINE(ERROR, "#line needs a line number, and perhaps a file name in quotes"),

  UNTERMINATED_CONDITIONAL(ERROR, "unterminated #%s"),
  UNMATCHED_CONDITIONAL(ERROR, "#%s without #if"),
  AFTER_ELSE(ERROR, "#%s after #else"),
  INVALID_CONDITION(ERROR, "unexpected %s in preprocessor expression"),
  INVALID_CONDITION_CONSTANT(ERROR, "'%s' is not a valid integer in a preprocessor expression"),
  CONDITION_DIVIDES_BY_ZERO(ERROR, "division by zero in preprocessor expression"),
  UNDEFINED_IN_CONDITION(WARNING, "'%s' is not defined, and evaluates to 0", Warning.UNDEF),
  MALFORMED_OPERAND(ERROR, "'%s' needs %s"),

  EXPECTED_HEADER_NAME(ERROR, "expected \"FILENAME\" or <FILENAME>"),
  CANNOT_INCLUDE(FATAL, "%s: %s"),
  INCLUDE_TOO_DEEP(FATAL, "#include nested more than %s deep"),
  EMBED_TOO_LARGE(ERROR, "cannot embed '%s', which is larger than %s MB; use .incbin"),
  INVALID_EMBED_PARAMETER(ERROR, "invalid #embed parameter '%s'"),

  EXPECTED_MACRO_NAME(ERROR, "macro name must be an identifier other than 'defined'"),
  INVALID_MACRO_PARAMETERS(ERROR, "unexpected %s in macro parameter list"),
  DUPLICATE_MACRO_PARAMETER(ERROR, "duplicate macro parameter '%s'"),
  STRINGIZING_NO_PARAMETER(ERROR, "'#' is not followed by a macro parameter"),
  PASTE_AT_EDGE(ERROR, "'##' cannot appear at either end of a macro's replacement"),
  MALFORMED_VA_OPT(ERROR, "__VA_OPT__ needs balanced parentheses, without another __VA_OPT__"),
  MACRO_REDEFINED(PEDANTIC, "'%s' redefined", Warning.MACRO_REDEFINED),
  BUILTIN_MACRO_CHANGED(WARNING, "changing built-in macro '%s'", Warning.BUILTIN_MACRO_REDEFINED),
  PREVIOUS_MACRO_DEFINITION(NOTE, "previous definition is here"),
  MACRO_DEFINED_HERE(NOTE, "macro '%s' is defined here"),
  UNTERMINATED_ARGUMENTS(ERROR, "unterminated argument list of macro '%s'"),
  WRONG_ARGUMENT_COUNT(ERROR, "too %s arguments to macro '%s': expected %s, have %s"),
  INVALID_PASTE(ERROR, "pasting '%s' and '%s' does not give a valid preprocessing token"),
  NESTED_TOO_DEEP(ERROR, "this directive is nested too deep"),
  EXPANSION_TOO_LARGE(FATAL, "expansion of macro '%s' is too large"),

  POISONED(ERROR, "use of poisoned identifier '%s'"),
  PRAGMA_ERROR(ERROR, "%s"),
  PRAGMA_WARNING(WARNING, "%s"),
  PRAGMA_MESSAGE(NOTE, "#pragma message: %s");

  private final Form form;

  PreprocessorMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  PreprocessorMessage(Severity severity, String format, Warning warning) {
    form = new Form(severity, format, warning);
  }

  @Override
  public Form form() {
    return form;
  }
}
