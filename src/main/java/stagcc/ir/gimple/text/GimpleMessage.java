package stagcc.ir.gimple.text;

import stagcc.source.Message;
import stagcc.source.Severity;

/** What can be wrong with GIMPLE text. */
public enum GimpleMessage implements Message {
  SYNTAX("unexpected %s in GIMPLE"),
  UNDEFINED("'%s' is not defined"),
  REDEFINED("'%s' is defined twice"),
  BAD_NUMBER("'%s' is out of range here"),
  BAD_WORD("'%s' has no meaning here"),
  BAD_ATTRIBUTE("attribute '%s' is missing or incomplete"),
  INVALID("invalid GIMPLE: %s");

  private final Form form;

  GimpleMessage(String format) {
    form = new Form(Severity.ERROR, format, null);
  }

  @Override
  public Form form() {
    return form;
  }
}
