package stagcc.front.parse;

import static stagcc.source.Severity.ERROR;
import static stagcc.source.Severity.FATAL;
import static stagcc.source.Severity.NOTE;
import static stagcc.source.Severity.PEDANTIC;
import static stagcc.source.Severity.WARNING;

import stagcc.source.Message;
import stagcc.source.Severity;
import stagcc.source.Warning;

/** What can be wrong with the order of tokens, or with a pragma. */
public enum SyntaxMessage implements Message {
  UNTERMINATED_LITERAL(FATAL, "missing terminating %s character"),
  STRAY_CHARACTER(ERROR, "stray '%s' in program"),
  UNSUPPORTED_PRAGMA(ERROR, "'#pragma %s' is not supported"),
  UNKNOWN_PRAGMA(WARNING, "ignoring '#pragma %s'", Warning.UNKNOWN_PRAGMAS),
  MALFORMED_PRAGMA(WARNING, "ignoring malformed '#pragma %s'", Warning.PRAGMAS),
  TO_MATCH(NOTE, "to match this '%s'"),
  NESTED_TOO_DEEP(FATAL, "expressions, statements or declarators are nested too deep"),
  ELSE_WITHOUT_IF(ERROR, "'else' without a previous 'if'"),
  EXPECTED_SEMICOLON(ERROR, "expected ';' %s"),
  EXPECTED(ERROR, "expected %s %s"),
  LAST_SEMICOLON(PEDANTIC, "expected ';' after the last member"),
  UNSUPPORTED_OPTION(ERROR, "the option '%s' is not supported");

  private final Form form;

  SyntaxMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  SyntaxMessage(Severity severity, String format, Warning warning) {
    form = new Form(severity, format, warning);
  }

  @Override
  public Form form() {
    return form;
  }
}
