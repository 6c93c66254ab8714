package stagcc.lab;

import static stagcc.source.Severity.ERROR;
import static stagcc.source.Severity.NOTE;
import static stagcc.source.Severity.WARNING;

import stagcc.source.Message;
import stagcc.source.Severity;

/** What can be wrong with a grammar, or with a program under it. */
public enum LabMessage implements Message {
  BAD_GRAMMAR(ERROR, "%s"),
  CONFLICT(ERROR, "extensions conflict: %s"),
  CONFLICT_PLACE(NOTE, "%s"),
  UNKNOWN_RULE(ERROR, "the grammar has no rule '%s'%s"),
  BEYOND_RULE(ERROR, "'%s' is left over after rule '%s'"),
  NO_MEANING(ERROR, "this form of rule '%s' has no meaning yet; an extension can give it one"),
  ENDLESS_REWRITE(ERROR, "the rewrite of '%s' does not end"),
  AMBIGUOUS(WARNING, "rule '%s' is ambiguous for: %s");

  private final Form form;

  LabMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  @Override
  public Form form() {
    return form;
  }
}
